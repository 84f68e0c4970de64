"""Running a network in PyTorch: for float checkpoints and for training."""

import os
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from thinc.util import get_torch_default_device
from torch import Tensor, nn

from spacy_absa.features.pieces import Floats, Rows
from spacy_absa.runtime.precision import fast_prediction

_MAX_GROUP_PIECES = 4096
# About the work that one more pass costs in overheads.
_MAX_GROUP_PADDING = 64
# A GPU minds padding much less than a further pass, and so do some networks.
_LARGE_GROUP_SCALE = 4
_IMPORTING_PROCESS = os.getpid()


class TorchRunner:
    def __init__(self, module: nn.Module) -> None:
        self.device = get_torch_default_device()
        self.module = module.to(self.device)

    def predict(self, windows: Sequence[Rows]) -> list[Floats]:
        self.module.eval()
        with fast_prediction(self.device):
            return per_window(self.forward(windows), windows)

    def forward(self, windows: Sequence[Rows]) -> Tensor:
        """The outputs for all rows in turn, computed in groups of windows of similar length."""
        if os.getpid() != _IMPORTING_PROCESS:
            torch.set_num_threads(1)  # after a fork, waiting for the parent's threads would hang
        outputs: dict[int, Tensor] = {}
        minds_padding = self.device.type == "cpu" and getattr(self.module, "minds_padding", True)
        scale = 1 if minds_padding else _LARGE_GROUP_SCALE
        for group in length_groups([len(window) for window in windows], scale):
            inputs, present = pad([windows[i] for i in group], self.device)
            rows = self.module(inputs, present.long())[present]
            lengths = [len(windows[i]) for i in group]
            outputs.update(zip(group, rows.float().split(lengths), strict=True))
        return torch.cat([outputs[i] for i in range(len(windows))] or [torch.zeros(0)])


def per_window(outputs: Tensor, windows: Sequence[Rows]) -> list[Floats]:
    """In one copy, because each copy from a GPU waits for it."""
    return [rows.numpy() for rows in outputs.detach().cpu().split(list(map(len, windows)))]


def pad(windows: Sequence[Rows], device: torch.device) -> tuple[Tensor, Tensor]:
    """The windows as one batch, padded on the right, and which of its rows are present."""
    lengths = np.array([len(window) for window in windows])
    present = np.arange(lengths.max()) < lengths[:, None]
    inputs = np.zeros((*present.shape, windows[0].shape[1]), dtype=windows[0].dtype)
    inputs[present] = np.concatenate(windows)
    return torch.from_numpy(inputs).to(device), torch.from_numpy(present).to(device)


def length_groups(lengths: Sequence[int], scale: int = 1) -> Iterator[list[int]]:
    """Indices, in groups that need little padding."""
    group: list[int] = []
    pieces = 0
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = len(group) * lengths[i]
        if padded - pieces > scale**2 * _MAX_GROUP_PADDING or padded > scale * _MAX_GROUP_PIECES:
            yield group
            group, pieces = [], 0
        group.append(i)
        pieces += lengths[i]
    if group:
        yield group
