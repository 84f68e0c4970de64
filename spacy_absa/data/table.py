"""What every reader of tables gives: named columns, and rows that can be read more than once."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from spacy_absa.data.columns import names_text

# How many rows decide the header and the columns.
SAMPLE_ROWS = 200
_MAX_TITLE_ROWS = 10
_MAX_NAME_WORDS = 6


class Row(NamedTuple):
    line: int
    # A cell is None where it holds a list or an object.
    cells: Sequence[str | None]
    error: str | None = None
    text: str | None = None  # of a row that is only a text, without cells

    def cell(self, column: int) -> str | None:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    names: list[str]
    read: Callable[[], Iterator[Row]]

    def sample(self) -> list[list[str]]:
        """The first cells of each column."""
        rows = list(islice(self.read(), SAMPLE_ROWS))
        return [[row.cell(i) or "" for row in rows] for i in range(len(self.names))]


def cell_text(value: Any) -> str | None:
    """A typed value as it would stand in a CSV file."""
    if isinstance(value, list | dict):
        return None
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bytes):
        return value.decode()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def find_header(head: Sequence[Sequence[str]], text_column: str | None) -> int:
    """Titles above a header are narrower than the table, or at least name no text column."""
    usual_width = Counter(filter(None, map(width, reversed(head)))).most_common(1)[0][0]
    for i, cells in enumerate(head[:_MAX_TITLE_ROWS]):
        is_full = width(cells) >= usual_width or sum(map(bool, cells)) > usual_width / 2 + 1
        holds_data = any(cell.isdigit() or len(cell.split()) > _MAX_NAME_WORDS for cell in cells)
        if is_full and not holds_data and any(names_text(cell, text_column) for cell in cells):
            return i
    return next(i for i, cells in enumerate(head) if width(cells) >= usual_width)


def width(cells: Sequence[str]) -> int:
    """The number of cells up to the last one that is not blank."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)
