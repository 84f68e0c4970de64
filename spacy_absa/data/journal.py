"""A job's finished records, kept on disk so that a job which was stopped can go on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from filelock import FileLock, Timeout

from spacy_absa.data.output_files import open_text
from spacy_absa.data.results import as_line
from spacy_absa.errors import AbsaError
from spacy_absa.records import Record

_FORMAT_VERSION = 1


class Journal:
    """A line that describes the job, and then a line for each record. It can be read repeatedly."""

    def __init__(self, path: Path, file: TextIO, n_records: int) -> None:
        self.path, self._file, self.n_records = path, file, n_records

    def add(self, record: Record) -> None:
        self._file.write(as_line(record))
        self.n_records += 1

    def __iter__(self) -> Iterator[Record]:
        self._file.flush()
        with self.path.open("rb") as lines:
            next(lines)
            yield from map(json.loads, lines)


@contextmanager
def open_journal(path: Path, job: dict[str, Any], *, resume: bool) -> Iterator[Journal]:
    """The file is removed once the block succeeds, or if it holds no record."""
    path.parent.mkdir(parents=True, exist_ok=True)
    header = as_line({"format_version": _FORMAT_VERSION, **job})
    lock = FileLock(f"{path}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise AbsaError(f"another job is writing {path}. Wait for it, or stop it.") from error
    try:
        n_records = _keep_whole_lines(path, header) if resume and path.exists() else 0
        with open_text(path, "a" if n_records else "w") as file:
            file.write("" if n_records else header)
            journal, succeeded = Journal(path, file, n_records), False
            try:
                yield journal
                succeeded = True
            finally:
                if succeeded or not journal.n_records:
                    file.close()
                    path.unlink()
    finally:
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def _keep_whole_lines(path: Path, header: str) -> int:
    """Cut off a line that a kill left unfinished. Returns the number of records."""
    with path.open("r+b") as file:
        first = file.readline()
        if first.endswith(b"\n") and first != header.encode(errors="backslashreplace"):
            raise AbsaError(
                f"{path} is from a job with another input, model or options. Leave out --resume "
                "to start again."
            )
        size, n_records = len(first), 0
        for line in file:
            if line.endswith(b"\n"):
                size, n_records = size + len(line), n_records + 1
        file.truncate(size)
    return n_records
