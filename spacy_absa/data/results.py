"""Results on disk: JSON Lines, or CSV and Parquet with a row for each mention."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

from spacy.util import minibatch

from spacy_absa.data.output_files import open_text, replacing
from spacy_absa.data.result_rows import COLUMNS, from_rows, to_rows
from spacy_absa.data.tables import TableOptions, open_table, reading
from spacy_absa.data.text_file import text_file
from spacy_absa.data.values import find_day_first, parse_date, parse_rating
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
            for record in _records(path):
                if day := record.get("date"):
                    date.fromisoformat(day)
                yield record
        except (AbsaError, UnicodeError):
            raise
        except (KeyError, TypeError, ValueError) as error:
            problem = f"{error} is missing" if isinstance(error, KeyError) else error
            raise AbsaError(f"expected results from `analyze`, but {problem}.") from error


def _records(path: Path) -> Iterator[Record]:
    if path.suffix.lower() == ".parquet":
        from spacy_absa.data.table_parquet import parquet_rows

        return from_rows(parquet_rows(path))
    return from_rows(_read_csv(path)) if path.suffix.lower() == ".csv" else _read_lines(path)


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
    """A spreadsheet that saved it again may have respelt its dates and numbers."""
    table = open_table(path, TableOptions(text_column="text"))
    names = [name.strip().lower().replace(" ", "_") for name in table.names]
    dates = (row.cell(names.index("date")) or "" for row in table.read() if "date" in names)
    day_first, ambiguous = find_day_first(dates)
    if ambiguous:
        raise AbsaError(
            f"the date {ambiguous} could be either way round. Save dates as YYYY-MM-DD."
        )

    def value(name: str, cell: str) -> Any:
        if name == "date":
            return str(parse_date(cell, day_first) or cell)
        if (kind := COLUMNS.get(name, str)) is not str:
            return parse_rating(cell) if kind is float else int(float(cell.replace(",", ".")))
        return cell[1:] if cell[0] == "'" and _FORMULA.match(cell) else cell

    for row in table.read():
        if row.error:
            raise AbsaError(f"{row.error}.")
        yield {name: value(name, c) if (c := row.cell(i)) else None for i, name in enumerate(names)}


def _write_parquet(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {str: pa.string(), int: pa.int64(), float: pa.float64()}
    schema = pa.schema({name: types[kind] for name, kind in COLUMNS.items()})
    with pq.ParquetWriter(path, schema) as writer:
        for batch in minibatch(rows, _ROW_GROUP):
            writer.write_table(pa.Table.from_pylist(batch, schema))
