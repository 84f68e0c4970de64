"""The report: one HTML page that needs nothing else."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from spacy_absa.analysis.charts import topics_chart, trends_chart
from spacy_absa.analysis.findings import GENERAL, Finding, Grouping
from spacy_absa.analysis.pages import render_page
from spacy_absa.analysis.quotes import choose_quotes
from spacy_absa.analysis.tables import Rows, Tables, tabulate
from spacy_absa.analysis.topics import OTHER_TERMS
from spacy_absa.records import Record

# How many are shown.
_COMPARED, _TRENDS, _GROUPS, _HEADLINES, _WORDS, _TERMS = 15, 8, 12, 6, 5, 8
_SEARCHED = 100
_CATCH_ALLS = (GENERAL, OTHER_TERMS)


def render_report(records: Iterable[Record], grouping: Grouping, title: str, language: str) -> str:
    """`records` is read twice."""
    tables = tabulate(records, grouping)
    named = [row for row in tables.topics if row["topic"] not in _CATCH_ALLS]
    compared = [None, *(row["topic"] for row in named[:_COMPARED])]
    trending = compared[: _TRENDS + 1]
    groups = list(islice(tables.overview["group_sizes"], _GROUPS))
    periods = sorted({row["period"] for row in tables.trends})
    headlines = {polarity: _headlines(tables, polarity) for polarity in ("negative", "positive")}
    words = {
        (word["topic"], word["polarity"], word["opinion"])
        for rows in headlines.values()
        for row in rows
        for word in row["words"]
    }

    def numbers_for(record: Record, finding: Finding) -> Iterator[Hashable]:
        topic, polarity = finding[:2]
        yield topic, polarity
        yield from words.intersection((topic, polarity, word) for word in finding.opinions)
        if record.get("rating") is not None and topic in compared:
            yield topic, polarity, "rated", None
        if (group := record.get("group")) in groups:
            yield topic if topic in compared else None, polarity, "group", group
        if period := grouping.periods.get(record.get("date")):
            yield topic if topic in trending else None, polarity, "period", period

    n_findings = sum(row["mentions"] for row in tables.topics)
    trends, terms = _by_topic(tables.trends), _by_topic(tables.terms)
    series = {topic or "All topics": trends[topic] for topic in trending if trends[topic]}
    ratings = [row for row in tables.ratings if row["topic"] in compared]
    return render_page(
        "report.html",
        title=title,
        language=language,
        overview=tables.overview,
        headlines=headlines,
        topics=named + [row for row in tables.topics if row["topic"] in _CATCH_ALLS],
        terms={topic: [row["term"] for row in rows[:_SEARCHED]] for topic, rows in terms.items()},
        n_terms=_TERMS,
        topics_chart=named and topics_chart(named[:_COMPARED]),
        trends_chart=len(periods) > 1 and trends_chart(series, periods),
        compared=compared,
        trending=trending,
        periods=periods,
        groups=groups,
        by_period={(row["topic"], row["period"]): row for row in tables.trends},
        by_group={(row["topic"], row["group"]): row for row in tables.groups},
        ratings=sorted(ratings, key=lambda row: (row["gap"] is None, row["gap"])),
        quotes=list(choose_quotes(records, grouping, n_findings, numbers_for)),
        n_findings=n_findings,
    )


def _headlines(tables: Tables, polarity: str) -> Rows:
    """The topics most often given a polarity, with their commonest opinion words."""
    words = _by_topic([row for row in tables.opinions if row["polarity"] == polarity])
    rows = sorted((r for r in tables.topics if r[polarity]), key=lambda row: -row[polarity])
    chosen = [row for row in rows if row["topic"] not in _CATCH_ALLS][:_HEADLINES]
    chosen += [row for row in rows if row["topic"] == GENERAL]
    return [row | {"words": words[row["topic"]][:_WORDS]} for row in chosen]


def _by_topic(rows: Rows) -> defaultdict[str | None, Rows]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row["topic"]].append(row)
    return grouped
