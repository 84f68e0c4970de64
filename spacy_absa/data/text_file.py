"""A text file in any of the encodings that people save English in."""

import codecs
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TextIO

import chardet

from spacy_absa.errors import AbsaError

# Left to choose among all, detection mistakes one for another.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman")
_HEAD_BYTES = 100_000
_TELLING_LINES = 2000


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str

    def open(self, newline: str | None = None) -> TextIO:
        return self.path.open(encoding=self.encoding, newline=newline)


def text_file(path: Path, encoding: str | None = None) -> TextFile:
    return TextFile(path, _checked(encoding) if encoding else _detect(path))


def _detect(path: Path) -> str:
    with path.open("rb") as file:
        head = file.readlines(_HEAD_BYTES)
        data = b"".join(
            [*head, *islice((row for row in file if not row.isascii()), _TELLING_LINES)]
        )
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
