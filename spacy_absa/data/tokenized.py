"""Corpora that are stored as tokens. Each is read as sentences with natural spacing.

Opinions that name no aspect are left out, and a span with two polarities is a conflict.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from spacy_absa.data.spacing import join_tokens
from spacy_absa.mentions import LabelledText, Mention, merge_mentions

# First token, one past the last token, polarity.
TokenSpan = tuple[int, int, str]

_SHORT_POLARITIES = {"POS": "positive", "NEG": "negative", "NEU": "neutral"}
_ACOS_POLARITIES = ("negative", "neutral", "positive")
_STOPS = frozenset(".!?")


def read_memd(path: Path) -> Iterator[LabelledText]:
    for row in json.loads(path.read_bytes()):
        spans = [
            (quad["aspect"]["from"], quad["aspect"]["to"], _SHORT_POLARITIES[quad["sentiment"]])
            for quad in row["quadruples"]
        ]
        yield _labelled(row["raw_words"].split(), spans)


def read_acos(path: Path) -> Iterator[LabelledText]:
    for sentence, *quads in _rows(path, "\t"):
        spans = []
        for quad in quads:
            aspect, _category, polarity, _opinion = quad.split()
            start, end = map(int, aspect.split(","))
            spans.append((start, end, _ACOS_POLARITIES[int(polarity)]))
        yield _labelled(sentence.split(), spans)


def read_dmaste(path: Path) -> Iterator[LabelledText]:
    """A row is a whole review. It is split after stops, though never inside an aspect."""
    for review, triplets, *_ in _rows(path, "####"):
        tokens = review.split()
        spans = [
            (aspect[0], aspect[-1] + 1, _SHORT_POLARITIES[polarity])
            for aspect, _opinion, polarity in ast.literal_eval(triplets)
        ]
        breaks = [
            i
            for i in range(1, len(tokens))
            if tokens[i - 1] in _STOPS
            and tokens[i] not in {*_STOPS, ")"}
            and not any(start < i < end for start, end, _ in spans)
        ]
        for first, last in pairwise([0, *breaks, len(tokens)]):
            own = [(s - first, e - first, p) for s, e, p in spans if first <= s < last]
            yield _labelled(tokens[first:last], own)


def read_oats(path: Path) -> Iterator[LabelledText]:
    """Terms come without offsets: a sentence is incomplete unless each stands in it just once."""
    for sentence, quads in _rows(path, "####"):
        text, _ = join_tokens(sentence.split())
        mentions, complete = [], True
        for term, _category, polarity, _opinion in ast.literal_eval(quads):
            if term == "NULL":
                continue
            parts = map(re.escape, re.findall(r"\w+|\S", term))
            places = list(re.finditer(r"(?<!\w)" + r"\s*".join(parts) + r"(?!\w)", text))
            if len(places) == 1:
                mentions.append(Mention(*places[0].span(), polarity))
            else:
                complete = False
        yield LabelledText(text, merge_mentions(mentions), complete)


def _rows(path: Path, separator: str) -> Iterator[list[str]]:
    with path.open(encoding="utf-8-sig") as lines:
        yield from (line.strip().split(separator) for line in lines if line.strip())


def _labelled(tokens: Sequence[str], spans: Iterable[TokenSpan]) -> LabelledText:
    text, offsets = join_tokens(tokens)
    mentions = (Mention(offsets[s][0], offsets[e - 1][1], p) for s, e, p in spans if s >= 0)
    return LabelledText(text, merge_mentions(mentions))
