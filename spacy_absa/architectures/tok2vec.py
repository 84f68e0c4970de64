"""The plain tagger: a dense layer on any of spaCy's `tok2vec` layers or listeners."""

from collections.abc import Callable, Sequence

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Dropout, Linear, Model, chain, with_array, zero_init
from thinc.types import Floats2d

from spacy_absa.architectures.contracts import TaggerModel
from spacy_absa.features.bio import N_TAGS, PieceScores
from spacy_absa.features.pieces import Floats, tokens_as_pieces

_SAMPLE_DOCS = 10


@registry.architectures("spacy_absa.Tok2VecTagger.v1")
def build_tok2vec_tagger(tok2vec: Model[list[Doc], list[Floats2d]]) -> TaggerModel:
    dropout: Model = Dropout()
    head: Model = with_array(chain(dropout, Linear(N_TAGS, init_W=zero_init)))
    return Model(
        "absa_tok2vec_tagger",
        _forward,
        init=_initialize,
        layers=[chain(tok2vec, head)],
        refs={"tok2vec": tok2vec},
    )


def _initialize(model: Model, X: list[Doc], Y: None = None) -> None:
    model.layers[0].initialize(X=[doc for doc in X if len(doc)][:_SAMPLE_DOCS])


def _forward(
    model: Model, docs: list[Doc], is_train: bool
) -> tuple[list[PieceScores], Callable[[Sequence[Floats]], None]]:
    if any(map(len, docs)):
        outputs, backprop_outputs = model.layers[0](docs, is_train)
    else:  # some layers cannot run on nothing
        outputs, backprop_outputs = [model.ops.alloc2f(0, N_TAGS) for _ in docs], lambda _: None
    all_pieces = list(map(tokens_as_pieces, docs))

    def backprop(d_tags: Sequence[Floats]) -> None:
        gradients = [np.zeros((len(doc), N_TAGS), dtype=np.float32) for doc in docs]
        for gradient, pieces, d_doc in zip(gradients, all_pieces, d_tags, strict=True):
            gradient[pieces.ids] = d_doc
        backprop_outputs([model.ops.xp.asarray(gradient) for gradient in gradients])

    return [
        PieceScores(pieces, model.ops.to_numpy(output)[pieces.ids])
        for pieces, output in zip(all_pieces, outputs, strict=True)
    ], backprop
