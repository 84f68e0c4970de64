"""The terminal: results on standard output, progress and errors on standard error."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.progress import track

from spacy_absa.errors import AbsaError

# Messages hold users' text, so nothing in them is read as markup.
stdout = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
stderr = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def progress[T](items: Iterable[T], description: str, total: int) -> Iterable[T]:
    is_hidden = not stderr.is_terminal
    return track(items, description, total, console=stderr, transient=True, disable=is_hidden)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Report what the user can put right without a traceback, and exit with status 1."""
    try:
        yield
    except (AbsaError, OSError) as error:
        stderr.print(f"Error: {error}")
        raise typer.Exit(1) from error
