"""Wang and Liu's two networks, which read static word vectors."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_WINDOWS = (3, 4, 5)
_MAPS = 100
_MAX_NORM = 3.0


class MeanVectorNetwork(nn.Module):
    """Category logits for each row: a sentence's mean vector, or one word's."""

    def __init__(self, *, width: int, hidden_width: int, n_outputs: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, hidden_width)
        self.dropout = nn.Dropout()
        self.head = nn.Linear(hidden_width, n_outputs)

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        return self.head(self.dropout(self.hidden(inputs).tanh()))


class SentenceCnn(nn.Module):
    """Kim's CNN. It also carries the frozen network, if any, whose outputs re-scale its inputs."""

    def __init__(self, *, width: int, n_outputs: int, categories: nn.Module | None) -> None:
        super().__init__()
        self.categories = categories and categories.requires_grad_(False)
        self.filters = nn.ModuleList(nn.Linear(size * width, _MAPS) for size in _WINDOWS)
        self.dropout = nn.Dropout()
        self.head = nn.Linear(len(_WINDOWS) * _MAPS, n_outputs)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        """The sentence's logits, at every position."""
        pooled = []
        for size, filters in zip(_WINDOWS, self.filters, strict=True):
            # Padded at both ends, so that even one word fills a window.
            windows = functional.pad(inputs, (0, 0, size - 1, size - 1)).unfold(1, size, 1)
            has_word = functional.pad(mask, (size - 1, 0), value=1)
            pooled.append((filters(windows.mT.flatten(2)).relu() * has_word[..., None]).amax(dim=1))
        weight = self.head.weight.renorm(2, 0, _MAX_NORM)
        logits = functional.linear(self.dropout(torch.cat(pooled, dim=1)), weight, self.head.bias)
        return logits[:, None].expand(-1, inputs.shape[1], -1)
