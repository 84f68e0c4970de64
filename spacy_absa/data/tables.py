"""Opening a table in any of the formats that people have."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from spacy_absa.data.columns import names_text
from spacy_absa.data.table import Row, Table
from spacy_absa.data.table_csv import open_csv
from spacy_absa.data.table_excel import open_workbook
from spacy_absa.data.table_json import open_json, open_jsonl
from spacy_absa.data.text_file import TextFile, text_file
from spacy_absa.errors import AbsaError

_WORKBOOKS = ("xlsx", "xlsm", "xls", "ods")
FORMATS = ("csv", "tsv", *_WORKBOOKS, "json", "jsonl", "ndjson", "parquet", "txt")


@dataclass(frozen=True)
class TableOptions:
    format: str | None = None  # without one, the file's ending says
    text_column: str | None = None
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None


def open_table(path: Path, options: TableOptions) -> Table:
    kind = (options.format or path.suffix).lower().lstrip(".")
    if kind not in FORMATS:
        endings = ", ".join(f".{name}" for name in FORMATS)
        raise AbsaError(f"expected a file that ends in one of {endings}, or --format to name one.")
    if kind in _WORKBOOKS:
        return open_workbook(path, options.text_column, options.sheet)
    if kind == "parquet":
        from spacy_absa.data.table_parquet import open_parquet  # slow to import

        return open_parquet(path)
    file = text_file(path, options.encoding)
    if kind in ("csv", "tsv"):
        separator = "\t" if kind == "tsv" and options.separator is None else options.separator
        return open_csv(file, options.text_column, separator)
    return {"json": open_json, "txt": _open_lines}.get(kind, open_jsonl)(file)


def piped_format(path: Path, options: TableOptions) -> str:
    """For text that has no file name: JSON, a table that names its text column, or else lines."""
    file = text_file(path, options.encoding)
    with file.open() as content:
        start = "".join(content.read(100).split())
    if start.startswith(('{"', "[{", '["')):
        return "json"
    try:
        names = open_csv(file, options.text_column, options.separator).names
    except AbsaError:  # in prose, quotation marks need not pair up
        return "txt"
    return "csv" if any(names_text(name, options.text_column) for name in names) else "txt"


@contextmanager
def reading(path: Path, name: str | None = None) -> Iterator[None]:
    """Name the file in any error that reading it gives."""
    try:
        if not path.is_file():
            raise AbsaError("this is not a file." if path.exists() else "no such file.")
        yield
    except UnicodeError as error:
        cure = "Save it as UTF-8, or name its encoding with --encoding."
        raise AbsaError(f"{name or path}: cannot read it as text ({error}). {cure}") from error
    except AbsaError as error:
        raise AbsaError(f"{name or path}: {error}") from error


def _open_lines(file: TextFile) -> Table:
    def read() -> Iterator[Row]:
        with file.open() as lines:
            for number, line in enumerate(lines, start=1):
                yield Row(number, (), text=line.removesuffix("\n"))

    return Table([], read)
