"""The plain tagger: a dense layer on any of spaCy's `tok2vec` layers or listeners."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Dropout, Linear, Model, chain, glorot_uniform_init, with_array
from thinc.types import Floats2d

from spacy_absa.architectures.contracts import TaggerModel
from spacy_absa.errors import AbsaError
from spacy_absa.features.bio import N_TAGS, PieceScores
from spacy_absa.features.pieces import Floats, tokens_as_pieces
from spacy_absa.runtime.precision import fast_thinc_training

_SAMPLE_DOCS = 10


@registry.architectures("spacy_absa.Tok2VecTagger.v1")
def build_tok2vec_tagger(tok2vec: Model[list[Doc], list[Floats2d]]) -> TaggerModel:
    dropout: Model = Dropout()
    # Not zeros: at an encoder's low rate, those take whole epochs to let a gradient through.
    head: Model = with_array(chain(dropout, Linear(N_TAGS, init_W=glorot_uniform_init)))
    return Model(
        "absa_tok2vec_tagger",
        _forward,
        init=_initialize,
        layers=[tok2vec, head],
        refs={"tok2vec": tok2vec},
    )


def _initialize(model: Model, X: list[Doc], Y: None = None) -> None:
    chain(*model.layers).initialize(X=[doc for doc in X if len(doc)][:_SAMPLE_DOCS])


def _forward(
    model: Model, docs: list[Doc], is_train: bool
) -> tuple[list[PieceScores], Callable[[Sequence[Floats]], None]]:
    all_pieces = list(map(tokens_as_pieces, docs))
    if not any(map(len, docs)):  # some layers cannot run on nothing
        nothing = np.zeros((0, N_TAGS), dtype=np.float32)
        return [PieceScores(pieces, nothing) for pieces in all_pieces], lambda _: None
    tok2vec, head = model.layers
    with fast_thinc_training() if is_train else nullcontext():
        vectors, backprop_vectors = tok2vec(docs, is_train)
    # A listener with nothing to listen to gives zeros.
    has_words = any(any(map(str.isalnum, pieces.text)) for pieces in all_pieces)
    if has_words and not any(doc_vectors.any() for doc_vectors in vectors):
        raise AbsaError(
            "The aspect tagger got no vectors. Put the transformer or tok2vec that it listens to "
            "before it, or make it self-contained with nlp.replace_listeners."
        )
    outputs, backprop_outputs = head(vectors, is_train)

    def backprop(d_tags: Sequence[Floats]) -> None:
        gradients = [np.zeros((len(doc), N_TAGS), dtype=np.float32) for doc in docs]
        for gradient, pieces, d_doc in zip(gradients, all_pieces, d_tags, strict=True):
            gradient[pieces.ids] = d_doc
        backprop_vectors(backprop_outputs(list(map(model.ops.xp.asarray, gradients))))

    return [
        PieceScores(pieces, model.ops.to_numpy(output)[pieces.ids])
        for pieces, output in zip(all_pieces, outputs, strict=True)
    ], backprop
