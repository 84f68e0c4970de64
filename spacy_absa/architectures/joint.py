"""The joint model: the bundled weights, or a new model on any encoder."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from spacy_absa.architectures.contracts import PolarityModel, SpanInput, TaggerModel
from spacy_absa.architectures.networks import from_encoder, network_model, shim_of
from spacy_absa.architectures.piece_pass import opinion_forward, span_forward, tagger_forward
from spacy_absa.features.pieces import Floats
from spacy_absa.features.syntax import collect_tags
from spacy_absa.mentions import POLARITIES
from spacy_absa.runtime.checkpoint import Checkpoint, Kind, read_bundle
from spacy_absa.runtime.shim import NetworkShim


@registry.architectures("spacy_absa.BundledTagger.v1")
def build_bundled_tagger() -> TaggerModel:
    return network_model(tagger_forward, _initialize_tagger, {}, default=read_bundle)


@registry.architectures("spacy_absa.BundledPolarity.v1")
def build_bundled_polarity() -> PolarityModel:
    return _polarity_model({}, read_bundle)


@registry.architectures("spacy_absa.JointTagger.v1")
def build_joint_tagger(
    *,
    encoder: str,
    window: int = 128,
    encoder_rate_share: float = 0.1,
    tag_dropout: float = 0.5,
    tune_words: bool = True,
) -> TaggerModel:
    """`tag_dropout` is the share of training sentences whose DEP and POS tags are hidden."""
    settings = {"encoder": encoder, "window": window, "encoder_rate_share": encoder_rate_share}
    return network_model(
        tagger_forward,
        _initialize_tagger,
        settings | {"tag_dropout": tag_dropout, "tune_words": tune_words},
    )


@registry.architectures("spacy_absa.JointPolarity.v1")
def build_joint_polarity(
    *,
    encoder: str,
    window: int = 128,
    encoder_rate_share: float = 0.1,
    tag_dropout: float = 0.5,
    tune_words: bool = True,
) -> PolarityModel:
    """Shares its network with an earlier `JointTagger` that has the same settings."""
    settings = {"encoder": encoder, "window": window, "encoder_rate_share": encoder_rate_share}
    return _polarity_model(settings | {"tag_dropout": tag_dropout, "tune_words": tune_words})


def _polarity_model(
    settings: dict[str, Any], default: Callable[[], Checkpoint] | None = None
) -> PolarityModel:
    model = network_model(span_forward, _initialize_polarity, settings, default)
    model.attrs["opinion_forward"] = opinion_forward
    return model


def _initialize_tagger(model: Model, X: list[Doc], Y: None = None) -> None:
    shim = shim_of(model)
    shim.reset(_starting_point(shim, X), is_new=True)


def _initialize_polarity(model: Model, X: SpanInput, Y: Floats) -> None:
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
    if shim.default:
        return shim.default()
    tags = collect_tags(docs)
    return from_encoder(Kind.JOINT, syntax_tags=tags, n_polarities=len(POLARITIES), **shim.cfg)
