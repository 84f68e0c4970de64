"""Tripathi's Neurosyntactic tagger and two-tower polarity classifier."""

from dataclasses import replace

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from spacy_absa.architectures.contracts import PolarityModel, SpanInput, TaggerModel
from spacy_absa.architectures.networks import from_encoder, network_model, shim_of
from spacy_absa.architectures.piece_pass import span_forward, tagger_forward
from spacy_absa.errors import AbsaError
from spacy_absa.features.pieces import Floats
from spacy_absa.runtime.checkpoint import Kind


@registry.architectures("spacy_absa.NeurosyntacticTagger.v1")
def build_neurosyntactic_tagger(
    *, encoder: str, window: int = 512, encoder_rate_share: float = 0.1
) -> TaggerModel:
    """Reads `[CLS] tags [SEP] sentence [SEP]`, with the pipeline's own DEP and POS tags."""
    settings = {"encoder": encoder, "window": window, "encoder_rate_share": encoder_rate_share}
    return network_model(tagger_forward, _initialize_tagger, settings)


@registry.architectures("spacy_absa.TwoTowerPolarity.v1")
def build_two_tower_polarity(
    *, encoder: str, tune_both: bool = False, encoder_rate_share: float = 0.1
) -> PolarityModel:
    """Tower one starts as a copy of the encoder of the Neurosyntactic tagger before this pipe,
    and stays frozen unless `tune_both`. Tower two starts as `encoder`."""
    settings = {
        "encoder": encoder,
        "tune_both": tune_both,
        "encoder_rate_share": encoder_rate_share,
    }
    return network_model(span_forward, _initialize_polarity, settings)


def _initialize_tagger(model: Model, X: list[Doc], Y: None = None) -> None:
    shim = shim_of(model)
    shim.reset(from_encoder(Kind.TAG_PAIR, **shim.cfg))


def _initialize_polarity(model: Model, X: SpanInput, Y: Floats) -> None:
    from spacy_absa.runtime.modules import new_checkpoint, read_weights
    from spacy_absa.runtime.pretrained import load_pretrained

    shim = shim_of(model)
    tagger = shim.partner.checkpoint if shim.partner else None
    if tagger is None or tagger.spec.kind is not Kind.TAG_PAIR:
        raise AbsaError(
            "The two-tower model takes its first tower from the tagger. Add absa_aspect_tagger "
            "with the architecture spacy_absa.NeurosyntacticTagger.v1 before it."
        )
    second = load_pretrained(shim.cfg["encoder"])
    if not second.matches(tagger.spec.encoder, tagger.tokenizer_json):
        raise AbsaError(
            f"The towers must have one vocabulary and one width, but {shim.cfg['encoder']!r} "
            "differs from the tagger's encoder. Give both pipes the same `encoder`."
        )
    spec = replace(
        tagger.spec,
        kind=Kind.TWO_TOWER,
        n_polarities=Y.shape[1],
        encoder_rate_share=shim.cfg["encoder_rate_share"],
        options={"sentence_encoder": second.config, "tune_both": shim.cfg["tune_both"]},
    )
    weights = {name: w for name, w in read_weights(tagger).items() if name.startswith("encoder.")}
    weights |= second.model.state_dict(prefix="sentence_encoder.")
    shim.reset(new_checkpoint(spec, tagger.tokenizer_json, weights))
