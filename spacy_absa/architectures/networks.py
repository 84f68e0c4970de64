"""What the architectures on a PyTorch network share: the thinc model, its shim and its inputs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from thinc.api import Model

from spacy_absa.features.aspect_pair import AspectPairFeaturizer
from spacy_absa.features.inputs import Featurizer
from spacy_absa.features.joint import JointFeaturizer
from spacy_absa.features.pieces import Floats, Ints
from spacy_absa.features.tag_pair import TagPairFeaturizer, TwoTowerFeaturizer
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


def run_windows(model: Model, windows: list[Ints], is_train: bool) -> tuple[list[Floats], Backprop]:
    if is_train:
        return shim_of(model).begin_update(windows, model.attrs["dropout_rate"])
    return shim_of(model).predict(windows) if windows else [], lambda _: None


def from_encoder(
    kind: Kind,
    *,
    encoder: str,
    window: int,
    encoder_rate_share: float,
    syntax_tags: Sequence[str] = (),
    n_polarities: int = 0,
    weights: Mapping[str, Any] | None = None,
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
    )
    weights = {**pretrained.model.state_dict(prefix="encoder."), **(weights or {})}
    return new_checkpoint(spec, pretrained.tokenizer_json, weights)
