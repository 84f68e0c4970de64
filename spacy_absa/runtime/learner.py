"""A network in training, under spaCy's loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from thinc.api import Optimizer
from torch import Tensor, nn

from spacy_absa.features.pieces import Floats, Rows
from spacy_absa.runtime.checkpoint import Checkpoint
from spacy_absa.runtime.modules import load_module, save_module
from spacy_absa.runtime.precision import fast_training
from spacy_absa.runtime.torch_runner import TorchRunner, per_window


@dataclass
class _Pass:
    """A forward pass whose backward pass waits, so that several pipes can share both."""

    windows: Sequence[Rows]
    outputs: Tensor
    gradients: list[Floats]

    def is_on(self, windows: Sequence[Rows]) -> bool:
        return len(windows) == len(self.windows) and all(map(np.array_equal, windows, self.windows))

    def add_gradients(self, gradients: Sequence[Floats]) -> None:
        for total, gradient in zip(self.gradients, gradients, strict=True):
            total += gradient


class Learner(TorchRunner):
    """Trains with PyTorch's AdamW, which takes its settings from thinc's optimizer at each step.

    Unlike thinc's, it spares biases from decay and clips the gradient as a whole.
    """

    def __init__(self, origin: Checkpoint) -> None:
        super().__init__(load_module(origin))
        self.origin = origin
        self.steps = 0
        groups = _parameter_groups(self.module, origin.spec.encoder_rate_share)
        self._optimizer = torch.optim.AdamW(groups, fused=True)
        self._waiting: _Pass | None = None
        self._snapshot: Checkpoint | None = origin

    def begin_update(
        self, windows: Sequence[Rows], dropout: float
    ) -> tuple[list[Floats], Callable[[Sequence[Floats]], None]]:
        if self._waiting is None or not self._waiting.is_on(windows):
            self._backward()
            _set_training_mode(self.module, dropout)
            with fast_training(self.device):
                outputs = self.forward(windows)
            zeros = per_window(torch.zeros(outputs.shape), windows)
            self._waiting = _Pass(windows, outputs, zeros)
        return per_window(self._waiting.outputs, windows), self._waiting.add_gradients

    def step(self, settings: Optimizer) -> None:
        self._backward()
        if all(parameter.grad is None for parameter in self.module.parameters()):
            return
        if settings.grad_clip:
            nn.utils.clip_grad_norm_(self.module.parameters(), settings.grad_clip, foreach=True)
        for group in self._optimizer.param_groups:
            group["lr"] = settings.learn_rate * group["rate_share"]
            group["weight_decay"] = settings.L2 if group["decays"] else 0.0
            group["betas"] = (settings.b1, settings.b2)
            group["eps"] = settings.eps
        self._optimizer.step()
        self._optimizer.zero_grad()
        self.steps += 1
        self._snapshot = None

    def snapshot(self) -> Checkpoint:
        """The weights as they are now."""
        if self._snapshot is None:
            origin = self.origin
            self._snapshot = save_module(self.module, origin.spec, origin.tokenizer_json)
        return self._snapshot

    def _backward(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting is not None and any(gradient.any() for gradient in waiting.gradients):
            gradient = torch.from_numpy(np.concatenate(waiting.gradients))
            waiting.outputs.backward(gradient.to(self.device))


def _set_training_mode(module: nn.Module, dropout: float) -> None:
    """Turn dropout on, at spaCy's rate, except in frozen parts."""
    module.train()
    for part in module.children():
        if (parameters := list(part.parameters())) and not any(p.requires_grad for p in parameters):
            part.eval()
    for layer in module.modules():
        if isinstance(layer, nn.Dropout):
            layer.p = dropout


def _parameter_groups(module: nn.Module, encoder_rate_share: float) -> list[dict[str, object]]:
    groups: dict[tuple[float, bool], list[Tensor]] = {}
    for name, parameter in module.named_parameters():
        if parameter.requires_grad:
            share = encoder_rate_share if name.split(".")[0].endswith("encoder") else 1.0
            groups.setdefault((share, parameter.ndim > 1), []).append(parameter)
    return [
        {"params": parameters, "rate_share": share, "decays": decays}
        for (share, decays), parameters in groups.items()
    ]
