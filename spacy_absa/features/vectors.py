"""The pipeline's static word vectors, at unit length."""

import hashlib

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.util import to_numpy

from spacy_absa.errors import AbsaError
from spacy_absa.features.pieces import Floats, Pieces

_ROWS_COMPARED = 8


def describe_vectors(vocab: Vocab) -> str:
    """Equal for two pipelines when they have the same table of vectors."""
    n_rows, width = vocab.vectors.shape
    if not n_rows * width:
        raise AbsaError(
            "This model reads word vectors, and the pipeline has none. Use one that has them, "
            "such as en_core_web_lg, or load your own with `spacy init vectors`."
        )
    sample = to_numpy(vocab.vectors.data[:_ROWS_COMPARED]).astype(np.float32)
    return f"{n_rows} x {width}, {hashlib.sha256(sample.tobytes()).hexdigest()[:8]}"


def require_vectors(vocab: Vocab, expected: str) -> None:
    if (found := describe_vectors(vocab)) != expected:
        raise AbsaError(
            f"This model was trained on other word vectors ({expected}) than the pipeline's "
            f"({found}). Use the pipeline that it was trained with, or train it again."
        )


def unit_vectors(doc: Doc, words: Pieces) -> Floats:
    """A row for each word: its vector, that of its lower-case form, or zeros."""
    vocab, tokens = doc.vocab, (doc[i] for i in words.ids)
    rows = [to_numpy(vocab.get_vector(t.orth if t.has_vector else t.lower)) for t in tokens]
    vectors = np.array(rows, dtype=np.float32).reshape(-1, vocab.vectors.shape[1])
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
