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


class Tagged(NamedTuple):
    """Characters to tag, with the probabilities that they begin a span or go on with one.

    A gold span is certain. A teacher model gives one for each word.
    """

    start: int
    end: int
    begin: float = 1.0
    inside: float = 0.0


class Link(NamedTuple):
    """An aspect, or an implicit aspect's sentence, with words that carry an opinion of it."""

    start: int
    end: int
    opinion: Tagged | None  # None where no words do
    polarity: str | None = None
    is_implicit: bool = False


class Judgement(NamedTuple):
    """A span's probability of a polarity."""

    start: int
    end: int
    polarity: str
    probability: float = 1.0


@dataclass(frozen=True)
class FurtherLabels:
    """What only some corpora label, and what a teacher model adds. None means not labelled."""

    links: tuple[Link, ...] = ()
    implicit: tuple[Judgement, ...] | None = None
    soft_terms: tuple[Tagged, ...] | None = None
    soft_polarities: tuple[Judgement, ...] = ()


@dataclass(frozen=True)
class LabelledText:
    """A text with its gold mentions. Unless `complete`, it may have other aspects too."""

    text: str
    mentions: tuple[Mention, ...]
    complete: bool = True
    categories: tuple[CategoryMention, ...] | None = None  # None where they are not labelled
    further: FurtherLabels = FurtherLabels()


def merge_mentions(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    """One mention per span, in text order. A span with two polarities becomes a conflict."""
    polarities: dict[Offsets, set[str]] = defaultdict(set)
    for mention in mentions:
        polarities[mention.offsets].update(filter(None, [mention.polarity]))
    return tuple(
        Mention(start, end, CONFLICT if len(found) > 1 else min(found, default=None))
        for (start, end), found in sorted(polarities.items())
    )
