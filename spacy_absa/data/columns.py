"""Choosing the columns that hold the reviews, and their dates, ratings and ids."""

import re
from collections.abc import Iterator, Sequence

from spacy_absa.errors import AbsaError

_TEXT_WORDS = "review|text|body|content|comment|feedback|message|sentence|verbatim"
_QUALIFIERS = "customer|user|product|full|raw|original"
# Matches "Text", "reviewText", "review_body" and "Customer comments", but not "review_id".
_TEXT_NAME = re.compile(rf"(?:{_QUALIFIERS})?(?:(?:{_TEXT_WORDS})s?){{1,2}}")
_PROSE_WORDS = 3
_OF_REVIEW = "(?:review|feedback|comment|customer|user|app|overall|star|product|total)*"
_WRITTEN = "(?:review|feedback|comment|created|creation|posted|published|submitted)"
_WHEN = "(?:date|time|datetime|timestamp)"
# For each role, the usual names, from the most telling to the least.
_USUAL_NAMES = {
    "id": ["reviewid", "id"],
    "date": [
        rf"{_WRITTEN}?date(?:of)?{_WRITTEN}?(?:utc)?",
        rf"{_WRITTEN}(?:at|on|{_WHEN})|{_WHEN}(?:{_WRITTEN}|utc)?",
        rf"unix{_WRITTEN}?{_WHEN}|{_WRITTEN}|at|day",
    ],
    "rating": [
        rf"{_OF_REVIEW}(?:ratings?|stars?)(?:outof)?\d*|overall",
        f"{_OF_REVIEW}score",
    ],
}


def normalize(name: str) -> str:
    """The same for names that differ only in case, spacing or punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def names_text(name: str, wanted: str | None) -> bool:
    """Whether a column's name is the one asked for or, without one, a usual name for reviews."""
    if wanted is None:
        return bool(_TEXT_NAME.fullmatch(normalize(name)))
    return normalize(name) == normalize(wanted)


def named_column(names: Sequence[str], wanted: str) -> int:
    named = [i for i, name in enumerate(names) if names_text(name, wanted)]
    named = [i for i in named if names[i] == wanted] or named
    if len(named) != 1:
        problem = "several columns are" if named else "no column is"
        raise AbsaError(f"{problem} named {wanted!r}. {_listing(names)}")
    return named[0]


def usual_columns(role: str, names: Sequence[str]) -> Iterator[list[int]]:
    """The columns whose names suggest a role, in groups of equally telling names."""
    for pattern in _USUAL_NAMES.get(role, ()):
        yield [i for i, name in enumerate(names) if re.fullmatch(pattern, normalize(name))]


def choose_text_column(names: Sequence[str], columns: Sequence[Sequence[str]]) -> int:
    """The index of the obvious column: by its name, and by its cells where names do not decide."""
    named = [i for i, name in enumerate(names) if names_text(name, None)]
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
    raise AbsaError(f"{problem}. Name one with --text-column. {_listing(names)}")


def _listing(names: Sequence[str]) -> str:
    if not names:
        return "Plain text has no columns: if it is a table, give --format csv."
    return f"The columns are: {', '.join(map(repr, names))}."


def _is_numeric(cells: Sequence[str]) -> bool:
    """Ratings, counts and dates: something is written, and none of it in letters."""
    written = "".join(cells)
    return any(map(str.isdigit, written)) and not any(map(str.isalpha, written))


def _is_prose(cells: Sequence[str]) -> bool:
    n_words = [len(re.findall(r"(?<!\S)[^\W\d_]", cell)) for cell in cells if cell.strip()]
    return bool(n_words) and sum(n_words) >= _PROSE_WORDS * len(n_words)
