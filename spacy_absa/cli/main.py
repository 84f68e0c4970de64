"""The `spacy-absa` application."""

import io
import sys

import typer

from spacy_absa.cli.analyze import analyze
from spacy_absa.cli.convert import convert
from spacy_absa.cli.evaluate import evaluate
from spacy_absa.cli.export import export
from spacy_absa.cli.report import report
from spacy_absa.cli.suggest import suggest
from spacy_absa.cli.train import train

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (analyze, report, suggest, train, evaluate, convert, export):
    app.command()(command)


@app.callback()
def main() -> None:
    """Aspect-based sentiment analysis for files of reviews."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a term may not fit the terminal's encoding
