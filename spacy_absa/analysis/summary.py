"""Running totals over result records."""

from collections import Counter, defaultdict
from typing import NamedTuple

from spacy_absa.analysis.topics import plain_term
from spacy_absa.records import Record

_ERRORS_KEPT = 5


class TermCounts(NamedTuple):
    term: str
    polarities: Counter[str]


class Summary:
    def __init__(self) -> None:
        self.n_rows = 0
        self.n_blank = 0
        self.n_with_aspects = 0
        self.n_refused = 0
        self.first_errors: list[tuple[int, str]] = []
        self.languages: Counter[str] = Counter()
        self.polarities: Counter[str] = Counter()
        self.categories: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._terms: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add_row(self, record: Record) -> None:
        self.n_rows += 1
        if "error" in record:
            self.n_refused += 1
            if self.n_refused <= _ERRORS_KEPT:
                self.first_errors.append((self.n_rows, record["error"]))
        elif not record["text"].strip():
            self.n_blank += 1
        if "language" in record:
            self.languages[record["language"]] += 1
        self.n_with_aspects += bool(record["aspects"])

    def add(self, record: Record) -> None:
        self.add_row(record)
        for aspect in record["aspects"]:
            polarity = str(aspect["polarity"])
            self.polarities[polarity] += 1
            self._terms[plain_term(aspect["text"])][polarity] += 1
        for category in record.get("categories", ()):
            self.categories[category["label"]][str(category["polarity"])] += 1

    def top_terms(self, polarity: str, n: int) -> list[TermCounts]:
        """The terms most often given a polarity. Case and spacing do not tell terms apart."""
        found = [
            TermCounts(term, counts) for term, counts in self._terms.items() if counts[polarity]
        ]
        found.sort(key=lambda t: (-t.polarities[polarity], t.polarities.total(), t.term))
        return found[:n]
