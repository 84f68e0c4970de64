"""Corpora of opinions that are stored as tokens. Each is read as sentences with natural spacing.

A span with two polarities is a conflict. An opinion that names no aspect is an implicit aspect.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from spacy_absa.data.spacing import join_tokens
from spacy_absa.mentions import (
    FurtherLabels,
    Judgement,
    LabelledText,
    Link,
    Mention,
    Offsets,
    Tagged,
    merge_mentions,
)

SHORT_POLARITIES = {"POS": "positive", "NEG": "negative", "NEU": "neutral"}
_ACOS_POLARITIES = ("negative", "neutral", "positive")
_STOPS = frozenset(".!?")


class Triplet(NamedTuple):
    """Ranges of tokens or of characters. None for an aspect or an opinion that has no words."""

    aspect: Offsets | None
    opinion: Offsets | None
    polarity: str


def read_memd(path: Path) -> Iterator[LabelledText]:
    for row in json.loads(path.read_bytes()):
        triplets = [
            Triplet(
                _range(quad["aspect"]["from"], quad["aspect"]["to"]),
                _range(quad["opinion"]["from"], quad["opinion"]["to"]),
                SHORT_POLARITIES[quad["sentiment"]],
            )
            for quad in row["quadruples"]
        ]
        yield from_tokens(row["raw_words"].split(), triplets)


def read_acos(path: Path) -> Iterator[LabelledText]:
    for sentence, *quads in _rows(path, "\t"):
        triplets = []
        for aspect, _category, polarity, opinion in map(str.split, quads):
            ranges = [_range(*map(int, cell.split(","))) for cell in (aspect, opinion)]
            triplets.append(Triplet(ranges[0], ranges[1], _ACOS_POLARITIES[int(polarity)]))
        yield from_tokens(sentence.split(), triplets)


def read_dmaste(path: Path) -> Iterator[LabelledText]:
    """A row is a whole review. It is split after stops, though never inside an aspect."""
    for review, cell, *_ in _rows(path, "####"):
        tokens, triplets = review.split(), parse_triplets(cell)
        breaks = [
            i
            for i in range(1, len(tokens))
            if tokens[i - 1] in _STOPS
            and tokens[i] not in {*_STOPS, ")"}
            and not any(aspect and aspect[0] < i < aspect[1] for aspect, _, _ in triplets)
        ]
        for first, last in pairwise([0, *breaks, len(tokens)]):
            own = [
                Triplet(_within(aspect, first, last), _within(opinion, first, last), polarity)
                for aspect, opinion, polarity in triplets
                if _within(aspect or opinion, first, last)
            ]
            yield from_tokens(tokens[first:last], own)


def read_oats(path: Path) -> Iterator[LabelledText]:
    """Terms come without offsets: a sentence is incomplete unless each stands in it just once."""
    for sentence, cell in _rows(path, "####"):
        text, _ = join_tokens(sentence.split())
        quads, triplets, has_opinions = ast.literal_eval(cell), [], True
        for term, _category, polarity, words in quads:
            aspect, opinion = _place(term, text), _place(words, text)
            triplets += [Triplet(aspect, opinion, polarity)] if aspect or term == "NULL" else []
            has_opinions &= bool(opinion) or words == "NULL"
        yield _labelled(text, triplets, len(triplets) == len(quads), has_opinions=has_opinions)


def read_aste(path: Path) -> Iterator[LabelledText]:
    for sentence, cell in _rows(path, "####"):
        yield from_tokens(sentence.split(), parse_triplets(cell), has_implicit=False)


def parse_triplets(cell: str) -> list[Triplet]:
    """From `[([aspect indices], [opinion indices], 'POS')]`."""
    return [
        Triplet(
            _range(aspect[0], aspect[-1] + 1),
            _range(opinion[0], opinion[-1] + 1),
            SHORT_POLARITIES.get(polarity, polarity),
        )
        for aspect, opinion, polarity in ast.literal_eval(cell)
    ]


def from_tokens(tokens: Sequence[str], triplets: Iterable[Triplet], **options: Any) -> LabelledText:
    text, offsets = join_tokens(tokens)

    def characters(own: Offsets | None) -> Offsets | None:
        return own and (offsets[own[0]][0], offsets[own[1] - 1][1])

    placed = [Triplet(characters(a), characters(o), polarity) for a, o, polarity in triplets]
    return _labelled(text, placed, **options)


def _labelled(
    text: str,
    triplets: list[Triplet],
    complete: bool = True,
    *,
    has_opinions: bool = True,
    has_implicit: bool = True,
) -> LabelledText:
    links = dict.fromkeys(
        Link(*(aspect or (0, len(text))), opinion and Tagged(*opinion), polarity, not aspect)
        for aspect, opinion, polarity in triplets
    )
    implicit = dict.fromkeys(Judgement(0, len(text), p) for aspect, _, p in triplets if not aspect)
    further = FurtherLabels(tuple(links) * has_opinions, tuple(implicit) if has_implicit else None)
    mentions = merge_mentions(Mention(*aspect, p) for aspect, _, p in triplets if aspect)
    return LabelledText(text, mentions, complete, further=further)


def _rows(path: Path, separator: str) -> Iterator[list[str]]:
    with path.open(encoding="utf-8-sig") as lines:
        yield from (line.strip().split(separator) for line in lines if line.strip())


def _range(start: int, end: int) -> Offsets | None:
    return (start, end) if 0 <= start < end else None


def _within(tokens: Offsets | None, first: int, last: int) -> Offsets | None:
    """A range as seen from the sentence in which it starts."""
    if tokens is None or not first <= tokens[0] < last:
        return None
    return tokens[0] - first, min(tokens[1], last) - first


def _place(words: str, text: str) -> Offsets | None:
    parts = map(re.escape, re.findall(r"\w+|\S", words))
    places = list(re.finditer(r"(?<!\w)" + r"\s*".join(parts) + r"(?!\w)", text))
    return places[0].span() if len(places) == 1 and words != "NULL" else None
