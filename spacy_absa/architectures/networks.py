"""What the architectures on a PyTorch network share: the thinc model, its shim and its inputs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_absa.features.aspect_pair import AspectPairFeaturizer
from spacy_absa.features.inputs import Featurizer
from spacy_absa.features.joint import JointFeaturizer
from spacy_absa.features.pieces import Floats, Rows
from spacy_absa.features.tag_pair import TagPairFeaturizer, TwoTowerFeaturizer
from spacy_absa.features.vectors import describe_vectors
from spacy_absa.features.words import WordFeaturizer
from spacy_absa.runtime.checkpoint import Checkpoint, Kind, NetworkSpec
from spacy_absa.runtime.shim import NetworkShim

Backprop = Callable[[Sequence[Floats]], None]

_FEATURIZERS: dict[Kind, type[Featurizer]] = {
    Kind.JOINT: JointFeaturizer,
    Kind.TAG_PAIR: TagPairFeaturizer,
    Kind.TWO_TOWER: TwoTowerFeaturizer,
    Kind.ASPECT_PAIR: AspectPairFeaturizer,
    Kind.BILSTM: WordFeaturizer,
    Kind.SENTENCE: JointFeaturizer,  # it knows no tags, so their columns hold zeros
}
_featurizers: WeakKeyDictionary[Checkpoint, Featurizer] = WeakKeyDictionary()


def network_model(
    forward: Callable,
    initialize: Callable,
    settings: dict[str, Any],
    default: Callable[[], Checkpoint] | None = None,
) -> Model:
    """A model whose network comes from `initialize`, from disk or, failing both, from `default`."""
    shim = NetworkShim(settings, default)
    return Model(
        "absa_network", forward, init=initialize, shims=[shim], attrs={"dropout_rate": 0.0}
    )


def shim_of(model: Model) -> NetworkShim:
    (shim,) = model.shims
    assert isinstance(shim, NetworkShim)
    return shim


def featurizer_for(checkpoint: Checkpoint) -> Featurizer:
    if checkpoint not in _featurizers:
        spec = checkpoint.spec
        featurizer = _FEATURIZERS[spec.kind](
            checkpoint.tokenizer_json, spec.syntax_tags, spec.window
        )
        _featurizers[checkpoint] = featurizer
    return _featurizers[checkpoint]


def run_windows(
    model: Model, windows: Sequence[Rows], is_train: bool
) -> tuple[list[Floats], Backprop]:
    if is_train:
        return shim_of(model).begin_update(windows, model.attrs["dropout_rate"])
    return shim_of(model).predict(windows) if windows else [], lambda _: None


def run_summaries(
    model: Model, windows: Sequence[Rows], row: int, is_train: bool
) -> tuple[Floats, Callable[[Floats], None]]:
    """Polarity logits from the one `row` of each window's output that sums it up."""
    outputs, backprop_outputs = run_windows(model, windows, is_train)

    def backprop(d_logits: Floats) -> None:
        gradients = [np.zeros_like(output) for output in outputs]
        for gradient, d_row in zip(gradients, d_logits, strict=True):
            gradient[row] = d_row
        backprop_outputs(gradients)

    logits = np.array([output[row] for output in outputs], dtype=np.float32)
    return logits.reshape(-1, shim_of(model).origin.spec.n_polarities), backprop


def from_vectors(
    kind: Kind,
    vocab: Vocab,
    n_polarities: int = 0,
    weights: Mapping[str, Any] | None = None,
    **options: Any,
) -> Checkpoint:
    """A new network, apart from any given `weights`, that reads the pipeline's word vectors."""
    from spacy_absa.runtime.modules import new_checkpoint

    options |= {"vectors": describe_vectors(vocab), "width": vocab.vectors.shape[1]}
    spec = NetworkSpec(kind, n_polarities=n_polarities, options=options)
    return new_checkpoint(spec, "", weights or {})


def from_encoder(
    kind: Kind,
    *,
    encoder: str,
    window: int,
    encoder_rate_share: float,
    syntax_tags: Sequence[str] = (),
    n_polarities: int = 0,
    weights: Mapping[str, Any] | None = None,
    tune_words: bool = True,
    **options: Any,
) -> Checkpoint:
    """A pretrained encoder under layers that are new, apart from any given `weights`."""
    from spacy_absa.runtime.modules import new_checkpoint
    from spacy_absa.runtime.pretrained import load_pretrained

    pretrained = load_pretrained(encoder)
    spec = NetworkSpec(
        kind=kind,
        encoder=pretrained.config,
        window=pretrained.fit_window(window),
        encoder_rate_share=encoder_rate_share,
        syntax_tags=list(syntax_tags),
        n_polarities=n_polarities,
        options=options,
        tune_words=tune_words,
        has_opinion_heads=kind is Kind.JOINT,
    )
    weights = {**pretrained.model.state_dict(prefix="encoder."), **(weights or {})}
    return new_checkpoint(spec, pretrained.tokenizer_json, weights)
