"""`spacy-absa analyze`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track

from spacy_absa import job
from spacy_absa.analysis.summary import Summary
from spacy_absa.cli.console import one_line_errors, stderr, stdout
from spacy_absa.cli.summary import print_summary
from spacy_absa.data.results import results_writer
from spacy_absa.data.reviews import open_reviews


def analyze(
    file: Annotated[
        Path, typer.Argument(help="A .csv, .tsv or .jsonl file, or a .txt with one review a line.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write every result to this .jsonl file.")
    ] = None,
    text_column: Annotated[
        str | None, typer.Option(help="The column that holds the reviews, if it is not obvious.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The file's encoding, if it is not Unicode or Western.")
    ] = None,
    separator: Annotated[
        str | None, typer.Option(help="A table's separator, if the detected one is wrong.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(help="A trained pipeline's name or folder, in place of the bundle."),
    ] = None,
) -> None:
    """Find what each review praises and criticises."""
    summary = Summary()
    with one_line_errors():
        reviews = open_reviews(
            file, text_column=text_column, encoding=encoding, separator=separator
        )
        with results_writer(output, input_path=file) if output else nullcontext() as write:
            nlp = job.load_model(model)
            if reviews.source.column is not None:
                stderr.print(f"Reading the column {reviews.source.column!r}")
            for record in track(
                job.analyze(nlp, reviews),
                "Analysing",
                total=reviews.n_rows,
                console=stderr,
                transient=True,
                disable=not stderr.is_terminal,
            ):
                summary.add(record)
                if write:
                    write(record)

    for row, error in summary.first_errors:
        stderr.print(f"Row {row} was refused: {error}.")
    print_summary(summary, stdout)
    stdout.print()
    stdout.print(
        f"Results are in {output}" if output else "Add -o results.jsonl to save each result."
    )
