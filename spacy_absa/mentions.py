"""Aspect mentions as character offsets, independent of any tokenisation."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

# Neutral is first so that it wins a tie, as for a span that gives a model nothing to read.
POLARITIES = ("neutral", "positive", "negative")
# A gold mention with opposite opinions. It counts as a term and has no polarity to learn or score.
CONFLICT = "conflict"
# What a category model calls the categories that it does not tell apart, and the lack of any.
OTHER, NONE = "OTHER", "NONE"

Offsets = tuple[int, int]
# The start, end and weight of each word.
WordWeights = list[tuple[int, int, float]]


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


class CategoryMention(NamedTuple):
    """A category, with the offsets of its sentence."""

    start: int
    end: int
    label: str
    polarity: str | None = None

    @property
    def offsets(self) -> Offsets:
        return self.start, self.end

    @property
    def has_polarity(self) -> bool:
        return self.polarity not in (None, CONFLICT)


# What a model is asked about: a span of text, or a category of one.
Target = Offsets | CategoryMention


@dataclass(frozen=True)
class LabelledText:
    """A text with its gold mentions. Unless `complete`, it may have other aspects too."""

    text: str
    mentions: tuple[Mention, ...]
    complete: bool = True
    categories: tuple[CategoryMention, ...] | None = None  # None where they are not labelled


def merge_mentions(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    """One mention per span, in text order. A span with two polarities becomes a conflict."""
    polarities: dict[Offsets, set[str | None]] = defaultdict(set)
    for mention in mentions:
        polarities[mention.offsets].add(mention.polarity)
    return tuple(
        Mention(start, end, found.pop() if len(found) == 1 else CONFLICT)
        for (start, end), found in sorted(polarities.items())
    )
