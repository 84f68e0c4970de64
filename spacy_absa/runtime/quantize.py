"""From a float checkpoint to an int8 one, for the fast path."""

from typing import Any

import onnx_ir.passes.common as passes
import torch
from torch import Tensor, nn
from transformers import AttentionInterface

from spacy_absa.errors import AbsaError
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
from spacy_absa.runtime.onnx_runner import INPUT_NAME

_OPSET = 21
_FUSED_ATTENTION = "spacy_absa_fused"


def quantize(checkpoint: Checkpoint) -> Checkpoint:
    """Export a graph for one unpadded window. Its constants keep their PyTorch names."""
    if checkpoint.spec.kind is not Kind.JOINT:
        raise AbsaError(f"Only the joint model can be quantised, not {checkpoint.spec.kind}.")
    module = load_module(checkpoint).requires_grad_(False)
    encoder: Any = module.encoder
    AttentionInterface.register(_FUSED_ATTENTION, _fused_attention)
    encoder.set_attn_implementation(_FUSED_ATTENTION)
    encoder.set_input_embeddings(Int8Embedding(encoder.get_input_embeddings()))
    for name, layer in list(encoder.named_modules()):
        if isinstance(layer, nn.Linear):
            encoder.set_submodule(name, Int8Linear(layer))

    program = torch.onnx.export(
        module.eval(),
        (torch.ones((1, 5, 3), dtype=torch.int64),),
        input_names=[INPUT_NAME],
        dynamic_shapes=({1: torch.export.Dim("length", max=checkpoint.spec.window)},),
        opset_version=_OPSET,
        optimize=False,  # it would fold weights into nameless constants; ONNX Runtime optimises
        verbose=False,
    )
    assert program is not None
    passes.ClearMetadataAndDocStringPass()(program.model)  # stack traces, with local paths
    files = {name: checkpoint.files[name] for name in (SPEC_FILE, TOKENIZER_FILE)}
    return checkpoint_from_files(
        {**files, INT8_GRAPH_FILE: program.model_proto.SerializeToString()}
    )


def _fused_attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: None, **options: Any
) -> tuple[Tensor, None]:
    """Attention as one ONNX Runtime operator. The inputs are (batch, heads, length, width)."""
    flat = [tensor.transpose(1, 2).flatten(2) for tensor in (query, key, value)]
    output = torch.onnx.ops.symbolic(
        "com.microsoft::MultiHeadAttention",
        flat,
        {"num_heads": query.shape[1], "scale": float(options["scaling"])},
        dtype=query.dtype,
        shape=flat[0].shape,
        version=1,
    )
    return output, None
