"""Models for `absa_categories`: Wang and Liu's mean-vector network, and one on any encoder."""

from collections.abc import Callable

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from spacy_absa.architectures.contracts import CategoryModel, SpanInput
from spacy_absa.architectures.networks import (
    from_encoder,
    from_vectors,
    network_model,
    run_windows,
    shim_of,
)
from spacy_absa.architectures.piece_pass import span_forward
from spacy_absa.architectures.training_cache import TrainingCache
from spacy_absa.features.pieces import Floats, tokens_as_pieces
from spacy_absa.features.vectors import require_vectors, unit_vectors
from spacy_absa.mentions import Target
from spacy_absa.runtime.checkpoint import Kind

_means: TrainingCache[Floats] = TrainingCache()


@registry.architectures("spacy_absa.MeanVectorCategories.v1")
def build_mean_vector_categories(*, hidden_width: int = 300) -> CategoryModel:
    """One hidden layer on the mean of the sentence's word vectors."""
    return network_model(_forward, _initialize_on_vectors, {"hidden_width": hidden_width})


@registry.architectures("spacy_absa.EncoderCategories.v1")
def build_encoder_categories(
    *, encoder: str, window: int = 512, encoder_rate_share: float = 0.1
) -> CategoryModel:
    """A dense layer on the mean of an encoder's vectors for the sentence."""
    settings = {"encoder": encoder, "window": window, "encoder_rate_share": encoder_rate_share}
    return network_model(span_forward, _initialize_on_encoder, settings)


def _initialize_on_vectors(model: Model, X: SpanInput, Y: list[str]) -> None:
    shim = shim_of(model)
    shim.reset(from_vectors(Kind.MEAN_VECTOR, X[0][0].vocab, categories=Y, **shim.cfg))


def _initialize_on_encoder(model: Model, X: SpanInput, Y: list[str]) -> None:
    shim = shim_of(model)
    shim.reset(from_encoder(Kind.SENTENCE, categories=Y, **shim.cfg))


def _forward(
    model: Model, inputs: SpanInput, is_train: bool
) -> tuple[Floats, Callable[[Floats], None]]:
    origin = shim_of(model).origin
    if not inputs:
        return np.zeros((0, len(origin.spec.options["categories"])), np.float32), lambda _: None
    require_vectors(inputs[0][0].vocab, origin.spec.options["vectors"])
    means = np.concatenate([_means.get(origin, *pair, _mean_vectors, is_train) for pair in inputs])
    (logits,), backprop = run_windows(model, [means], is_train)
    return logits, lambda d_logits: backprop([d_logits])


def _mean_vectors(doc: Doc, sentences: list[Target]) -> Floats:
    """Over the words that have a vector."""
    words = tokens_as_pieces(doc)
    vectors = unit_vectors(doc, words)
    means = np.zeros((len(sentences), vectors.shape[1]), dtype=np.float32)
    for mean, sentence in zip(means, sentences, strict=True):
        own = vectors[words.overlapping(sentence)]
        mean += own.sum(axis=0) / max(1, int(own.any(axis=1).sum()))
    return means
