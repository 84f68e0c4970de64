"""Tables in JSON Lines and JSON: an object, or a bare string, for each row."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from spacy_absa.data.columns import normalize
from spacy_absa.data.table import Row, Table, cell_text
from spacy_absa.data.text_file import TextFile
from spacy_absa.errors import AbsaError

# Numbers stay as they were written. NaN is how pandas writes a blank.
_decode = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
).decode


def open_jsonl(file: TextFile) -> Table:
    return _table(partial(_lines, file), "line")


def open_json(file: TextFile) -> Table:
    """A list, an object that holds one, pandas' columns or, as many dumps are named, JSON Lines."""
    first_lines = [value for _, value in islice(_lines(file), 2)]
    if len(first_lines) == 2 and isinstance(first_lines[0], dict):
        return open_jsonl(file)
    try:
        with file.open() as content:
            value = _decode(content.read().strip() or "[]")
    except json.JSONDecodeError as error:
        raise AbsaError(f"line {error.lineno} is not valid JSON ({error.msg}).") from error
    items = _items(value)
    return _table(lambda: enumerate(items, start=1), "item")


def _items(value: Any) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = {key: own for key, own in value.items() if isinstance(own, list) and own}
    tables = [key for key, own in lists.items() if isinstance(own[0], dict)] or list(lists)
    if len(tables) > 1:
        raise AbsaError(f"expected one list of reviews, found the lists {', '.join(tables)}.")
    if tables:
        return lists[tables[0]]
    if value and all(isinstance(own, dict) for own in value.values()):
        inner = dict.fromkeys(key for own in value.values() for key in own)
        if all(map(str.isdigit, inner)):  # each column maps row numbers to cells
            return [{name: own.get(row) for name, own in value.items()} for row in inner]
        return list(value.values())
    return [value]


def _table(values: Callable[[], Iterator[tuple[int, Any]]], unit: str) -> Table:
    # Any row may lack a key or spell it differently, so the columns come from the whole file.
    spellings: dict[str, list[str]] = {}
    for key in dict.fromkeys(key for _, row in values() if isinstance(row, dict) for key in row):
        spellings.setdefault(normalize(key), []).append(key)
    columns = {key: i for i, keys in enumerate(spellings.values()) for key in keys}

    def read() -> Iterator[Row]:
        for number, value in values():
            cells: list[str | None] = [""] * len(spellings)
            if isinstance(value, dict):
                for key, cell in value.items():
                    cells[columns[key]] = cells[columns[key]] or cell_text(cell)
                yield Row(number, cells)
            elif isinstance(value, json.JSONDecodeError):
                yield Row(number, cells, f"{unit} {number} is not valid JSON ({value.msg})")
            elif isinstance(value, list):
                yield Row(number, cells, f"{unit} {number} is a list, not an object or a text")
            else:
                yield Row(number, cells, text=cell_text(value))

    return Table([keys[0] for keys in spellings.values()], read)


def _lines(file: TextFile) -> Iterator[tuple[int, Any]]:
    """Each line's number with its value, or with the error that it gave."""
    with file.open() as lines:
        for number, line in enumerate(lines, start=1):
            if line.strip():
                try:
                    yield number, _decode(line)
                except json.JSONDecodeError as error:
                    yield number, error
