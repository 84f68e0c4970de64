"""Writing files without harming those that exist."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from spacy_absa.errors import AbsaError


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Before any work is done, refuse a path that cannot be written, or should not be."""
    sources = [path for path in inputs if path and path.exists()]
    seen = set()
    for path in filter(None, outputs):
        if path.is_dir():
            raise AbsaError(f"{path}: this is a folder. Give the name of a file.")
        if path.exists() and any(map(path.samefile, sources)):
            raise AbsaError(f"{path}: this is the input file. Write the results to another.")
        if path.resolve() in seen:
            raise AbsaError(f"{path}: two outputs have this name. Give each its own.")
        seen.add(path.resolve())
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise AbsaError(f"{path}: cannot write in {folder}.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft, which takes the place of `path` only if the block succeeds."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def open_text(path: Path, mode: str = "w", encoding: str = "utf-8") -> TextIO:
    """Half an emoji (a lone surrogate) has no UTF-8 form, and is written as its JSON escape."""
    return path.open(mode, encoding=encoding, errors="backslashreplace", newline="")  # type: ignore[return-value]


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft, open_text(draft) as file:
        file.write(text)
