"""`spacy-absa evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from spacy_absa import job
from spacy_absa.cli import options
from spacy_absa.cli.console import one_line_errors, stderr, stdout
from spacy_absa.cli.label_input import open_gold, print_scores
from spacy_absa.cli.summary import printable
from spacy_absa.data.output_files import check_outputs, write_text
from spacy_absa.tuning.evaluating import compare, predict, render_mistakes, score_predictions


def evaluate(
    gold: options.LabelsPath,
    model: options.Model = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")] = False,
    errors: Annotated[Path | None, typer.Option(help="Write an HTML page of the mistakes.")] = None,
    labels: options.OwnLabels = None,
    skip_bad: options.SkipBad = False,
    encoding: options.Encoding = None,
) -> None:
    """Score a model on labelled texts."""
    with one_line_errors():
        check_outputs([errors], [gold])
        nlp = job.load_model(model, needs_polarity=False)
        texts = open_gold(gold, nlp, labels, skip_bad=skip_bad, encoding=encoding)
        examples = predict(nlp, texts)
        scores, comparison = score_predictions(nlp, examples), compare(texts, examples)
        if errors:
            write_text(errors, render_mistakes(gold.name, scores, comparison))
            stderr.print(f"The mistakes are in {errors}")
    if as_json:
        print(json.dumps({"texts": len(texts), **scores, "confusion": comparison.confusion}))
        return
    print_scores("", {"%": scores})
    table = Table("gold \\ predicted", box=None, pad_edge=False)
    for name in next(iter(comparison.confusion.values()), ()):
        table.add_column(Text(printable(name)), justify="right")
    for name, row in comparison.confusion.items():
        table.add_row(Text(printable(name)), *(f"{count:,}" for count in row.values()))
    stdout.print()
    stdout.print(table)
