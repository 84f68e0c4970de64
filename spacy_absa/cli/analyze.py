"""`spacy-absa analyze`."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from spacy_absa import job
from spacy_absa.analysis.summary import Summary
from spacy_absa.cli import options
from spacy_absa.cli.console import one_line_errors, progress, stderr, stdout
from spacy_absa.cli.review_input import PIPED, describe_input, open_input
from spacy_absa.cli.summary import print_summary
from spacy_absa.data.journal import Journal, open_journal
from spacy_absa.data.output_files import check_outputs
from spacy_absa.data.results import check_results_path, write_results
from spacy_absa.data.tables import TableOptions
from spacy_absa.data.topics_file import read_topics
from spacy_absa.errors import AbsaError
from spacy_absa.ray_job import analyze_on_ray
from spacy_absa.records import Record
from spacy_absa.reporting import Results


def analyze(
    file: options.ReviewsPath,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Results as .jsonl, .csv or .parquet.")
    ] = None,
    report: Annotated[Path | None, typer.Option(help="Write the report to this HTML file.")] = None,
    model: options.Model = None,
    topics: options.Topics = None,
    write_topics: options.WriteTopics = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with a stopped job.")] = False,
    ray: Annotated[bool, typer.Option("--ray", help="Run on Ray Data.")] = False,
    ray_address: Annotated[
        str | None, typer.Option(help="A cluster, in place of local Ray.")
    ] = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    date_column: options.DateColumn = None,
    rating_column: options.RatingColumn = None,
    group_column: options.GroupColumn = None,
    day_first: options.DayFirst = None,
    file_format: options.Format = None,
    encoding: options.Encoding = None,
    separator: options.Separator = None,
    sheet: options.Sheet = None,
) -> None:
    """Find what each review praises and criticises."""
    columns = {"id": id_column, "date": date_column, "rating": rating_column, "group": group_column}
    table = TableOptions(file_format, text_column, encoding, separator, sheet)
    title, saved = PIPED if str(file) == "-" else file.name, output or report or write_topics
    with one_line_errors(), TemporaryDirectory() as scratch:
        check_outputs([output, report, write_topics], [file, topics])
        if output:
            check_results_path(output)
        if resume and not saved:
            raise AbsaError("--resume needs the stopped job's -o or --report.")
        seeds = read_topics(topics) if topics else None
        file, reviews = open_input(file, Path(scratch), table, columns=columns, day_first=day_first)
        nlp = job.load_model(model)
        language = type(nlp).__name__
        describe_input(reviews)

        with file.open("rb") as content:
            digest = hashlib.file_digest(content, "sha256").hexdigest()
        identity = {
            "input": [digest, sheet, encoding, separator, reviews.columns, reviews.day_first],
            "model": job.describe_model(nlp),
        }
        journal_path = Path(f"{saved or Path(scratch, 'results')}.partial")
        with open_journal(journal_path, identity, resume=resume) as journal, _hint(journal, saved):
            if resume:
                stderr.print(f"Resuming after {journal.n_records:,} rows")
            left = islice(reviews, journal.n_records, None)
            on_ray = ray or ray_address
            records = analyze_on_ray(model, left, ray_address) if on_ray else job.analyze(nlp, left)
            for record in progress(records, "Analysing", reviews.n_rows - journal.n_records):
                journal.add(record)
            summary = _summarize(journal)
            if saved:
                results = Results(journal, seeds)
                if output:
                    write_results(output, journal, results.topic_of)
                if write_topics:
                    results.write_topics(write_topics)
                if report:
                    results.write_report(report, title, language)

    print_summary(summary, stdout, language)
    stdout.print()
    for name, path in [
        ("Results are", output),
        ("The report is", report),
        ("Topics are", write_topics),
    ]:
        if path:
            stdout.print(f"{name} in {path}")
    if not saved:
        stdout.print(
            "Add -o results.csv to save each result, and --report report.html for a report."
        )


@contextmanager
def _hint(journal: Journal, saved: Path | None) -> Iterator[None]:
    try:
        yield
    except BaseException:
        if saved and journal.n_records:
            stderr.print(f"Stopped. To go on from {journal.path}, add --resume.")
        raise


def _summarize(records: Iterable[Record]) -> Summary:
    summary = Summary()
    for record in records:
        summary.add(record)
    for row, error in summary.first_errors:
        stderr.print(f"Row {row} was refused: {error}.")
    return summary
