"""Topics, tables and the report, from results. No model is run."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_absa.analysis.findings import Grouping
from spacy_absa.analysis.tables import Tables, tabulate
from spacy_absa.analysis.topics import Seeds, group_terms, plain_term
from spacy_absa.data import topics_file
from spacy_absa.data.output_files import write_text
from spacy_absa.data.results import read_results
from spacy_absa.records import Record

__all__ = ["Results", "Tables", "group_terms"]

PathLike = str | os.PathLike[str]


class Results:
    """A file that `spacy-absa analyze` wrote, or records such as `to_dict` gives.

    `topics` is the path of a topics.yml, or a dict from names to seed words.
    """

    def __init__(
        self, source: PathLike | Iterable[Record], topics: PathLike | Seeds | None = None
    ) -> None:
        self._source = list(source) if isinstance(source, Iterator) else source
        if isinstance(topics, str | os.PathLike):
            topics = topics_file.read_topics(Path(topics))
        self._grouping = Grouping(self, topics)

    def __iter__(self) -> Iterator[Record]:
        if isinstance(self._source, str | os.PathLike):
            return read_results(Path(self._source))
        return ({"row": row, **record} for row, record in enumerate(self._source, start=1))

    def topic_of(self, term: str) -> str:
        """For the `text` of an aspect in the results."""
        return self._grouping.topics[term]

    def tables(self) -> Tables:
        return tabulate(self, self._grouping)

    def write_topics(self, path: PathLike) -> None:
        counts = Counter[tuple[str, str]]()
        for term, count in self._grouping.term_counts.items():
            counts[self.topic_of(term), plain_term(term)] += count
        topics_file.write_topics(Path(path), counts)

    def write_report(
        self, path: PathLike, title: str = "reviews", language: str = "English"
    ) -> None:
        """`language` is the model's, for the note on reviews in others."""
        from spacy_absa.analysis.report import render_report  # its charts are slow to import

        write_text(Path(path), render_report(self, self._grouping, title, language))
