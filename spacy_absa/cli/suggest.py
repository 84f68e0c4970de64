"""`spacy-absa suggest`."""

import json
from heapq import nsmallest
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from spacy_absa import job
from spacy_absa.cli import options
from spacy_absa.cli.console import one_line_errors, progress, stdout
from spacy_absa.cli.label_input import open_gold, polarity_labels
from spacy_absa.cli.review_input import describe_input, open_input
from spacy_absa.data.corpora import fingerprint
from spacy_absa.data.labels.label_studio import labeling_interface, prefilled_task
from spacy_absa.data.output_files import check_outputs, write_text
from spacy_absa.data.tables import TableOptions
from spacy_absa.records import FIELDS, Record


def suggest(
    file: options.ReviewsPath,
    output: Annotated[Path, typer.Option("--output", "-o", help="Label Studio tasks, as JSON.")],
    count: Annotated[int, typer.Option("--count", "-n", min=1, help="How many reviews.")] = 200,
    model: options.Model = None,
    exclude: Annotated[Path | None, typer.Option(help="Labels that you have already.")] = None,
    text_column: options.TextColumn = None,
    file_format: options.Format = None,
    encoding: options.Encoding = None,
    separator: options.Separator = None,
    sheet: options.Sheet = None,
) -> None:
    """List the reviews that the model is least sure of, pre-filled for Label Studio."""
    table = TableOptions(file_format, text_column, encoding, separator, sheet)
    with one_line_errors(), TemporaryDirectory() as scratch:
        check_outputs([output], [file, exclude])
        _, reviews = open_input(file, Path(scratch), table, columns=dict.fromkeys(FIELDS, ""))
        describe_input(reviews)
        nlp = job.load_model(model)
        labelled = open_gold(exclude, nlp, None, skip_bad=True) if exclude else []
        seen = {"", *(fingerprint(text.text) for text in labelled)}

        def is_new(record: Record) -> bool:
            key = fingerprint(record["text"])
            is_usable = key not in seen and not record.keys() & {"error", "language"}
            seen.add(key)
            return is_usable

        records = progress(job.analyze(nlp, reviews), "Analysing", reviews.n_rows)
        chosen = nsmallest(count, filter(is_new, records), key=_confidence)
        tasks = [prefilled_task(record, _confidence(record)) for record in chosen]
        write_text(output, json.dumps(tasks, ensure_ascii=False, indent=1))
    stdout.print(f"{len(tasks):,} tasks are in {output}. Import them with this labeling interface:")
    stdout.print(labeling_interface(polarity_labels(nlp)))


def _confidence(record: Record) -> float:
    """The mean score. An opinion without any term counts as a half: its term may be unknown."""
    scores = [aspect["score"] or 0 for aspect in record["aspects"]]
    return round(fmean(scores), 4) if scores else 0.5 if record.get("implicit_aspects") else 1.0
