"""A record's aspects, implicit aspects and categories, as one list under their topics."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from spacy_absa.analysis.topics import Seeds, group_terms, plain_term
from spacy_absa.records import Record

GENERAL = "(no aspect named)"
# Pieces of a longer opinion, which say nothing alone.
_FRAGMENTS = {
    "a",
    "an",
    "the",
    "not",
    "no",
    "very",
    "too",
    "so",
    "way",
    "up",
    "to",
    "of",
    "is",
    "i",
}
_MOST_PERIODS = 24
_PERIODS = {
    "day": date.isoformat,
    "week": lambda day: (day - timedelta(days=day.weekday())).isoformat(),
    "month": lambda day: f"{day.year}-{day.month:02}",
    "quarter": lambda day: f"{day.year} Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}


class Finding(NamedTuple):
    topic: str
    polarity: str
    term: str | None
    opinions: list[str]
    found: Any  # its part of the record


class Grouping:
    """What has to be known of all records before any can be counted: topics and periods."""

    def __init__(self, records: Iterable[Record], seeds: Seeds | None = None) -> None:
        self.term_counts: Counter[str] = Counter()
        days = set()
        for record in records:
            self.term_counts.update(aspect["text"] for aspect in record["aspects"])
            days.add(record.get("date"))
        self.topics: Mapping[str, str] = group_terms(self.term_counts, seeds)
        dates = [date.fromisoformat(day) for day in days if day]
        self.period_name = next(
            (n for n, period in _PERIODS.items() if len(set(map(period, dates))) <= _MOST_PERIODS),
            "year",
        )
        period_of = _PERIODS[self.period_name]
        self.periods: dict[str | None, str] = {day.isoformat(): period_of(day) for day in dates}

    def findings(self, record: Record) -> Iterator[Finding]:
        for aspect in record["aspects"]:
            yield _finding(self.topics[aspect["text"]], aspect, plain_term(aspect["text"]))
        for implicit in record.get("implicit_aspects", ()):
            yield _finding(GENERAL, implicit)
        for category in record.get("categories", ()):
            yield _finding(category["label"], category)


def _finding(topic: str, found: Any, term: str | None = None) -> Finding:
    opinions = dict.fromkeys(plain_term(own["text"]) for own in found.get("opinions", ()))
    return Finding(
        topic, str(found["polarity"]), term, [o for o in opinions if o not in _FRAGMENTS], found
    )
