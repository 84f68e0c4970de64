"""What every reader of review files gives: rows that can be read more than once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TextIO

# How many rows decide the separator, the header and the text column.
SAMPLE_ROWS = 200


class Review(NamedTuple):
    """A row's text, and why the row cannot be analysed, if so."""

    text: str
    error: str | None = None


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str
    separator: str | None = None  # of a table, if it is known

    def open(self, newline: str | None = None) -> TextIO:
        return self.path.open(encoding=self.encoding, newline=newline)


class ReviewSource(NamedTuple):
    read: Callable[[], Iterator[Review]]
    column: str | None = None
