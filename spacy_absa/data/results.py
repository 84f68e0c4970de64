"""Results on disk: JSON Lines, or CSV and Parquet with a row for each mention."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.util import minibatch

from spacy_absa.data.output_files import open_text, replacing
from spacy_absa.data.result_rows import COLUMNS, from_rows, to_rows
from spacy_absa.data.tables import TableOptions, open_table, reading
from spacy_absa.data.text_file import text_file
from spacy_absa.errors import AbsaError
from spacy_absa.records import Record

_SUFFIXES = (".jsonl", ".ndjson", ".csv", ".parquet")
# Valid inside a JSON string, but line ends to `str.splitlines` and some other readers.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
# What a spreadsheet would run. One more apostrophe makes it text, and can be taken off again.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@＝＋－＠])")
_ROW_GROUP = 10_000


def check_results_path(path: Path) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise AbsaError(f"{path}: results go in a file that ends in .jsonl, .csv or .parquet.")


def write_results(path: Path, records: Iterable[Record], topic_of: Callable[[str], str]) -> None:
    """`path` changes only when all is written."""
    rows = (row for record in records for row in to_rows(record, topic_of))
    with replacing(path) as draft:
        if path.suffix.lower() == ".csv":
            _write_csv(draft, rows)
        elif path.suffix.lower() == ".parquet":
            _write_parquet(draft, rows)
        else:
            with open_text(draft) as file:
                file.writelines(map(as_line, records))


def read_results(path: Path) -> Iterator[Record]:
    check_results_path(path)
    with reading(path):
        try:
            if path.suffix.lower() == ".csv":
                yield from from_rows(_read_csv(path))
            elif path.suffix.lower() == ".parquet":
                from spacy_absa.data.table_parquet import parquet_rows

                yield from from_rows(parquet_rows(path))
            else:
                yield from _read_lines(path)
        except (AbsaError, UnicodeError):
            raise
        except (KeyError, TypeError, ValueError) as error:
            problem = f"{error} is missing" if isinstance(error, KeyError) else error
            raise AbsaError(f"expected results from `analyze`, but {problem}.") from error


def as_line(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False)
    return (line if line.isascii() else line.translate(_LINE_ENDS)) + "\n"


def _read_lines(path: Path) -> Iterator[Record]:
    with text_file(path).open() as lines:
        for number, line in enumerate(lines, start=1):
            if line.strip():
                try:
                    record = json.loads(line)
                except json.JSONDecodeError as error:
                    raise AbsaError(f"line {number} is not valid JSON ({error.msg}).") from error
                yield {"row": number, "text": record["text"], "aspects": record["aspects"]} | record


def _write_csv(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    with open_text(path, encoding="utf-8-sig") as file:  # the mark tells Excel that it is UTF-8
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for row in rows:
            writer.writerow(map(_as_text, map(row.get, COLUMNS)))


def _as_text(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _read_csv(path: Path) -> Iterator[dict[str, Any]]:
    table = open_table(path, TableOptions(text_column="text"))
    for row in table.read():
        if row.error:
            raise AbsaError(f"{row.error}.")
        cells = (c[1:] if c and c[0] == "'" and _FORMULA.match(c) else c for c in row.cells)
        named = zip((name.strip().lower() for name in table.names), cells, strict=False)
        yield {name: COLUMNS.get(name, str)(cell) if cell else None for name, cell in named}


def _write_parquet(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {str: pa.string(), int: pa.int64(), float: pa.float64()}
    schema = pa.schema({name: types[kind] for name, kind in COLUMNS.items()})
    with pq.ParquetWriter(path, schema) as writer:
        for batch in minibatch(rows, _ROW_GROUP):
            writer.write_table(pa.Table.from_pylist(batch, schema))
