"""Reading an int8 graph's weights back into PyTorch, so that they are stored only once."""

import torch
from onnx import numpy_helper
from torch import Tensor

from spacy_absa.nn.int8 import dequantize_state
from spacy_absa.runtime.window_loop import window_constants


def read_int8_weights(graph: bytes) -> dict[str, Tensor]:
    """The graph's named constants, with each int8 matrix scaled back to floats."""
    constants = window_constants(graph)
    return dequantize_state({c.name: torch.tensor(numpy_helper.to_array(c)) for c in constants})
