"""Writing files without harming those that exist."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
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
        _require_writable(path)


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


def check_model_folder(path: Path, inputs: Iterable[Path | None], *, overwrite: bool) -> None:
    if path.exists() and not (path.is_dir() and not any(path.iterdir())):
        if not (path / "config.cfg").is_file() or not (path / "meta.json").is_file():
            raise AbsaError(f"{path} exists, and is not a model. Give a new folder.")
        if not overwrite:
            raise AbsaError(f"{path} holds a model. Give --overwrite to replace it.")
        for source in filter(None, inputs):
            if source.resolve().is_relative_to(path.resolve()):
                raise AbsaError(f"replacing {path} would delete {source}. Give another folder.")
    _require_writable(path)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """The same for a folder. If it is cut short, the old one is put back."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as scratch:
        draft, old = Path(scratch, "new"), Path(scratch, "old")
        yield draft
        try:
            if path.exists():
                path.rename(old)
            draft.rename(path)
        finally:
            if old.exists() and not path.exists():
                old.rename(path)


def _require_writable(path: Path) -> None:
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise AbsaError(f"{path}: cannot write in {folder}.")
