"""A Doc as an encoder's word pieces, each with its character offsets."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc, Token
from tokenizers import Encoding, Tokenizer
from tokenizers.models import WordPiece

from spacy_absa.features.markup import mask_markup
from spacy_absa.features.sentences import line_starts, sentence_starts
from spacy_absa.mentions import Offsets, Target

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
# What a network reads: a row of ids for each piece, or a vector for each word.
Rows = Ints | Floats


@dataclass(frozen=True, slots=True)
class Pieces:
    text: str  # with its markup masked
    ids: list[int]
    starts: Ints
    ends: Ints
    # The index of each word's first piece.
    word_starts: list[int]
    # The index of each sentence's first piece, and then the number of pieces.
    sentence_bounds: list[int]

    def __len__(self) -> int:
        return len(self.ids)

    def overlapping(self, offsets: Target) -> slice:
        """The pieces that share a character with a span."""
        start, end = offsets[:2]
        first = int(self.ends.searchsorted(start, side="right"))
        return slice(first, max(first, int(self.starts.searchsorted(end))))

    def describing(self, offsets: Target) -> slice:
        """The overlapping pieces or, for a span without any (an emoji, say), a neighbour."""
        found = self.overlapping(offsets)
        if found.stop > found.start or not self.ids:
            return found
        neighbour = min(found.start, len(self) - 1)
        return slice(neighbour, neighbour + 1)

    def starts_sentence(self, piece: int) -> bool:
        return self.sentence_bounds[bisect_right(self.sentence_bounds, piece) - 1] == piece

    def sentences_around(self, own: slice) -> slice:
        """The pieces of the sentences that some pieces are in."""
        bounds = self.sentence_bounds
        last = min(bisect_right(bounds, own.stop - 1), len(bounds) - 1)
        return slice(bounds[bisect_right(bounds, own.start) - 1], bounds[last])


def split_into_pieces(doc: Doc, tokenizer: Tokenizer) -> Pieces:
    """Split the Doc's text, not its tokens, so that results do not hang on their rules."""
    text = mask_markup(doc.text)
    encoding = tokenizer.encode(text, add_special_tokens=False)
    if isinstance(tokenizer.model, WordPiece):
        ids, offsets, words = encoding.ids, encoding.offsets, encoding.word_ids
        word_starts = [i for i, word in enumerate(words) if i == 0 or word != words[i - 1]]
    else:
        ids, offsets, word_starts = _without_spaces(encoding, text)
    return _assemble(doc, text, ids, offsets, word_starts)


def tokens_as_pieces(doc: Doc) -> Pieces:
    """For models that read tokens: all but blanks and markup, with their indices as ids."""
    text = mask_markup(doc.text)
    tokens = [token for token in doc if text[token.idx : token.idx + len(token)].strip()]
    offsets = [(token.idx, token.idx + len(token)) for token in tokens]
    return _assemble(doc, text, [token.i for token in tokens], offsets, list(range(len(tokens))))


def sentence_offsets(doc: Doc) -> Iterator[Offsets]:
    """Each sentence that has words, from its first to its last."""
    words = tokens_as_pieces(doc)
    for first, last in pairwise(words.sentence_bounds):
        yield int(words.starts[first]), int(words.ends[last - 1])


def words_of(doc: Doc, pieces: Pieces) -> Iterator[tuple[Token, int]]:
    """Each token that has pieces, with the index of its first."""
    for token in doc:
        own = pieces.overlapping((token.idx, token.idx + len(token)))
        if own.stop > own.start:
            yield token, own.start


def _without_spaces(encoding: Encoding, text: str) -> tuple[list[int], list[Offsets], list[int]]:
    """Ids, offsets and word starts for tokenizers whose pieces hold spaces, or span punctuation."""
    ids: list[int] = []
    offsets: list[Offsets] = []
    word_starts = []
    previous_end = 0
    for piece, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
        if content := text[start:end].strip():
            start = text.index(content, start)
            inside_word = start == previous_end and text[start - 1 : start + 1].isalnum()
            if not ids or not (inside_word or start < previous_end):
                word_starts.append(len(ids))
            previous_end = start + len(content)
            ids.append(piece)
            offsets.append((start, previous_end))
    return ids, offsets, word_starts


def _assemble(
    doc: Doc, masked_text: str, ids: list[int], offsets: list[Offsets], word_starts: list[int]
) -> Pieces:
    starts, ends = np.array(offsets, dtype=np.int64).reshape(-1, 2).T.copy()
    bounds = {0, len(ids)}
    if sentences := _sentence_starts(doc, masked_text):
        # A boundary inside a word moves on to the next word.
        words = starts[word_starts].searchsorted(sentences).tolist()
        bounds.update(word_starts[word] for word in words if word < len(word_starts))
    return Pieces(masked_text, ids, starts, ends, word_starts, sorted(bounds))


def _sentence_starts(doc: Doc, masked_text: str) -> list[int]:
    """The pipeline's boundaries if it set any, with line breaks, which parsers often miss."""
    if not doc.has_annotation("SENT_START"):
        return sentence_starts(masked_text)
    tokens = doc.to_array([SENT_START, IDX]).tolist()
    return [start for flag, start in tokens if flag == 1 and start] + line_starts(masked_text)
