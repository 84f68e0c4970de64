"""The `spacy-absa` application."""

import io
import sys

import typer

from spacy_absa.cli.analyze import analyze
from spacy_absa.cli.report import report

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(analyze)
app.command()(report)


@app.callback()
def main() -> None:
    """Aspect-based sentiment analysis for files of reviews."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a term may not fit the terminal's encoding
