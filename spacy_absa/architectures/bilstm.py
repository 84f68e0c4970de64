"""Tripathi's feature-based tagger."""

import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from spacy_absa.architectures.contracts import TaggerModel
from spacy_absa.architectures.networks import from_encoder, network_model, shim_of
from spacy_absa.architectures.piece_pass import tagger_forward
from spacy_absa.errors import AbsaError
from spacy_absa.features.syntax import collect_tags
from spacy_absa.features.tag_vectors import train_tag_vectors
from spacy_absa.nn.bilstm import DEP_WIDTH, POS_WIDTH
from spacy_absa.runtime.checkpoint import Kind


@registry.architectures("spacy_absa.BiLstmTagger.v1")
def build_bilstm_tagger(*, encoder: str, window: int = 512, last_layers: int = 1) -> TaggerModel:
    """A BiLSTM on the frozen encoder's `last_layers` and word2vec vectors of DEP and POS."""
    settings = {"encoder": encoder, "window": window, "last_layers": last_layers}
    return network_model(tagger_forward, _initialize, settings)


def _initialize(model: Model, X: list[Doc], Y: None = None) -> None:
    docs = [
        doc for doc in X if doc.has_annotation("DEP") and doc.has_annotation("POS") and len(doc)
    ]
    if not docs:
        raise AbsaError(
            "The feature-based tagger learns vectors for DEP and POS tags, and the examples have "
            "none. Run them through a pipeline such as en_core_web_sm first."
        )
    tags = collect_tags(docs)
    deps = train_tag_vectors([[token.dep_ for token in doc] for doc in docs], tags, DEP_WIDTH)
    pos = train_tag_vectors([[token.pos_ for token in doc] for doc in docs], tags, POS_WIDTH)
    weights = {"dep_vectors": torch.from_numpy(deps), "pos_vectors": torch.from_numpy(pos)}
    shim = shim_of(model)
    shim.reset(
        from_encoder(
            Kind.BILSTM, encoder_rate_share=0, syntax_tags=tags, weights=weights, **shim.cfg
        )
    )
