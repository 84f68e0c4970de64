"""A Doc as an encoder's word pieces, each with its character offsets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc
from tokenizers import Tokenizer

from spacy_absa.features.markup import mask_markup
from spacy_absa.features.sentences import line_starts, sentence_starts
from spacy_absa.mentions import Offsets

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Pieces:
    ids: list[int]
    starts: Ints
    ends: Ints
    # The index of each word's first piece.
    word_starts: list[int]
    # The index of each sentence's first piece, and then the number of pieces.
    sentence_bounds: list[int]

    def __len__(self) -> int:
        return len(self.ids)

    def overlapping(self, offsets: Offsets) -> slice:
        """The pieces that share a character with a span."""
        start, end = offsets
        first = int(self.ends.searchsorted(start, side="right"))
        return slice(first, max(first, int(self.starts.searchsorted(end))))

    def describing(self, offsets: Offsets) -> slice:
        """The overlapping pieces or, for a span without any (an emoji, say), a neighbour."""
        found = self.overlapping(offsets)
        if found.stop > found.start or not self.ids:
            return found
        neighbour = min(found.start, len(self) - 1)
        return slice(neighbour, neighbour + 1)


def split_into_pieces(doc: Doc, tokenizer: Tokenizer) -> Pieces:
    """Split the Doc's text, not its tokens, so that results do not hang on their rules."""
    text = mask_markup(doc.text)
    encoding = tokenizer.encode(text, add_special_tokens=False)
    starts, ends = np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2).T.copy()
    words = encoding.word_ids
    word_starts = [i for i, word in enumerate(words) if i == 0 or word != words[i - 1]]
    # A boundary inside a word moves on to the next word.
    candidates = np.array([*word_starts, len(words)])
    inner = candidates[starts[word_starts].searchsorted(_sentence_starts(doc, text))]
    return Pieces(encoding.ids, starts, ends, word_starts, sorted({0, *inner.tolist(), len(words)}))


def _sentence_starts(doc: Doc, masked_text: str) -> list[int]:
    """The pipeline's boundaries if it set any, with line breaks, which parsers often miss."""
    if not doc.has_annotation("SENT_START"):
        return sentence_starts(masked_text)
    tokens = doc.to_array([SENT_START, IDX]).tolist()
    return [start for flag, start in tokens if flag == 1] + line_starts(masked_text)
