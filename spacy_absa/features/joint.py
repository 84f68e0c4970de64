"""The joint network's input: the sentence, with DEP and POS beside each piece."""

from spacy.tokens import Doc

from spacy_absa.features.inputs import DocInputs, Featurizer, WindowInput
from spacy_absa.features.pieces import split_into_pieces
from spacy_absa.features.windows import cut_windows


class JointFeaturizer(Featurizer):
    """Rows of (piece id, DEP row, POS row)."""

    def __call__(self, doc: Doc) -> DocInputs:
        pieces = split_into_pieces(doc, self.tokenizer)
        tags = self.tags.rows(doc, pieces.starts)
        windows = []
        for window in cut_windows(pieces.sentence_bounds, self.window - self.single.n_special):
            array, first = self.single.fill(pieces.ids[window.read], columns=3)
            array[:, 1] = 0
            array[first : first + window.end - window.start, 1:] = tags[window.read]
            windows.append(WindowInput(array, window.kept_rows(first), window.kept))
        return DocInputs(pieces, windows)
