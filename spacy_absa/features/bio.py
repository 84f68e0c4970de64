"""Between mentions and B, I, O tags on word pieces."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spacy_absa.features.pieces import Floats, Ints, Pieces
from spacy_absa.mentions import Mention

OUTSIDE, BEGIN, INSIDE = range(3)
N_TAGS = 3
# A span without the punctuation at its edges, or a stray "'s". "C++" and "lid (red)" stay whole.
_TERM = re.compile(r"(?!(?<=')s\b)[^\W_](?:.*\([^()]*\)(?=\W*\Z)|.*[^\W_])?[+#]*", re.DOTALL)


class PieceScores(NamedTuple):
    """A model's output for one Doc: a row of logits for each piece."""

    pieces: Pieces
    logits: Floats


def softmax(logits: Floats) -> Floats:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def encode_tags(pieces: Pieces, mentions: Iterable[Mention]) -> Ints:
    """B on a mention's first piece and I on its others. Of overlapping ones, the longest wins."""
    tags = np.full(len(pieces), OUTSIDE, dtype=np.int64)
    for mention in sorted(mentions, key=lambda mention: mention.start - mention.end):
        covered = tags[pieces.overlapping(mention.offsets)]
        if len(covered) and (covered == OUTSIDE).all():
            covered[:] = INSIDE
            covered[0] = BEGIN
    return tags


def decode_spans(scores: PieceScores) -> list[tuple[int, int, float]]:
    """Spans as `(start, end, probability)`. They hold whole words and stay in one sentence.

    A word's first piece speaks for it: the word is in an aspect when B and I together outweigh O.
    """
    pieces = scores.pieces
    bounds = [*pieces.word_starts, len(pieces)]
    sentence_bounds = set(pieces.sentence_bounds)
    words = softmax(scores.logits[pieces.word_starts]).tolist()
    spans = []
    word = 0
    while word < len(words):
        first, probability = word, 1 - words[word][OUTSIDE]
        word += 1
        if probability <= 0.5:
            continue
        while bounds[word] not in sentence_bounds:
            outside, begin, inside = words[word]
            if outside >= 0.5 or begin > inside:
                probability *= 1 - inside
                break
            probability *= inside
            word += 1
        start, end = pieces.starts[bounds[first]], pieces.ends[bounds[word] - 1]
        if term := _TERM.search(pieces.text, start, end):
            spans.append((*term.span(), probability))
    return spans
