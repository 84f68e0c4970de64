"""What each reader of labels gives, before any of it is checked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from spacy_absa.errors import AbsaError
from spacy_absa.mentions import (
    CategoryMention,
    FurtherLabels,
    LabelledText,
    Mention,
    merge_mentions,
)


class Problem(NamedTuple):
    line: int
    message: str


@dataclass
class Draft:
    """A text whose polarities are as the file spells them. Its `problems` make it unusable."""

    line: int
    text: str = ""
    # Each with the line that it stands on.
    mentions: list[tuple[int, Mention]] = field(default_factory=list)
    complete: bool = True
    categories: tuple[CategoryMention, ...] | None = None
    further: FurtherLabels = field(default_factory=FurtherLabels)
    problems: list[Problem] = field(default_factory=list)

    def add(self, line: int, start: Any, end: Any, polarity: Any, term: Any = None) -> None:
        """A mention, if its offsets hold its term. Spaces at its edges are left out."""
        try:
            start, end = checked_offsets(self.text, start, end, term)
        except ValueError as error:
            self.problems.append(Problem(line, str(error)))
        else:
            label = None if polarity is None else str(polarity).strip() or None
            self.mentions.append((line, Mention(start, end, label)))

    def labelled(self) -> LabelledText:
        mentions = merge_mentions(mention for _, mention in self.mentions)
        return LabelledText(self.text, mentions, self.complete, self.categories, self.further)


def unreadable(line: int, message: str, text: str = "") -> Draft:
    return Draft(line, text, problems=[Problem(line, message)])


def checked_offsets(text: str, start: Any, end: Any, term: Any = None) -> tuple[int, int]:
    start, end = (str(offset).strip().removesuffix(".0") for offset in (start, end))
    if not (start.isdecimal() and end.isdecimal() and int(start) < int(end) <= len(text)):
        raise ValueError(f"expected offsets within the text, found {start} to {end}")
    start, end = int(start), int(end)
    found = text[start:end]
    if term is not None and str(term).split() != found.split():
        if str(term) not in text:
            raise ValueError(f"{term!r} is not in its text")
        raise ValueError(f"expected {term!r} at {start}, found {found!r}")
    if not found.strip():
        raise ValueError(f"expected a term at {start} to {end}, found only spaces")
    start += len(found) - len(found.lstrip())
    return start, start + len(found.strip())


def as_they_are(path: Path, drafts: Iterable[Draft]) -> Iterator[LabelledText]:
    """For the project's own corpora: one text for each draft, and an error at the first problem."""
    for draft in drafts:
        for line, message in draft.problems:
            raise AbsaError(f"{path}, line {line}: {message}.")
        yield draft.labelled()
