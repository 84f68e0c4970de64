"""The bundled table of word vectors, which groups terms into topics without running a network."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

VECTORS_FILE = Path(__file__).parent.parent / "bundled" / "words.npz"
_WORD = re.compile(r"[^\W\d_]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")


def words_in(text: str) -> list[str]:
    """In lower case and without accents."""
    return _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold())))


def term_vector(term: str) -> NDArray:
    """The mean of the known words' vectors, at unit length. Zeros if there are none."""
    index, rows = _table()
    known = rows[[index[word] for word in words_in(term) if word in index]]
    return unit(unit(known.astype(np.float32)).sum(axis=0))


def unit(vectors: NDArray) -> NDArray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


@cache
def _table() -> tuple[dict[str, int], NDArray]:
    with np.load(VECTORS_FILE) as stored:
        words = stored["words"].tobytes().decode().split()
        return {word: i for i, word in enumerate(words)}, stored["rows"]
