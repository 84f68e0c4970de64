"""The feature-based tagger's input: the sentence, read at each word's first piece."""

import numpy as np
from spacy.tokens import Doc

from spacy_absa.features.inputs import DocInputs, Featurizer, WindowInput
from spacy_absa.features.pieces import Pieces, split_into_pieces, words_of
from spacy_absa.features.syntax import require_tags
from spacy_absa.features.windows import cut_windows


class WordFeaturizer(Featurizer):
    """Rows of (piece id, token type, starts a word, DEP row, POS row). Results are per word."""

    def __call__(self, doc: Doc) -> DocInputs:
        pieces = split_into_pieces(doc, self.tokenizer)
        require_tags(doc, pieces)
        # Of tokens that share a first piece ("can" and "not"), the first stands for all.
        offsets: dict[int, list[int]] = {}
        for token, piece in words_of(doc, pieces):
            offsets.setdefault(piece, [token.idx, 0])[1] = token.idx + len(token)
        firsts = np.array(list(offsets), dtype=np.int64)
        starts, ends = np.array(list(offsets.values()), dtype=np.int64).reshape(-1, 2).T
        marks = np.zeros((len(pieces), 3), dtype=np.int64)
        marks[firsts, 0], marks[firsts, 1:] = 1, self.tags.rows(doc, starts)

        windows = []
        for window in cut_windows(pieces.sentence_bounds, self.window - self.single.n_special):
            kept = slice(*firsts.searchsorted([window.keep_start, window.keep_end]))
            if kept.stop > kept.start:
                array, first = self.single.fill(pieces.ids[window.read], columns=5)
                array[first : first + window.end - window.start, 2:] = marks[window.read]
                windows.append(WindowInput(array, firsts[kept] - window.start + first, kept))
        bounds = sorted(set(firsts.searchsorted(pieces.sentence_bounds).tolist()))
        ids = [pieces.ids[piece] for piece in offsets]
        words = Pieces(pieces.text, ids, starts, ends, list(range(len(ids))), bounds)
        return DocInputs(words, windows)
