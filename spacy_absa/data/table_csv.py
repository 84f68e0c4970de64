"""Delimited tables."""

import csv
from collections.abc import Iterator
from itertools import islice

import clevercsv

from spacy_absa.data.table import SAMPLE_ROWS, Row, Table, find_header, width
from spacy_absa.data.text_file import TextFile
from spacy_absa.errors import AbsaError

_SEPARATORS = ",;\t|"
# Stands in for the separator in a table of one column.
_NO_SEPARATOR = "\x1f"
_SAMPLE_CHARACTERS = 30_000


def open_csv(file: TextFile, text_column: str | None, separator: str | None) -> Table:
    if separator is not None and len(separator) != 1:
        raise AbsaError(f"expected one character as the separator, found {separator!r}.")
    csv.field_size_limit(2**31 - 1)  # an overlong text is refused later, by its row
    separator = separator or _detect_separator(file)

    head = [cells for _, cells in islice(_rows(file, separator, padded=True), SAMPLE_ROWS)]
    if not any(map(width, head)):
        return Table([], lambda: iter(()))
    header_index = find_header(head, text_column)
    names = head[header_index]
    _, spaced_names = next(islice(_rows(file, separator, padded=False), header_index, None))
    # If the header has a space after each separator, those spaces are not part of the cells.
    padded = len(names) > 1 and all(name.startswith(" ") for name in spaced_names[1:])
    if len(names) == 1:
        separator = _NO_SEPARATOR  # its commas are text, quoted or not

    def read() -> Iterator[Row]:
        for line, cells in islice(_rows(file, separator, padded=padded), header_index + 1, None):
            if width(cells) > len(names):
                problem = f"line {line} has {len(cells)} cells, but the header has {len(names)}"
                cure = "put quotes around a cell that holds the separator"
                yield Row(line, cells, f"{problem}; {cure}")
            elif width(cells) or len(names) == 1:  # only in a lone column is an empty row a cell
                yield Row(line, cells)

    return Table(names, read)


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
