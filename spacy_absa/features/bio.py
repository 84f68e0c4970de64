"""Between spans and B, I, O tags on word pieces."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spacy_absa.features.pieces import Floats, Pieces
from spacy_absa.mentions import Tagged

OUTSIDE, BEGIN, INSIDE = range(3)
N_TAGS = 3
_ALL = slice(None)
_SURELY_OUTSIDE = 0.99
# A span without the punctuation at its edges, or a stray "'s". "C++" and "lid (red)" stay whole.
_TERM = re.compile(r"(?!(?<=')s\b)[^\W_](?:.*\([^()]*\)(?=\W*\Z)|.*[^\W_])?[+#]*", re.DOTALL)


class PieceScores(NamedTuple):
    """A model's output for one Doc: a row of logits for each piece."""

    pieces: Pieces
    logits: Floats


def softmax(logits: Floats) -> Floats:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def encode_tags(pieces: Pieces, spans: Iterable[Tagged], within: slice = _ALL) -> Floats:
    """Each piece's target probabilities: B on a span's first piece, and I on its others.

    Of overlapping spans, the longest wins.
    """
    first, last, _ = within.indices(len(pieces))
    tags = np.zeros((last - first, N_TAGS), dtype=np.float32)
    for start, end, begin, inside in sorted(spans, key=lambda span: span.start - span.end):
        own = pieces.overlapping((start, end))
        covered = tags[max(0, own.start - first) : max(0, own.stop - first)]
        if len(covered) and not covered.any():
            covered[:, INSIDE] = begin + inside
            covered[0, BEGIN:] = begin, inside
    tags[:, OUTSIDE] = 1 - tags.sum(axis=1)
    return tags


def decode_spans(pieces: Pieces, logits: Floats, first: int = 0) -> list[tuple[int, int, float]]:
    """Spans as `(start, end, probability)`, from the logits of the pieces from `first` on.

    They hold whole words and stay in one sentence. A word's first piece speaks for it: the word is
    in a span when B and I together outweigh O.
    """
    bounds, words = _word_tags(pieces, logits, first)
    spans = []
    word = 0
    while word < len(words):
        opening, probability = word, 1 - words[word][OUTSIDE]
        word += 1
        if probability <= 0.5:
            continue
        while word < len(words) and not pieces.starts_sentence(bounds[word]):
            outside, begin, inside = words[word]
            if outside >= 0.5 or begin > inside:
                probability *= 1 - inside
                break
            probability *= inside
            word += 1
        start, end = pieces.starts[bounds[opening]], pieces.ends[bounds[word] - 1]
        if term := _TERM.search(pieces.text, start, end):
            spans.append((*term.span(), probability))
    return spans


def soft_tags(pieces: Pieces, logits: Floats, first: int = 0) -> list[Tagged]:
    """Each word's probabilities, in a form that a model with other pieces can learn from."""
    bounds, words = _word_tags(pieces, logits, first)
    return [
        Tagged(int(pieces.starts[a]), int(pieces.ends[b - 1]), round(begin, 3), round(inside, 3))
        for (a, b), (outside, begin, inside) in zip(pairwise(bounds), words, strict=True)
        if outside < _SURELY_OUTSIDE
    ]


def _word_tags(pieces: Pieces, logits: Floats, first: int) -> tuple[list[int], list[list[float]]]:
    """Each word's first piece and then the end of the last; and each word's probabilities."""
    starts = pieces.word_starts
    opening, closing = bisect_left(starts, first), bisect_left(starts, first + len(logits))
    own = starts[opening:closing]
    rows = softmax(logits).tolist()
    end = starts[closing] if closing < len(starts) else len(pieces)
    return [*own, end], [rows[piece - first] for piece in own]
