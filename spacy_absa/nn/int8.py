"""Int8 stand-ins for PyTorch layers. They exist to be exported: ONNX Runtime does the sums."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

_INT8_MAX = 127


def quantize_rows(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Symmetric int8 values, and one scale for each row."""
    scale = weight.detach().abs().amax(dim=1).clamp(min=1e-12) / _INT8_MAX
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        rows, scale = quantize_rows(layer.weight)
        self.int8_columns = nn.Buffer(rows.T.contiguous())
        self.int8_scale = nn.Buffer(scale)
        self.bias = layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (inputs, self.int8_columns, self.int8_scale, None, self.bias),
            dtype=inputs.dtype,
            shape=(*inputs.shape[:-1], len(self.int8_scale)),
            version=1,
        )


class Int8Embedding(nn.Module):
    def __init__(self, layer: nn.Embedding) -> None:
        super().__init__()
        rows, scale = quantize_rows(layer.weight)
        self.int8_rows = nn.Buffer(rows)
        self.int8_scale = nn.Buffer(scale)

    def forward(self, ids: Tensor) -> Tensor:
        return self.int8_rows[ids].float() * self.int8_scale[ids].unsqueeze(-1)


def dequantize_state(state: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """From the tensors of a network with stand-ins to those of the original network."""
    floats = {}
    for name, tensor in state.items():
        layer, _, kind = name.rpartition(".")
        if kind in ("int8_rows", "int8_columns"):
            rows = tensor if kind == "int8_rows" else tensor.T
            floats[f"{layer}.weight"] = rows.float() * state[f"{layer}.int8_scale"][:, None]
        elif kind != "int8_scale":
            floats[name] = tensor
    return floats
