"""Forward functions for networks that give an output for every piece of a Doc."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain, islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

from spacy_absa.architectures.contracts import SpanInput
from spacy_absa.architectures.networks import Backprop, featurizer_for, run_windows, shim_of
from spacy_absa.features import opinion_heads
from spacy_absa.features.bio import N_TAGS, PieceScores
from spacy_absa.features.inputs import DocInputs
from spacy_absa.features.pieces import Floats
from spacy_absa.runtime.checkpoint import Kind, NetworkSpec
from spacy_absa.runtime.crew import Crew

# What a joint tagger's pass left for the polarity pipe, with the version of the network that ran.
_handed_over: WeakKeyDictionary[Doc, tuple[Hashable, PieceScores]] = WeakKeyDictionary()


class _Share(NamedTuple):
    """Columns that add to an aspect's logits, by their mean or their sum over its pieces."""

    columns: slice
    is_mean: bool


def tagger_forward(
    model: Model, docs: list[Doc], is_train: bool
) -> tuple[list[PieceScores], Backprop]:
    featurize = featurizer_for(shim_of(model).origin)
    outputs, backprop_outputs = _run(model, list(map(featurize, docs)), is_train)
    _hand_over(model, docs, outputs, is_train)
    return _columns(outputs, backprop_outputs, slice(0, N_TAGS))


def start_tagging(model: Model, docs: list[Doc], crew: Crew) -> Callable[[], list[PieceScores]]:
    """`tagger_forward` in two halves, for an int8 network. The function returned is the second."""
    shim = shim_of(model)
    inputs = list(map(featurizer_for(shim.origin), docs))
    wait = shim.start([window.array for doc in inputs for window in doc.windows], crew)

    def finish() -> list[PieceScores]:
        outputs = _stitch(shim.origin.spec, inputs, wait())
        _hand_over(model, docs, outputs, is_train=False)
        return [PieceScores(pieces, logits[:, :N_TAGS]) for pieces, logits in outputs]

    return finish


def opinion_forward(
    model: Model, docs: list[Doc], is_train: bool
) -> tuple[list[PieceScores], Backprop] | None:
    """The opinion heads' outputs, if the network has them. Call it before `span_forward`."""
    shim = shim_of(model)
    if not shim.origin.spec.has_opinion_heads:
        return None
    outputs, backprop = _reuse_or_run(model, docs, featurizer_for(shim.origin), is_train)
    _hand_over(model, docs, outputs, is_train)
    return _columns(outputs, backprop, slice(-opinion_heads.WIDTH, None))


def span_forward(
    model: Model, inputs: SpanInput, is_train: bool
) -> tuple[Floats, Callable[[Floats], None]]:
    origin = shim_of(model).origin
    featurize = featurizer_for(origin)
    if is_train and origin.spec.kind is Kind.JOINT:
        # Every window, as the tagger has them, so that the two pipes share one pass.
        outputs, backprop_outputs = _run(model, [featurize(doc) for doc, _ in inputs], is_train)
    else:
        for doc, aspects in inputs:
            if not aspects:
                _handed_over.pop(doc, None)
        inputs = [(doc, aspects) for doc, aspects in inputs if aspects]
        wanted = dict(inputs)
        outputs, backprop_outputs = _reuse_or_run(
            model, [doc for doc, _ in inputs], lambda d: featurize(d).around(wanted[d]), is_train
        )
    places = [
        (i, outputs[i].pieces.describing(offsets))
        for i, (_, aspects) in enumerate(inputs)
        for offsets in aspects
    ]
    terms = [
        (row, i, pieces, share.columns, max(1, pieces.stop - pieces.start) if share.is_mean else 1)
        for share in _span_shares(origin.spec)
        for row, (i, pieces) in enumerate(places)
    ]
    n_outputs = len(origin.spec.options.get("categories", ())) or origin.spec.n_polarities
    logits = np.zeros((len(places), n_outputs), dtype=np.float32)
    for row, i, pieces, columns, divisor in terms:
        logits[row] += outputs[i].logits[pieces, columns].sum(axis=0) / divisor

    def backprop(d_logits: Floats) -> None:
        gradients = [np.zeros_like(output.logits) for output in outputs]
        for row, i, pieces, columns, divisor in terms:
            gradients[i][pieces, columns] += d_logits[row] / divisor
        backprop_outputs(gradients)

    return logits, backprop


def _span_shares(spec: NetworkSpec) -> list[_Share]:
    n = spec.n_polarities
    if spec.kind is Kind.SENTENCE:
        return [_Share(slice(0, len(spec.options["categories"])), is_mean=True)]
    if spec.kind is Kind.TWO_TOWER:
        middle = N_TAGS * spec.serves_both_pipes + n
        return [_Share(slice(middle - n, middle), False), _Share(slice(middle, middle + n), True)]
    return [_Share(slice(N_TAGS, N_TAGS + n), is_mean=True)]


def _columns(
    outputs: list[PieceScores], backprop_outputs: Backprop, columns: slice
) -> tuple[list[PieceScores], Backprop]:
    def backprop(d_columns: Sequence[Floats]) -> None:
        gradients = [np.zeros_like(output.logits) for output in outputs]
        for gradient, d_doc in zip(gradients, d_columns, strict=True):
            gradient[:, columns] = d_doc
        backprop_outputs(gradients)

    return [PieceScores(pieces, logits[:, columns]) for pieces, logits in outputs], backprop


def _hand_over(model: Model, docs: list[Doc], outputs: list[PieceScores], is_train: bool) -> None:
    shim = shim_of(model)
    if shim.origin.spec.serves_both_pipes and not is_train:
        version = shim.version
        for doc, output in zip(docs, outputs, strict=True):
            _handed_over[doc] = (version, output)


def _reuse_or_run(
    model: Model, docs: list[Doc], featurize: Callable[[Doc], DocInputs], is_train: bool
) -> tuple[list[PieceScores], Backprop]:
    version = shim_of(model).version
    left = [None if is_train else _handed_over.pop(doc, None) for doc in docs]
    reused = [entry[1] if entry and entry[0] == version else None for entry in left]
    missing = [featurize(doc) for doc, output in zip(docs, reused, strict=True) if output is None]
    outputs, backprop = _run(model, missing, is_train)
    fresh = iter(outputs)
    return [output or next(fresh) for output in reused], backprop


def _run(
    model: Model, inputs: list[DocInputs], is_train: bool
) -> tuple[list[PieceScores], Backprop]:
    """All the network's outputs for the pieces of each Doc."""
    windows = [window.array for doc in inputs for window in doc.windows]
    outputs, backprop_windows = run_windows(model, windows, is_train)

    def backprop(gradients: Sequence[Floats]) -> None:
        per_doc = (doc.unstitch(gradient) for doc, gradient in zip(inputs, gradients, strict=True))
        backprop_windows(list(chain.from_iterable(per_doc)))

    return _stitch(shim_of(model).origin.spec, inputs, outputs), backprop


def _stitch(spec: NetworkSpec, inputs: list[DocInputs], outputs: list[Floats]) -> list[PieceScores]:
    unused = iter(outputs)
    width = _span_shares(spec)[-1].columns.stop + spec.has_opinion_heads * opinion_heads.WIDTH
    return [
        PieceScores(doc.pieces, doc.stitch(list(islice(unused, len(doc.windows))), width))
        for doc in inputs
    ]
