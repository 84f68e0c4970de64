"""Opening a user's file of reviews."""

import codecs
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import chardet

from spacy_absa.data.review_csv import open_csv
from spacy_absa.data.review_jsonl import open_jsonl
from spacy_absa.data.review_source import Review, ReviewSource, TextFile
from spacy_absa.errors import AbsaError

# What English text gets saved in. Left to choose among all, detection mistakes one for another.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman")


@dataclass(frozen=True)
class ReviewFile:
    """A file that has been read through once, so that its faults show before any work is done."""

    source: ReviewSource
    n_rows: int

    def __iter__(self) -> Iterator[Review]:
        return self.source.read()


def _open_lines(file: TextFile, text_column: str | None) -> ReviewSource:
    if text_column is not None:
        raise AbsaError("plain text has no columns. Leave out --text-column, or rename it to .csv.")

    def read() -> Iterator[Review]:
        with file.open() as lines:
            yield from (Review(line.removesuffix("\n")) for line in lines)

    return ReviewSource(read)


_OPENERS: dict[str, Callable[[TextFile, str | None], ReviewSource]] = {
    ".csv": open_csv,
    ".tsv": open_csv,
    ".jsonl": open_jsonl,
    ".ndjson": open_jsonl,
    ".txt": _open_lines,
}


def open_reviews(
    path: Path,
    *,
    text_column: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> ReviewFile:
    try:
        if not path.is_file():
            raise AbsaError("this is not a file." if path.exists() else "no such file.")
        if path.suffix.lower() not in _OPENERS:
            raise AbsaError(f"expected a file that ends in one of {', '.join(_OPENERS)}.")
        if separator is None and path.suffix.lower() == ".tsv":
            separator = "\t"
        if separator is not None and len(separator) != 1:
            raise AbsaError(f"expected one character as the separator, found {separator!r}.")
        file = TextFile(path, _checked(encoding) if encoding else _detect_encoding(path), separator)
        source = _OPENERS[path.suffix.lower()](file, text_column)
        return ReviewFile(source, _count_rows(source))
    except UnicodeError as error:
        cure = "Save it as UTF-8, or name its encoding with --encoding."
        raise AbsaError(f"{path}: cannot read it as text ({error}). {cure}") from error
    except AbsaError as error:
        raise AbsaError(f"{path}: {error}") from error


def _detect_encoding(path: Path) -> str:
    data = path.read_bytes()
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise UnicodeError(f"it looks like {found['mime_type']}")
    return found["encoding"]


def _checked(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
    except LookupError as error:
        raise AbsaError(f"{encoding!r} is not a known encoding.") from error
    return "utf-8-sig" if name == "utf-8" else name


def _count_rows(source: ReviewSource) -> int:
    n_rows, errors = 0, []
    for review in source.read():
        n_rows += 1
        if review.error:
            errors.append(review.error)
    if errors and len(errors) == n_rows:
        raise AbsaError(f"no row can be read: {errors[0]}.")
    return n_rows
