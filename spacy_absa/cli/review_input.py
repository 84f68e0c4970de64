"""Opening the reviews that a command is given, and saying how they are read."""

import shutil
import sys
from pathlib import Path
from typing import Any

from spacy_absa.cli.console import stderr
from spacy_absa.cli.summary import printable
from spacy_absa.data.reviews import ReviewFile, open_reviews
from spacy_absa.data.tables import TableOptions, piped_format, reading

PIPED = "standard input"


def open_input(
    file: Path, scratch: Path, table: TableOptions, **settings: Any
) -> tuple[Path, ReviewFile]:
    """Standard input is first copied into `scratch`, as it has to be read more than once."""
    settings |= vars(table)
    if str(file) != "-":
        return file, open_reviews(file, **settings)
    copy = scratch / "input"
    with copy.open("wb") as target:
        shutil.copyfileobj(sys.stdin.buffer, target)
    if table.format is None:
        with reading(copy, PIPED):
            settings["format"] = piped_format(copy, table)
        stderr.print(f"Reading {PIPED} as {settings['format']}; --format names another")
    return copy, open_reviews(copy, PIPED, **settings)


def describe_input(reviews: ReviewFile) -> None:
    names = reviews.column_names
    if "text" in names:
        others = "".join(
            f", {role} from {name!r}" for role, name in names.items() if role != "text"
        )
        stderr.print(f"Reading the column {names['text']!r}{others}")
    for note in reviews.notes:
        stderr.print(printable(note))
