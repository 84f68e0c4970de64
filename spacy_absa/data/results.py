"""Writing result records."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_absa.errors import AbsaError
from spacy_absa.records import Record

_SUFFIXES = (".jsonl", ".ndjson")
# Valid inside a JSON string, but line ends to `str.splitlines` and some other readers.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


@contextmanager
def results_writer(path: Path, *, input_path: Path) -> Iterator[Callable[[Record], None]]:
    """Write JSON Lines. `path` changes only when the whole job has succeeded."""
    if path.suffix.lower() not in _SUFFIXES:
        raise AbsaError(f"{path}: results are JSON Lines, so give a name that ends in .jsonl.")
    if path.is_dir():
        raise AbsaError(f"{path}: this is a folder. Give the name of a file.")
    if path.exists() and path.samefile(input_path):
        raise AbsaError(f"{path}: this is the input file. Write the results to another.")
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        # Half an emoji (a lone surrogate) has no UTF-8 form; it is written as its JSON escape.
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            yield lambda record: print(_as_line(record), file=file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _as_line(record: Record) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return line if line.isascii() else line.translate(_LINE_ENDS)
