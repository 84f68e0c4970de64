"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def _reading(description: str, *names: str) -> Any:
    return typer.Option(*names, help=description, rich_help_panel="Reading the file")


def _column(what: str) -> Any:
    return _reading(f"The column of {what}.")


ReviewsPath = Annotated[
    Path,
    typer.Argument(
        help="CSV, TSV, Excel, JSON, JSON Lines, Parquet or text; - for standard input."
    ),
]
Model = Annotated[
    str | None, typer.Option(help="A trained pipeline's name or folder, in place of the bundle.")
]
Topics = Annotated[Path | None, typer.Option(help="A topics.yml of names and seed words.")]
WriteTopics = Annotated[Path | None, typer.Option(help="Write the topics out, to be edited.")]
TextColumn = Annotated[str | None, _column("reviews, if it is not obvious")]
IdColumn = Annotated[str | None, _column('ids; "" for none')]
DateColumn = Annotated[str | None, _column('dates; "" for none')]
RatingColumn = Annotated[str | None, _column('ratings; "" for none')]
GroupColumn = Annotated[str | None, _column("what to compare, such as products or versions")]
DayFirst = Annotated[
    bool | None,
    _reading("How to read 01/02/2026, if no date shows it.", "--day-first/--month-first"),
]
Format = Annotated[
    str | None, _reading("Such as csv, if the file's ending does not say.", "--format")
]
Encoding = Annotated[str | None, _reading("The encoding, if it is not Unicode or Western.")]
Separator = Annotated[str | None, _reading("A table's separator, if the detected one is wrong.")]
Sheet = Annotated[str | None, _reading("A workbook's sheet, if several hold reviews.")]
LabelsPath = Annotated[
    Path,
    typer.Argument(
        help="This tool's JSON Lines, SemEval XML, PyABSA's $T$ lines or .atepc, CoNLL columns, "
        "SetFit's table, ASTE triplets, an export of Label Studio, Prodigy or Doccano, or a DocBin."
    ),
]
OwnLabels = Annotated[
    str | None, typer.Option(help="Own polarities (good,bad) or spellings (0=negative,1=positive).")
]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Leave out the texts that have faults.")]
Lang = Annotated[str, typer.Option(help="The texts' language code.")]
ModelFolder = Annotated[Path, typer.Option("--output", "-o", help="The folder for the pipeline.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the model in that folder.")]
