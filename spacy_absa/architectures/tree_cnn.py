"""Wang and Liu's sentiment model: a CNN on word vectors that a category has re-scaled."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from spacy_absa.architectures.contracts import PolarityModel, SpanInput
from spacy_absa.architectures.networks import (
    from_vectors,
    network_model,
    run_summaries,
    shim_of,
)
from spacy_absa.architectures.training_cache import TrainingCache
from spacy_absa.errors import AbsaError
from spacy_absa.features.bio import softmax
from spacy_absa.features.pieces import Floats, tokens_as_pieces
from spacy_absa.features.spread import spread_weights
from spacy_absa.features.tree import TREES
from spacy_absa.features.vectors import require_vectors, unit_vectors
from spacy_absa.mentions import OTHER, CategoryMention, Target, WordWeights
from spacy_absa.runtime.checkpoint import Checkpoint, Kind
from spacy_absa.runtime.torch_runner import TorchRunner


class _Sentence(NamedTuple):
    vectors: Floats
    weights: WordWeights


_sentences: TrainingCache[list[_Sentence]] = TrainingCache()
_word_models: WeakKeyDictionary[Checkpoint, TorchRunner] = WeakKeyDictionary()
_last_weights: WeakKeyDictionary[Doc, list[WordWeights]] = WeakKeyDictionary()


@registry.architectures("spacy_absa.TreeCnnPolarity.v1")
def build_tree_cnn_polarity(*, tree: str = "dependency", rescale: bool = True) -> PolarityModel:
    """Keeps a copy of the network of the `MeanVectorCategories` pipe before it."""
    if tree not in TREES:
        raise AbsaError(f"Expected `tree` to be one of {list(TREES)}, found {tree!r}.")
    model = network_model(_forward, _initialize, {"tree": tree, "rescale": rescale})
    model.attrs.update(follows_categories=True, take_word_weights=_take_word_weights)
    return model


def _initialize(model: Model, X: SpanInput, Y: Floats) -> None:
    from spacy_absa.runtime.modules import read_weights

    shim = shim_of(model)
    seen = {t.label for _, targets in X for t in targets if isinstance(t, CategoryMention)}
    categorizer, weights, columns = None, {}, {}
    if seen and shim.cfg["rescale"]:
        source = shim.partner.checkpoint if shim.partner else None
        if source is None or source.spec.kind is not Kind.MEAN_VECTOR:
            raise AbsaError(
                "The tree-weighted CNN takes its word weights from the category model. Add "
                "absa_categories with its default architecture before it, or set rescale = false."
            )
        categorizer, names = source.spec.options, source.spec.options["categories"]
        weights = {f"categories.{name}": w for name, w in read_weights(source).items()}
        columns = dict.fromkeys(seen, names.index(OTHER)) | {n: i for i, n in enumerate(names)}
    options = {**shim.cfg, "categorizer": categorizer, "columns": columns}
    shim.reset(from_vectors(Kind.TREE_CNN, X[0][0].vocab, Y.shape[1], weights, **options))


def _forward(
    model: Model, inputs: SpanInput, is_train: bool
) -> tuple[Floats, Callable[[Floats], None]]:
    origin = shim_of(model).origin
    windows = []
    for doc, targets in inputs:
        if targets:
            sentences = _sentences.get(origin, doc, targets, partial(_rescale, origin), is_train)
            windows += [sentence.vectors for sentence in sentences]
            if not is_train:
                _last_weights[doc] = [sentence.weights for sentence in sentences]
    return run_summaries(model, windows, 0, is_train)


def _take_word_weights(doc: Doc) -> list[WordWeights] | None:
    return _last_weights.pop(doc, None)


def _rescale(origin: Checkpoint, doc: Doc, targets: list[Target]) -> list[_Sentence]:
    """A category's words have its probabilities; a term's have 1, and their neighbours 0."""
    options, words = origin.spec.options, tokens_as_pieces(doc)
    require_vectors(doc.vocab, options["vectors"])
    vectors = unit_vectors(doc, words)
    sentences = []
    for target in targets:
        own = words.describing(target)
        read = own if isinstance(target, CategoryMention) else words.sentences_around(own)
        if read.start == read.stop:
            sentences.append(_Sentence(np.zeros((1, vectors.shape[1]), np.float32), []))
            continue
        weights = np.ones(read.stop - read.start, dtype=np.float32)
        if isinstance(target, CategoryMention):
            shares = _category_shares(origin, vectors[read], target.label)
        else:
            shares = np.zeros_like(weights)
            shares[own.start - read.start : own.stop - read.start] = 1
        if options["rescale"] and shares is not None:
            weights = spread_weights(TREES[options["tree"]](doc, words.ids[read]), shares)
        columns = (words.starts[read].tolist(), words.ends[read].tolist(), weights.tolist())
        scaled = vectors[read] * weights[:, None]
        sentences.append(_Sentence(scaled, list(zip(*columns, strict=True))))
    return sentences


def _category_shares(origin: Checkpoint, vectors: Floats, label: str) -> Floats | None:
    """Each word's probability of a category, unless training never met that category."""
    column = origin.spec.options["columns"].get(label)
    if column is None:
        return None
    if origin not in _word_models:
        from spacy_absa.runtime.modules import load_module

        _word_models[origin] = TorchRunner(load_module(origin).get_submodule("categories"))
    return softmax(_word_models[origin].predict([vectors])[0])[:, column]
