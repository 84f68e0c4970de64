"""The joint network as two thinc forward functions, which share one encoder pass."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain, islice
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

from spacy_absa.architectures.contracts import PolarityInput
from spacy_absa.features.bio import N_TAGS, PieceScores
from spacy_absa.features.joint import JointFeaturizer
from spacy_absa.features.pieces import Floats
from spacy_absa.runtime.checkpoint import TOKENIZER_FILE, Checkpoint
from spacy_absa.runtime.shim import NetworkShim

Backprop = Callable[[Sequence[Floats]], None]

# What the tagger's pass left for the polarity pipe, with the version of the network that ran.
_handed_over: WeakKeyDictionary[Doc, tuple[Hashable, PieceScores]] = WeakKeyDictionary()
_featurizers: WeakKeyDictionary[Checkpoint, JointFeaturizer] = WeakKeyDictionary()


def shim_of(model: Model) -> NetworkShim:
    (shim,) = model.shims
    assert isinstance(shim, NetworkShim)
    return shim


def featurizer_for(checkpoint: Checkpoint) -> JointFeaturizer:
    if checkpoint not in _featurizers:
        tokenizer_json, spec = checkpoint.files[TOKENIZER_FILE].decode(), checkpoint.spec
        _featurizers[checkpoint] = JointFeaturizer(tokenizer_json, spec.syntax_tags, spec.window)
    return _featurizers[checkpoint]


def tagger_forward(
    model: Model, docs: list[Doc], is_train: bool
) -> tuple[list[PieceScores], Backprop]:
    outputs, backprop_outputs = _run(model, docs, is_train)
    if not is_train:
        version = shim_of(model).version
        for doc, output in zip(docs, outputs, strict=True):
            _handed_over[doc] = (version, output)

    def backprop(d_tags: Sequence[Floats]) -> None:
        gradients = [np.zeros_like(output.logits) for output in outputs]
        for gradient, d_doc in zip(gradients, d_tags, strict=True):
            gradient[:, :N_TAGS] = d_doc
        backprop_outputs(gradients)

    return [PieceScores(pieces, logits[:, :N_TAGS]) for pieces, logits in outputs], backprop


def polarity_forward(
    model: Model, inputs: PolarityInput, is_train: bool
) -> tuple[Floats, Callable[[Floats], None]]:
    """An aspect's logits are the mean of its pieces' logits."""
    if is_train:
        outputs, backprop_outputs = _run(model, [doc for doc, _ in inputs], is_train)
    else:
        inputs = [(doc, aspects) for doc, aspects in inputs if aspects]
        outputs = _reuse_or_run(model, [doc for doc, _ in inputs])
    places = [
        (i, outputs[i].pieces.describing(offsets))
        for i, (_, aspects) in enumerate(inputs)
        for offsets in aspects
    ]
    logits = np.zeros((len(places), shim_of(model).origin.spec.n_polarities), dtype=np.float32)
    for row, (i, pieces) in enumerate(places):
        if n_pieces := pieces.stop - pieces.start:
            logits[row] = outputs[i].logits[pieces, N_TAGS:].sum(axis=0) / n_pieces

    def backprop(d_logits: Floats) -> None:
        gradients = [np.zeros_like(output.logits) for output in outputs]
        for (i, pieces), d_row in zip(places, d_logits, strict=True):
            gradients[i][pieces, N_TAGS:] += d_row / max(1, pieces.stop - pieces.start)
        backprop_outputs(gradients)

    return logits, backprop


def _reuse_or_run(model: Model, docs: list[Doc]) -> list[PieceScores]:
    version = shim_of(model).version
    left = [_handed_over.pop(doc, None) for doc in docs]
    reused = [entry[1] if entry and entry[0] == version else None for entry in left]
    missing = [doc for doc, output in zip(docs, reused, strict=True) if output is None]
    fresh = iter(_run(model, missing, is_train=False)[0] if missing else ())
    return [output or next(fresh) for output in reused]


def _run(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[PieceScores], Backprop]:
    """Both heads' logits for every piece of each Doc."""
    shim = shim_of(model)
    inputs = list(map(featurizer_for(shim.origin), docs))
    windows = [window for doc_inputs in inputs for window in doc_inputs.windows]
    if is_train:
        outputs, backprop_windows = shim.begin_update(windows, model.attrs["dropout_rate"])
    else:
        outputs = shim.predict(windows)
    unused, width = iter(outputs), N_TAGS + shim.origin.spec.n_polarities
    scores = [
        PieceScores(doc.pieces, doc.stitch(list(islice(unused, len(doc.windows))), width))
        for doc in inputs
    ]

    def backprop(gradients: Sequence[Floats]) -> None:
        per_doc = (doc.unstitch(gradient) for doc, gradient in zip(inputs, gradients, strict=True))
        backprop_windows(list(chain.from_iterable(per_doc)))

    return scores, backprop
