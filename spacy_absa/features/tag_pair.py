"""The Neurosyntactic input: a segment of DEP and POS tags as text, then the sentence."""

from functools import cached_property
from itertools import chain

import numpy as np
from spacy.tokens import Doc

from spacy_absa.features.inputs import DocInputs, Featurizer, WindowInput
from spacy_absa.features.pieces import Ints, Pieces, split_into_pieces, words_of
from spacy_absa.features.syntax import require_tags
from spacy_absa.features.windows import cut_windows


class TagPairFeaturizer(Featurizer):
    """Rows of (piece id, token type). A long sentence is windowed together with its tags."""

    def __call__(self, doc: Doc) -> DocInputs:
        pieces = split_into_pieces(doc, self.tokenizer)
        tags = self._tag_segments(doc, pieces)
        costs = [1 + len(piece_tags) for piece_tags in tags]
        size = self.window - self.pair.n_special
        windows = []
        for window in cut_windows(pieces.sentence_bounds, size, costs):
            sentence = pieces.ids[window.read]
            array, first = self.pair.fill(list(chain.from_iterable(tags[window.read])), sentence)
            array = self._extend(array, sentence)
            windows.append(WindowInput(array, window.kept_rows(first), window.kept))
        return DocInputs(pieces, windows)

    def _extend(self, pair: Ints, sentence: list[int]) -> Ints:
        return pair

    def _tag_segments(self, doc: Doc, pieces: Pieces) -> list[list[int]]:
        """For each piece, the pieces of the tags of the tokens that start in it."""
        require_tags(doc, pieces)
        segments: list[list[int]] = [[] for _ in pieces.ids]
        for token, piece in words_of(doc, pieces):
            text = f" {token.dep_} {token.pos_}"
            if text not in self._tag_ids:
                self._tag_ids[text] = self.tokenizer.encode(text, add_special_tokens=False).ids
            segments[piece] += self._tag_ids[text]
        return segments

    @cached_property
    def _tag_ids(self) -> dict[str, list[int]]:
        return {}


class TwoTowerFeaturizer(TagPairFeaturizer):
    """Adds the sentence alone, as (piece id, token type, is present, is the summary row)."""

    def _extend(self, pair: Ints, sentence: list[int]) -> Ints:
        alone, _ = self.single.fill(sentence, columns=4)
        alone[:, 2] = 1
        alone[self.single.summary_row, 3] = 1
        return np.hstack([pair, np.pad(alone, ((0, len(pair) - len(alone)), (0, 0)))])
