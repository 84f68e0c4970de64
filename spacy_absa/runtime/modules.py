"""Between checkpoints and PyTorch modules. Slow to import, so the int8 path never does."""

from dataclasses import replace

import safetensors.torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from spacy_absa.errors import AbsaError
from spacy_absa.features.bio import N_TAGS
from spacy_absa.nn.joint import JointNetwork
from spacy_absa.runtime.checkpoint import (
    FLOAT_WEIGHTS_FILE,
    INT8_GRAPH_FILE,
    SPEC_FILE,
    TOKENIZER_FILE,
    Checkpoint,
    NetworkSpec,
    checkpoint_from_files,
)
from spacy_absa.runtime.int8_weights import read_int8_weights


def pretrained_checkpoint(
    encoder_name: str, *, syntax_tags: list[str], n_polarities: int, window: int, tag_dropout: float
) -> Checkpoint:
    """A pretrained encoder, from the Hugging Face hub or a folder, under untrained heads."""
    try:
        encoder = AutoModel.from_pretrained(encoder_name, dtype="float32")
        tokenizer = AutoTokenizer.from_pretrained(encoder_name).backend_tokenizer
    except OSError as error:
        raise AbsaError(
            f"Cannot load the encoder {encoder_name!r}. Check its name and the connection to "
            "huggingface.co, or give the path of a folder that holds it."
        ) from error
    config = encoder.config.to_diff_dict()
    spec = NetworkSpec(config, syntax_tags, n_polarities, window, tag_dropout)
    return save_module(_with_heads(encoder, spec), spec, tokenizer.to_str().encode())


def load_module(checkpoint: Checkpoint) -> JointNetwork:
    """The checkpoint as a float module on the CPU. Int8 weights are scaled back."""
    config = AutoConfig.for_model(**checkpoint.spec.encoder)
    module = _with_heads(AutoModel.from_config(config, dtype="float32"), checkpoint.spec)
    weights = _weights(checkpoint)
    module.load_state_dict({name: weights[name] for name in module.state_dict()})
    return module.eval()


def save_module(module: nn.Module, spec: NetworkSpec, tokenizer_json: bytes) -> Checkpoint:
    weights = {name: tensor.cpu().contiguous() for name, tensor in module.state_dict().items()}
    return checkpoint_from_files(
        {
            SPEC_FILE: spec.to_bytes(),
            TOKENIZER_FILE: tokenizer_json,
            FLOAT_WEIGHTS_FILE: safetensors.torch.save(weights),
        }
    )


def with_new_polarity_head(checkpoint: Checkpoint, n_polarities: int) -> Checkpoint:
    module = load_module(checkpoint)
    module.polarity_head = nn.Linear(module.polarity_head.in_features, n_polarities)
    spec = replace(checkpoint.spec, n_polarities=n_polarities)
    return save_module(module, spec, checkpoint.files[TOKENIZER_FILE])


def _weights(checkpoint: Checkpoint) -> dict[str, Tensor]:
    if checkpoint.is_int8:
        return read_int8_weights(checkpoint.files[INT8_GRAPH_FILE])
    return safetensors.torch.load(checkpoint.files[FLOAT_WEIGHTS_FILE])


def _with_heads(encoder: nn.Module, spec: NetworkSpec) -> JointNetwork:
    if hasattr(encoder, "pooler"):
        encoder.pooler = None  # type: ignore[assignment]  # its output is never used
    return JointNetwork(
        encoder,
        width=encoder.config.hidden_size,  # type: ignore[union-attr, arg-type]
        n_syntax_tags=len(spec.syntax_tags),
        n_term_tags=N_TAGS,
        n_polarities=spec.n_polarities,
        tag_dropout=spec.tag_dropout,
    )
