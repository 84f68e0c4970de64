"""Aspect mentions as character offsets, independent of any tokenisation."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

# Neutral is first so that it wins a tie, as for a span that gives a model nothing to read.
POLARITIES = ("neutral", "positive", "negative")
# A gold mention with opposite opinions. It counts as a term and has no polarity to learn or score.
CONFLICT = "conflict"

Offsets = tuple[int, int]


class Mention(NamedTuple):
    start: int
    end: int
    polarity: str | None = None

    @property
    def offsets(self) -> Offsets:
        return self.start, self.end

    @property
    def has_polarity(self) -> bool:
        return self.polarity not in (None, CONFLICT)


@dataclass(frozen=True)
class LabelledText:
    """A text with its gold mentions. Unless `complete`, it may have other aspects too."""

    text: str
    mentions: tuple[Mention, ...]
    complete: bool = True


def merge_mentions(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    """One mention per span, in text order. A span with two polarities becomes a conflict."""
    polarities: dict[Offsets, set[str | None]] = defaultdict(set)
    for mention in mentions:
        polarities[mention.offsets].add(mention.polarity)
    return tuple(
        Mention(start, end, found.pop() if len(found) == 1 else CONFLICT)
        for (start, end), found in sorted(polarities.items())
    )
