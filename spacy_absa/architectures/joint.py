"""The joint model's registered builders: the bundled weights, or a new model on any encoder."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from spacy_absa.architectures.contracts import PolarityInput, PolarityModel, TaggerModel
from spacy_absa.architectures.joint_pass import polarity_forward, shim_of, tagger_forward
from spacy_absa.features.pieces import Floats
from spacy_absa.features.syntax import collect_tags
from spacy_absa.mentions import POLARITIES
from spacy_absa.runtime.checkpoint import Checkpoint, read_bundle
from spacy_absa.runtime.shim import NetworkShim


@registry.architectures("spacy_absa.BundledTagger.v1")
def build_bundled_tagger() -> TaggerModel:
    return _build(tagger_forward, _initialize_tagger, {})


@registry.architectures("spacy_absa.BundledPolarity.v1")
def build_bundled_polarity() -> PolarityModel:
    return _build(polarity_forward, _initialize_polarity, {})


@registry.architectures("spacy_absa.JointTagger.v1")
def build_joint_tagger(*, encoder: str, window: int = 128, tag_dropout: float = 0.5) -> TaggerModel:
    """
    encoder: a Hugging Face model's name or folder. Only `initialize` reads it.
    window: the most word pieces in one encoder pass.
    tag_dropout: the share of training sentences whose DEP and POS tags are hidden.
    """
    settings = {"encoder_name": encoder, "window": window, "tag_dropout": tag_dropout}
    return _build(tagger_forward, _initialize_tagger, settings)


@registry.architectures("spacy_absa.JointPolarity.v1")
def build_joint_polarity(
    *, encoder: str, window: int = 128, tag_dropout: float = 0.5
) -> PolarityModel:
    """Shares its network with an earlier `JointTagger` that has the same settings."""
    settings = {"encoder_name": encoder, "window": window, "tag_dropout": tag_dropout}
    return _build(polarity_forward, _initialize_polarity, settings)


def _build(forward: Callable, initialize: Callable, settings: dict[str, Any]) -> Model:
    """Without settings, the model is the bundle, which is read when it is first needed."""
    shim = NetworkShim(settings, default=None if settings else read_bundle)
    return Model("absa_joint", forward, init=initialize, shims=[shim], attrs={"dropout_rate": 0.0})


def _initialize_tagger(model: Model, X: list[Doc], Y: None = None) -> None:
    shim = shim_of(model)
    shim.reset(_starting_point(shim, X), is_new=True)


def _initialize_polarity(model: Model, X: PolarityInput, Y: Floats) -> None:
    shim = shim_of(model)
    partner = shim.partner
    if partner and partner.cfg == shim.cfg and partner.is_new:
        sharers, checkpoint = [partner, shim], partner.origin
    else:
        sharers, checkpoint = [shim], _starting_point(shim, [doc for doc, _ in X])
    if checkpoint.spec.n_polarities != Y.shape[1]:
        from spacy_absa.runtime.modules import with_new_polarity_head

        checkpoint = with_new_polarity_head(checkpoint, Y.shape[1])
    for sharer in sharers:
        sharer.reset(checkpoint, is_new=True)


def _starting_point(shim: NetworkShim, docs: list[Doc]) -> Checkpoint:
    if not shim.cfg:
        return read_bundle()
    from spacy_absa.runtime.modules import pretrained_checkpoint

    tags = collect_tags(docs)
    return pretrained_checkpoint(syntax_tags=tags, n_polarities=len(POLARITIES), **shim.cfg)
