"""Reviews in JSON Lines: one object, or one bare string, a line."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from spacy_absa.data.review_source import SAMPLE_ROWS, Review, ReviewSource, TextFile
from spacy_absa.data.text_column import choose_text_column, normalize

# Numbers stay as they were written. NaN is how pandas writes a blank.
_decode = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
).decode


def open_jsonl(file: TextFile, text_column: str | None) -> ReviewSource:
    # Any row may lack a key or spell it differently, so the columns come from the whole file.
    spellings: dict[str, list[str]] = {}
    for key in dict.fromkeys(key for row in _objects(file) for key in row):
        spellings.setdefault(normalize(key), []).append(key)
    columns = list(spellings.values())
    if not columns:
        return ReviewSource(partial(_read, file, []))
    sample = [
        [cell if isinstance(cell := _cell(row, keys), str) else "" for keys in columns]
        for row in islice(_objects(file), SAMPLE_ROWS)
    ]
    keys = columns[choose_text_column([keys[0] for keys in columns], sample, text_column)]
    return ReviewSource(partial(_read, file, keys), keys[0])


def _read(file: TextFile, keys: list[str]) -> Iterator[Review]:
    for line, row in _rows(file):
        cell = _cell(row, keys) if isinstance(row, dict) else row
        if isinstance(cell, json.JSONDecodeError):
            yield Review("", f"line {line} is not valid JSON ({cell.msg})")
        elif isinstance(cell, list | dict):
            yield Review("", f"line {line} has a list or an object where the text should be")
        else:
            yield Review("" if cell is None else str(cell))


def _cell(row: dict[str, Any], keys: list[str]) -> Any:
    return next((row[key] for key in keys if key in row), None)


def _objects(file: TextFile) -> Iterator[dict[str, Any]]:
    return (row for _, row in _rows(file) if isinstance(row, dict))


def _rows(file: TextFile) -> Iterator[tuple[int, Any]]:
    """Each line's number with its value, or with the error that it gave."""
    with file.open() as lines:
        for number, line in enumerate(lines, start=1):
            if line.strip():
                try:
                    yield number, _decode(line)
                except json.JSONDecodeError as error:
                    yield number, error
