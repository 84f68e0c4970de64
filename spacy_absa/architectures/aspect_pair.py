"""The BERT polarity baseline: one encoder pass for each aspect."""

from collections.abc import Callable

from spacy.util import registry
from thinc.api import Model

from spacy_absa.architectures.contracts import PolarityModel, SpanInput
from spacy_absa.architectures.networks import (
    featurizer_for,
    from_encoder,
    network_model,
    run_summaries,
    shim_of,
)
from spacy_absa.features.aspect_pair import AspectPairFeaturizer
from spacy_absa.features.pieces import Floats
from spacy_absa.runtime.checkpoint import Kind


@registry.architectures("spacy_absa.AspectPairPolarity.v1")
def build_aspect_pair_polarity(
    *, encoder: str, window: int = 512, encoder_rate_share: float = 0.1
) -> PolarityModel:
    """Reads `[CLS] aspect [SEP] sentence [SEP]` and classifies from `[CLS]`."""
    settings = {"encoder": encoder, "window": window, "encoder_rate_share": encoder_rate_share}
    return network_model(_forward, _initialize, settings)


def _initialize(model: Model, X: SpanInput, Y: Floats) -> None:
    shim = shim_of(model)
    shim.reset(from_encoder(Kind.ASPECT_PAIR, n_polarities=Y.shape[1], **shim.cfg))


def _forward(
    model: Model, inputs: SpanInput, is_train: bool
) -> tuple[Floats, Callable[[Floats], None]]:
    origin = shim_of(model).origin
    featurizer = featurizer_for(origin)
    assert isinstance(featurizer, AspectPairFeaturizer)
    pairs = [pair for doc, aspects in inputs if aspects for pair in featurizer.pairs(doc, aspects)]
    return run_summaries(model, pairs, featurizer.pair.summary_row, is_train)
