"""Reading the joint network's outputs for opinion words and implicit aspects.

Every piece has O, B and I logits for being an opinion. Its key, times an aspect's mean query, is
added to B and I, so each aspect gets its own tags. Implicit aspects share one fixed query.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spacy_absa.features.bio import BEGIN, N_TAGS, PieceScores
from spacy_absa.features.pieces import Floats
from spacy_absa.mentions import NONE, POLARITIES, Offsets

LINK_WIDTH = 32
IMPLICIT_LABELS = (NONE, *POLARITIES)
# The columns, in the order of `nn.opinion_heads.OpinionHeads`.
TAGS = slice(0, N_TAGS)
IMPLICIT = slice(TAGS.stop, TAGS.stop + len(IMPLICIT_LABELS))
_IMPLICIT_KEY = slice(IMPLICIT.stop, IMPLICIT.stop + 1)
_QUERY = slice(_IMPLICIT_KEY.stop, _IMPLICIT_KEY.stop + LINK_WIDTH)
_KEY = slice(_QUERY.stop, _QUERY.stop + LINK_WIDTH)
WIDTH = _KEY.stop
# How many pieces from its aspect an opinion can be, which keeps endless sentences linear.
_REACH = 64
_IMPLICIT_QUERY = np.ones(1, dtype=np.float32)


class OpinionTags(NamedTuple):
    """One aspect's logits for the pieces in `reach`, and what they were made from."""

    logits: Floats
    reach: slice
    own: slice
    query: Floats
    keys: slice

    def backprop(self, d_logits: Floats, outputs: Floats, d_outputs: Floats) -> None:
        d_links = d_logits[:, BEGIN:].sum(axis=1)
        d_outputs[self.reach, TAGS] += d_logits
        d_outputs[self.reach, self.keys] += np.outer(d_links, self.query)
        if self.keys == _KEY:
            n_own = max(1, self.own.stop - self.own.start)
            d_outputs[self.own, _QUERY] += d_links @ outputs[self.reach, _KEY] / n_own


def opinion_tags(scores: PieceScores, target: Offsets, is_implicit: bool) -> OpinionTags:
    pieces, outputs = scores
    own = reach = pieces.describing(target)
    query, keys = _IMPLICIT_QUERY, _IMPLICIT_KEY
    if not is_implicit and own.stop > own.start:
        around = pieces.sentences_around(own)
        reach = slice(max(around.start, own.start - _REACH), min(around.stop, own.stop + _REACH))
        query, keys = outputs[own, _QUERY].sum(axis=0) / (own.stop - own.start), _KEY
    logits = outputs[reach, TAGS].copy()
    logits[:, BEGIN:] += (outputs[reach, keys] @ query)[:, None]
    return OpinionTags(logits, reach, own, query, keys)


def implicit_logits(scores: PieceScores) -> dict[Offsets, Floats]:
    """For each sentence, the mean over its pieces."""
    pieces, outputs = scores
    return {
        (int(pieces.starts[first]), int(pieces.ends[last - 1])): (
            outputs[first:last, IMPLICIT].sum(axis=0) / (last - first)
        )
        for first, last in pairwise(pieces.sentence_bounds)
    }
