"""Reading an int8 graph's weights back into PyTorch, so that they are stored only once."""

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from spacy_absa.nn.int8 import dequantize_state


def read_int8_weights(graph: bytes) -> dict[str, Tensor]:
    """The graph's named constants, with each int8 matrix scaled back to floats."""
    constants = onnx.load_from_string(graph).graph.initializer
    return dequantize_state({c.name: torch.tensor(numpy_helper.to_array(c)) for c in constants})
