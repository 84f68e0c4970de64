"""The joint network's inputs for a Doc, and the way back from its outputs to pieces."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc
from tokenizers import Tokenizer

from spacy_absa.features.pieces import Floats, Ints, Pieces, split_into_pieces
from spacy_absa.features.syntax import TagIndex
from spacy_absa.features.windows import cut_windows


@dataclass(frozen=True, slots=True)
class DocInputs:
    pieces: Pieces
    # For each window: an array of (piece id, DEP row, POS row), and the output rows that count.
    windows: list[Ints]
    kept_rows: list[slice]

    def stitch(self, outputs: Sequence[Floats], width: int) -> Floats:
        """From one output per window to one row per piece."""
        kept = [output[rows] for output, rows in zip(outputs, self.kept_rows, strict=True)]
        return np.concatenate(kept) if kept else np.zeros((0, width), dtype=np.float32)

    def unstitch(self, gradient: Floats) -> list[Floats]:
        """The reverse of `stitch`, for gradients."""
        gradients = []
        used = 0
        for window, rows in zip(self.windows, self.kept_rows, strict=True):
            gradients.append(np.zeros((len(window), gradient.shape[1]), dtype=np.float32))
            gradients[-1][rows] = gradient[used : used + rows.stop - rows.start]
            used += rows.stop - rows.start
        return gradients


class JointFeaturizer:
    def __init__(self, tokenizer_json: str, tags: Sequence[str], window: int) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a "[SEP]" in a review is only text
        self._tags = TagIndex(tags)
        probe = self._tokenizer.encode("a")
        own = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self._lead, self._trail = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]
        self._size = window - len(self._lead) - len(self._trail)

    def __call__(self, doc: Doc) -> DocInputs:
        pieces = split_into_pieces(doc, self._tokenizer)
        tags = self._tags.rows(doc, pieces)
        lead = len(self._lead)
        windows, kept_rows = [], []
        for window in cut_windows(pieces.sentence_bounds, self._size):
            ids = self._lead + pieces.ids[window.start : window.end] + self._trail
            inputs = np.zeros((len(ids), 3), dtype=np.int64)
            inputs[:, 0] = ids
            inputs[lead : lead + window.end - window.start, 1:] = tags[window.start : window.end]
            windows.append(inputs)
            kept_rows.append(window.kept_rows(lead))
        return DocInputs(pieces, windows, kept_rows)
