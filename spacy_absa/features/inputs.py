"""A network's inputs for a Doc, and the way back from its outputs to pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from tokenizers import Tokenizer

from spacy_absa.features.layout import Layout
from spacy_absa.features.pieces import Floats, Ints, Pieces
from spacy_absa.features.syntax import TagIndex
from spacy_absa.mentions import Target


class WindowInput(NamedTuple):
    """One encoder pass. The output's `rows` are the result for the Doc's `pieces`."""

    array: Ints
    rows: slice | Ints
    pieces: slice


@dataclass(frozen=True, slots=True)
class DocInputs:
    pieces: Pieces
    windows: list[WindowInput]

    def around(self, aspects: Sequence[Target]) -> "DocInputs":
        """Only the windows that give a result for some aspects."""
        wanted = np.zeros(len(self.pieces), dtype=bool)
        for offsets in aspects:
            wanted[self.pieces.describing(offsets)] = True
        return DocInputs(self.pieces, [w for w in self.windows if wanted[w.pieces].any()])

    def stitch(self, outputs: Sequence[Floats], width: int) -> Floats:
        """From one output per window to one row per piece."""
        stitched = np.zeros((len(self.pieces), width), dtype=np.float32)
        for window, output in zip(self.windows, outputs, strict=True):
            stitched[window.pieces] = output[window.rows]
        return stitched

    def unstitch(self, gradient: Floats) -> list[Floats]:
        """The reverse of `stitch`, for gradients."""
        gradients = []
        for window in self.windows:
            gradients.append(np.zeros((len(window.array), gradient.shape[1]), dtype=np.float32))
            gradients[-1][window.rows] = gradient[window.pieces]
        return gradients


class Featurizer:
    """Turns Docs into one kind of network's inputs, in windows of at most `window` rows."""

    def __init__(self, tokenizer_json: str, syntax_tags: Sequence[str], window: int) -> None:
        self.tokenizer = Tokenizer.from_str(tokenizer_json)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # a "[SEP]" in a review is only text
        self.single = Layout(self.tokenizer.encode("a"))
        self.pair = Layout(self.tokenizer.encode("a", "a"))
        self.tags = TagIndex(syntax_tags)
        self.window = window

    def __call__(self, doc: Doc) -> DocInputs:
        raise NotImplementedError
