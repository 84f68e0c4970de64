"""Between checkpoints and PyTorch modules. Slow to import, so the int8 path never does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import safetensors.torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from spacy_absa.features.bio import N_TAGS
from spacy_absa.features.opinion_heads import IMPLICIT_LABELS, LINK_WIDTH
from spacy_absa.nn.bilstm import BiLstmNetwork
from spacy_absa.nn.dense import DenseNetwork
from spacy_absa.nn.encoders import width_of
from spacy_absa.nn.joint import JointNetwork
from spacy_absa.nn.opinion_heads import OpinionHeads
from spacy_absa.nn.static_vectors import MeanVectorNetwork, SentenceCnn
from spacy_absa.nn.two_tower import TwoTowerNetwork
from spacy_absa.runtime.checkpoint import (
    FLOAT_WEIGHTS_FILE,
    SPEC_FILE,
    TOKENIZER_FILE,
    Checkpoint,
    Kind,
    NetworkSpec,
    checkpoint_from_files,
)
from spacy_absa.runtime.int8_weights import read_int8_weights


def new_checkpoint(
    spec: NetworkSpec, tokenizer_json: str, weights: Mapping[str, Tensor]
) -> Checkpoint:
    """A network that takes those of `weights` that fit it, and is random elsewhere."""
    module = build_module(spec)
    shapes = {name: tensor.shape for name, tensor in module.state_dict().items()}
    fitting = {name: w for name, w in weights.items() if shapes.get(name) == w.shape}
    module.load_state_dict(fitting, strict=False)
    return save_module(module, spec, tokenizer_json)


def with_new_polarity_head(checkpoint: Checkpoint, n_polarities: int) -> Checkpoint:
    spec = replace(checkpoint.spec, n_polarities=n_polarities)
    return new_checkpoint(spec, checkpoint.tokenizer_json, read_weights(checkpoint))


def with_shared_tower(tagger: Checkpoint, polarity: Checkpoint) -> Checkpoint | None:
    """One network for both pipes, if the first of two towers is still the tagger's encoder."""
    if (tagger.spec.kind, polarity.spec.kind) != (Kind.TAG_PAIR, Kind.TWO_TOWER):
        return None
    own, weights = read_weights(tagger), read_weights(polarity)
    shared = (name for name in own if name.startswith("encoder."))
    if not all(name in weights and own[name].equal(weights[name]) for name in shared):
        return None
    weights |= {f"term_head.{part}": own[f"head.{part}"] for part in ("weight", "bias")}
    spec = replace(polarity.spec, options=polarity.spec.options | {"tags_terms": True})
    return new_checkpoint(spec, polarity.tokenizer_json, weights)


def load_module(checkpoint: Checkpoint) -> nn.Module:
    """The checkpoint as a float module on the CPU. Int8 weights are scaled back."""
    module, weights = build_module(checkpoint.spec), read_weights(checkpoint)
    module.load_state_dict({name: weights[name] for name in module.state_dict()})
    return module.eval()


def save_module(module: nn.Module, spec: NetworkSpec, tokenizer_json: str) -> Checkpoint:
    weights = {name: tensor.cpu().contiguous() for name, tensor in module.state_dict().items()}
    files = {
        SPEC_FILE: spec.to_bytes(),
        TOKENIZER_FILE: tokenizer_json.encode(),
        FLOAT_WEIGHTS_FILE: safetensors.torch.save(weights),
    }
    return checkpoint_from_files({name: data for name, data in files.items() if data})


def read_weights(checkpoint: Checkpoint) -> dict[str, Tensor]:
    if checkpoint.is_int8:
        return read_int8_weights(checkpoint.int8_graph)
    return safetensors.torch.load(checkpoint.files[FLOAT_WEIGHTS_FILE])


def build_module(spec: NetworkSpec) -> nn.Module:
    options = spec.options
    if spec.kind is Kind.MEAN_VECTOR:
        return _mean_vector_network(options)
    if spec.kind is Kind.TREE_CNN:
        categories = options["categorizer"] and _mean_vector_network(options["categorizer"])
        return SentenceCnn(
            width=options["width"], n_outputs=spec.n_polarities, categories=categories
        )
    encoder, n_syntax_tags = _encoder(spec.encoder), len(spec.syntax_tags)
    encoder.get_input_embeddings().requires_grad_(spec.tune_words)
    match spec.kind:
        case Kind.SENTENCE:
            return DenseNetwork(encoder, n_outputs=len(options["categories"]))
        case Kind.JOINT:
            return JointNetwork(
                encoder,
                n_syntax_tags=n_syntax_tags,
                n_term_tags=N_TAGS,
                n_polarities=spec.n_polarities,
                tag_dropout=options["tag_dropout"],
                opinion_heads=_opinion_heads(encoder) if spec.has_opinion_heads else None,
            )
        case Kind.TAG_PAIR:
            return DenseNetwork(encoder, n_outputs=N_TAGS)
        case Kind.ASPECT_PAIR:
            return DenseNetwork(encoder, n_outputs=spec.n_polarities)
        case Kind.TWO_TOWER:
            second, tune_both = _encoder(options["sentence_encoder"]), options["tune_both"]
            sizes = {"n_outputs": spec.n_polarities, "n_term_tags": N_TAGS * spec.serves_both_pipes}
            return TwoTowerNetwork(encoder, second, tune_both=tune_both, **sizes)
        case Kind.BILSTM:
            return BiLstmNetwork(encoder, n_syntax_tags=n_syntax_tags, n_outputs=N_TAGS, **options)


def _opinion_heads(encoder: nn.Module) -> nn.Module:
    sizes = {"n_tags": N_TAGS, "n_implicit": len(IMPLICIT_LABELS), "link_width": LINK_WIDTH}
    return OpinionHeads(width_of(encoder), **sizes)


def _mean_vector_network(options: dict[str, Any]) -> nn.Module:
    sizes = {name: options[name] for name in ("width", "hidden_width")}
    return MeanVectorNetwork(**sizes, n_outputs=len(options["categories"]))


def _encoder(config: dict[str, Any]) -> Any:
    encoder = AutoModel.from_config(AutoConfig.for_model(**config), dtype="float32")
    if hasattr(encoder, "pooler"):
        encoder.pooler = None  # its output is never used
    return encoder
