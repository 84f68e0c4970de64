"""The report's figures, over every record."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from spacy_absa.analysis.estimates import Ratings, Sentiment
from spacy_absa.analysis.findings import Finding, Grouping
from spacy_absa.analysis.summary import Summary
from spacy_absa.records import Record

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Tables:
    """Each table is a list of dicts, ready for `pandas.DataFrame`. A topic of None means all."""

    overview: dict[str, Any]
    topics: Rows
    terms: Rows
    opinions: Rows
    trends: Rows
    groups: Rows
    ratings: Rows


def tabulate(records: Iterable[Record], grouping: Grouping) -> Tables:
    tally = _Tally(grouping)
    for record in records:
        tally.add(record)
    topics = [{"topic": topic, **own.figures()} for (topic,), own in tally.topics.items() if topic]
    topics.sort(key=lambda row: (-row["mentions"], row["topic"]))
    summary = tally.summary
    return Tables(
        overview={
            "reviews": summary.n_rows,
            "blank": summary.n_blank,
            "refused": summary.n_refused,
            "other_languages": dict(summary.languages.most_common()),
            "mean_rating": tally.ratings.mean,
            "rated": tally.ratings.count,
            "dated": tally.n_dated,
            "period": grouping.period_name,
            "group_sizes": dict(tally.group_sizes.most_common()),
            "sentiment": tally.topics[None,].figures() if topics else None,
        },
        topics=topics,
        terms=_counted(tally.terms, "topic", "term"),
        opinions=_counted(tally.opinions, "topic", "polarity", "opinion"),
        trends=_by("period", tally.trends),
        groups=_by("group", tally.groups),
        ratings=[tally.rating_link(row["topic"]) for row in topics if tally.ratings.count],
    )


class _Tally:
    def __init__(self, grouping: Grouping) -> None:
        self.grouping = grouping
        self.summary = Summary()
        self.n_dated = 0
        self.topics: defaultdict[tuple, Sentiment] = defaultdict(Sentiment)
        self.trends: defaultdict[tuple, Sentiment] = defaultdict(Sentiment)
        self.groups: defaultdict[tuple, Sentiment] = defaultdict(Sentiment)
        self.terms: Counter[tuple] = Counter()
        self.opinions: Counter[tuple] = Counter()
        self.group_sizes: Counter[str] = Counter()
        self.ratings = Ratings()
        self.topic_ratings: defaultdict[tuple, Ratings] = defaultdict(Ratings)

    def add(self, record: Record) -> None:
        self.summary.add_row(record)
        period, group = self.grouping.periods.get(record.get("date")), record.get("group")
        rating = record.get("rating")
        self.n_dated += period is not None
        if group is not None:
            self.group_sizes[group] += 1
        if rating is not None:
            self.ratings.add(rating)
        for topic, polarities in self._count_words(self.grouping.findings(record)).items():
            self.topics[topic,].add_review(polarities)
            if period is not None:
                self.trends[topic, period].add_review(polarities)
            if group is not None:
                self.groups[topic, group].add_review(polarities)
            if rating is not None:
                for polarity in set(polarities):
                    self.topic_ratings[topic, polarity].add(rating)

    def rating_link(self, topic: str) -> dict[str, Any]:
        praising, criticising = (self.topic_ratings[topic, p] for p in ("positive", "negative"))
        return {
            "topic": topic,
            "praising": praising.count,
            "rating_if_praised": praising.mean,
            "criticising": criticising.count,
            "rating_if_criticised": criticising.mean,
            **criticising.gap_to_rest(self.ratings),
        }

    def _count_words(self, findings: Iterable[Finding]) -> dict[str | None, list[str]]:
        """Returns the review's polarities, by topic."""
        polarities = defaultdict[str | None, list[str]](list)
        for topic, polarity, term, opinions, _ in findings:
            polarities[topic].append(polarity)
            polarities[None].append(polarity)
            if term:
                self.terms[topic, term] += 1
            for opinion in opinions:
                self.opinions[topic, polarity, opinion] += 1
        return polarities


def _counted(counts: Counter[tuple], *names: str) -> Rows:
    return [dict(zip(names, key, strict=True), mentions=n) for key, n in counts.most_common()]


def _by(name: str, sentiments: dict[tuple, Sentiment]) -> Rows:
    rows = [
        {"topic": topic, name: key, **own.figures()} for (topic, key), own in sentiments.items()
    ]
    return sorted(rows, key=lambda row: (row["topic"] or "", row[name]))
