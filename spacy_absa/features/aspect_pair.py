"""The BERT polarity baseline's input: an aspect, then its sentence."""

from bisect import bisect_right
from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_absa.features.inputs import Featurizer
from spacy_absa.features.pieces import Ints, split_into_pieces
from spacy_absa.mentions import Offsets


class AspectPairFeaturizer(Featurizer):
    def pairs(self, doc: Doc, aspects: Sequence[Offsets]) -> list[Ints]:
        """Rows of (piece id, token type) for each aspect, with as much around it as fits."""
        pieces = split_into_pieces(doc, self.tokenizer)
        bounds, room = pieces.sentence_bounds, self.window - self.pair.n_special
        arrays = []
        for offsets in aspects:
            own = pieces.describing(offsets)
            aspect = pieces.ids[own][: room // 2]
            first = bounds[bisect_right(bounds, own.start) - 1]
            last = bounds[min(bisect_right(bounds, own.stop - 1), len(bounds) - 1)]
            size = room - len(aspect)
            start = max(first, min(own.start - (size - len(aspect)) // 2, last - size))
            sentence = pieces.ids[start : min(last, start + size)]
            # An encoder with no special tokens still needs one row to read.
            arrays.append(self.pair.fill(aspect, sentence or [0])[0])
        return arrays
