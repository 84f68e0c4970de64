"""The terminal: results on standard output, progress and errors on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer
from rich.console import Console

from spacy_absa.errors import AbsaError

# Messages hold users' text, so nothing in them is read as markup.
stdout = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
stderr = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Report what the user can put right without a traceback, and exit with status 1."""
    try:
        yield
    except (AbsaError, OSError) as error:
        stderr.print(f"Error: {error}")
        raise typer.Exit(1) from error
