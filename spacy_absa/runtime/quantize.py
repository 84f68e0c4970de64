"""From a float checkpoint to an int8 one, for the fast path."""

import logging
import warnings
from typing import Any

import onnx_ir
import onnx_ir.passes.common as passes
import torch
from torch import Tensor, nn
from transformers import AttentionInterface

from spacy_absa.nn.int8 import Int8Embedding, Int8Linear
from spacy_absa.runtime.checkpoint import (
    INT8_GRAPH_FILE,
    SPEC_FILE,
    TOKENIZER_FILE,
    Checkpoint,
    Kind,
    checkpoint_from_files,
)
from spacy_absa.runtime.modules import load_module
from spacy_absa.runtime.window_loop import over_windows

_OPSET = 21
_FUSED_ATTENTION = "spacy_absa_fused"
_ATTENTION_OPERATOR = "MultiHeadAttention"
# The encoders in which every piece attends to every other, with no mask or bias.
_PLAIN_ATTENTION = ("bert", "roberta", "xlm-roberta", "camembert", "distilbert", "electra")
_INPUT_COLUMNS = {
    Kind.JOINT: 3,
    Kind.SENTENCE: 3,
    Kind.TAG_PAIR: 2,
    Kind.ASPECT_PAIR: 2,
    Kind.TWO_TOWER: 6,
}


def can_quantize(checkpoint: Checkpoint) -> bool:
    return checkpoint.spec.kind in _INPUT_COLUMNS and not checkpoint.is_int8


def quantize(checkpoint: Checkpoint) -> Checkpoint:
    """Export a graph for one unpadded window. Its constants keep their PyTorch names."""
    module = load_module(checkpoint).requires_grad_(False)
    AttentionInterface.register(_FUSED_ATTENTION, _fused_attention)
    for name, encoder in module.named_children():
        if name.endswith("encoder"):
            _quantize_encoder(encoder)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it warns that torchvision is missing
    with warnings.catch_warnings(action="ignore"):  # about the exporter's own insides
        program = torch.onnx.export(
            module.eval(),
            (torch.ones((1, 5, _INPUT_COLUMNS[checkpoint.spec.kind]), dtype=torch.int64),),
            dynamic_shapes=({1: torch.export.Dim("length", max=checkpoint.spec.window)},),
            opset_version=_OPSET,
            optimize=False,  # it would fold weights into nameless constants; ONNX Runtime optimises
            verbose=False,
        )
    assert program is not None
    _bypass_reshaping(program.model)
    passes.ClearMetadataAndDocStringPass()(program.model)  # stack traces, with local paths
    files = {
        SPEC_FILE: checkpoint.spec.to_bytes(),
        TOKENIZER_FILE: checkpoint.files[TOKENIZER_FILE],
    }
    graph = over_windows(program.model_proto.SerializeToString())
    return checkpoint_from_files({**files, INT8_GRAPH_FILE: graph})


def _quantize_encoder(encoder: Any) -> None:
    is_plain = encoder.config.model_type in _PLAIN_ATTENTION
    encoder.set_attn_implementation(_FUSED_ATTENTION if is_plain else "eager")
    encoder.set_input_embeddings(Int8Embedding(encoder.get_input_embeddings()))
    for name, layer in list(encoder.named_modules()):
        if isinstance(layer, nn.Linear):
            encoder.set_submodule(name, Int8Linear(layer))


def _fused_attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: None, **options: Any
) -> tuple[Tensor, None]:
    """Attention as one ONNX Runtime operator. The inputs are (batch, heads, length, width)."""
    flat = [tensor.transpose(1, 2).flatten(2) for tensor in (query, key, value)]
    output = torch.onnx.ops.symbolic(
        f"com.microsoft::{_ATTENTION_OPERATOR}",
        flat,
        {"num_heads": query.shape[1], "scale": float(options["scaling"])},
        dtype=query.dtype,
        shape=flat[0].shape,
        version=1,
    )
    return output, None


def _bypass_reshaping(model: onnx_ir.Model) -> None:
    """Encoders split their attention's inputs into heads, which `_fused_attention` only undoes."""
    for node in model.graph:
        if node.op_type == _ATTENTION_OPERATOR:
            for i, value in enumerate(node.inputs):
                source: Any = value
                while source.producer().op_type in ("Reshape", "Transpose"):
                    source = source.producer().inputs[0]
                node.replace_input_with(i, source)
    passes.RemoveUnusedNodesPass()(model)
