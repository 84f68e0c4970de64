"""Choosing the column that holds the reviews."""

import re
from collections.abc import Sequence

from spacy_absa.errors import AbsaError

_TEXT_WORDS = "review|text|body|content|comment|feedback|message|sentence|verbatim"
_QUALIFIERS = "customer|user|product|full|raw|original"
# Matches "Text", "reviewText", "review_body" and "Customer comments", but not "review_id".
_TEXT_NAME = re.compile(rf"(?:{_QUALIFIERS})?(?:(?:{_TEXT_WORDS})s?){{1,2}}")
_PROSE_WORDS = 3


def normalize(name: str) -> str:
    """The same for names that differ only in case, spacing or punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def names_text(name: str, wanted: str | None) -> bool:
    """Whether a column's name is the one asked for or, without one, a usual name for reviews."""
    if wanted is None:
        return bool(_TEXT_NAME.fullmatch(normalize(name)))
    return normalize(name) == normalize(wanted)


def choose_text_column(
    names: Sequence[str], sample: Sequence[Sequence[str]], wanted: str | None
) -> int:
    """The index of the obvious column: by its name, and by its cells where names do not decide."""
    named = [i for i, name in enumerate(names) if names_text(name, wanted)]
    listing = ", ".join(repr(name) for name in names)
    if wanted is not None:
        named = [i for i in named if names[i] == wanted] or named
        if len(named) != 1:
            problem = "several columns are" if named else "no column is"
            raise AbsaError(f"{problem} named {wanted!r}. The columns are: {listing}.")
        return named[0]

    columns = [[row[i] for row in sample if i < len(row)] for i in range(len(names))]
    found = [i for i in named if not _is_numeric(columns[i])]
    if not found:
        found = [i for i, cells in enumerate(columns) if _is_prose(cells)]
        # In a file with no header, the first review would pass for a name and be lost.
        if not all(names[i].strip().isidentifier() for i in found):
            found = []
    if len(found) == 1:
        return found[0]
    if len(named) == 1 and not found:
        return named[0]
    rivals = " or ".join(repr(names[i]) for i in found)
    problem = f"the text could be in {rivals}" if found else "no column is clearly the review text"
    raise AbsaError(f"{problem}. Name one with --text-column. The columns are: {listing}.")


def _is_numeric(cells: Sequence[str]) -> bool:
    """Ratings, counts and dates: something is written, and none of it in letters."""
    written = "".join(cells)
    return any(map(str.isdigit, written)) and not any(map(str.isalpha, written))


def _is_prose(cells: Sequence[str]) -> bool:
    n_words = [len(re.findall(r"(?<!\S)[^\W\d_]", cell)) for cell in cells if cell.strip()]
    return bool(n_words) and sum(n_words) >= _PROSE_WORDS * len(n_words)
