"""Word2vec vectors for syntactic tags."""

from collections.abc import Sequence

import numpy as np

from spacy_absa.errors import AbsaError
from spacy_absa.features.pieces import Floats

NEEDS_GENSIM = (
    "Training the feature-based tagger needs gensim, which has no build for Python 3.14 or later. "
    "On Python 3.13, run: pip install gensim"
)


def train_tag_vectors(sequences: list[list[str]], tags: Sequence[str], width: int) -> Floats:
    """Skip-gram vectors in the rows of a `TagIndex` of `tags`. Unseen tags get zeros."""
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise AbsaError(NEEDS_GENSIM) from error

    # One worker, because several make the result differ from run to run.
    learnt = Word2Vec(sequences, vector_size=width, window=3, sg=1, min_count=1, workers=1).wv
    vectors = np.zeros((len(tags) + 1, width), dtype=np.float32)
    for row, tag in enumerate(tags, start=1):
        if tag in learnt:
            vectors[row] = learnt[tag]
    return vectors
