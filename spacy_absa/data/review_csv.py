"""Reviews in a delimited table."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import clevercsv

from spacy_absa.data.review_source import SAMPLE_ROWS, Review, ReviewSource, TextFile
from spacy_absa.data.text_column import choose_text_column, names_text
from spacy_absa.errors import AbsaError

_SEPARATORS = ",;\t|"
# Stands in for the separator in a table of one column.
_NO_SEPARATOR = "\x1f"
_SAMPLE_CHARACTERS = 30_000
_MAX_TITLE_ROWS = 10
_MAX_NAME_WORDS = 6


def open_csv(file: TextFile, text_column: str | None) -> ReviewSource:
    csv.field_size_limit(2**31 - 1)  # an overlong text is refused later, by its row
    separator = file.separator or _detect_separator(file)

    head = [cells for _, cells in islice(_rows(file, separator, padded=True), SAMPLE_ROWS)]
    if not any(map(_width, head)):
        return ReviewSource(lambda: iter(()))
    header_index = _find_header(head, text_column)
    names = head[header_index]
    column = choose_text_column(names, head[header_index + 1 :], text_column)
    _, spaced_names = next(islice(_rows(file, separator, padded=False), header_index, None))
    # If the header has a space after each separator, those spaces are not part of the cells.
    padded = len(names) > 1 and all(name.startswith(" ") for name in spaced_names[1:])
    if len(names) == 1:
        separator = _NO_SEPARATOR  # its commas are text, quoted or not

    def read() -> Iterator[Review]:
        for line, cells in islice(_rows(file, separator, padded=padded), header_index + 1, None):
            text = cells[column] if column < len(cells) else ""
            if _width(cells) > len(names):
                problem = f"line {line} has {len(cells)} cells, but the header has {len(names)}"
                yield Review(text, f"{problem}; put quotes around a cell that holds the separator")
            elif _width(cells) or len(names) == 1:  # only in a lone column is an empty row a cell
                yield Review(text)

    return ReviewSource(read, names[column].strip())


def _detect_separator(file: TextFile) -> str:
    with file.open() as lines:
        sample = lines.read(_SAMPLE_CHARACTERS).replace("\0", "")  # the detector refuses NUL
    dialect = clevercsv.Detector().detect(sample, list(_SEPARATORS))
    return (dialect and dialect.delimiter) or _NO_SEPARATOR


def _rows(file: TextFile, separator: str, *, padded: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line."""
    with file.open(newline="") as lines:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=True)
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise AbsaError(
                f"the row at line {line} has a misplaced or unclosed quotation mark. Inside a "
                'quoted cell, write it twice (""). If the quotes are right, give --separator.'
            ) from error


def _find_header(head: Sequence[Sequence[str]], text_column: str | None) -> int:
    """Titles above a header are narrower than the table, or at least name no text column."""
    usual_width = Counter(filter(None, map(_width, reversed(head)))).most_common(1)[0][0]
    for i, cells in enumerate(head[:_MAX_TITLE_ROWS]):
        is_full = _width(cells) >= usual_width or sum(map(bool, cells)) > usual_width / 2 + 1
        holds_data = any(cell.isdigit() or len(cell.split()) > _MAX_NAME_WORDS for cell in cells)
        if is_full and not holds_data and any(names_text(cell, text_column) for cell in cells):
            return i
    return next(i for i, cells in enumerate(head) if _width(cells) >= usual_width)


def _width(cells: Sequence[str]) -> int:
    """The number of cells up to the last one that is not blank."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)
