"""The BERT polarity baseline's input: an aspect or a category's name, then its sentence."""

import re
from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_absa.features.inputs import Featurizer
from spacy_absa.features.pieces import Ints, split_into_pieces
from spacy_absa.mentions import CategoryMention, Target


class AspectPairFeaturizer(Featurizer):
    def pairs(self, doc: Doc, targets: Sequence[Target]) -> list[Ints]:
        """Rows of (piece id, token type) for each aspect, with as much around it as fits."""
        pieces = split_into_pieces(doc, self.tokenizer)
        room = self.window - self.pair.n_special
        arrays = []
        for target in targets:
            own = pieces.describing(target)
            if isinstance(target, CategoryMention):
                name = re.sub(r"[#_/]", " ", target.label).lower()
                aspect = self.tokenizer.encode(name, add_special_tokens=False).ids[: room // 2]
                around = own
            else:
                aspect, around = pieces.ids[own][: room // 2], pieces.sentences_around(own)
            first, last = around.start, around.stop
            size = room - len(aspect)
            start = max(first, min(own.start - (size - len(aspect)) // 2, last - size))
            sentence = pieces.ids[start : min(last, start + size)]
            # An encoder with no special tokens still needs one row to read.
            arrays.append(self.pair.fill(aspect, sentence or [0])[0])
        return arrays
