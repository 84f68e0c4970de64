"""The joint network's heads for opinion words and implicit aspects."""

import torch
from torch import Tensor, nn

# The logit with which each head starts for finding nothing, so an untrained one stays silent.
_NOTHING = 2.0
_LONGEST_PERIOD = 1000.0


class OpinionHeads(nn.Module):
    """For each piece: opinion tags, implicit labels, a key for implicit aspects, a query, a key.

    Queries and keys are rotated by their position, so that their product can depend on distance.
    """

    def __init__(self, width: int, *, n_tags: int, n_implicit: int, link_width: int) -> None:
        super().__init__()
        self.logits = nn.Linear(width, n_tags + n_implicit + 1)
        self.links = nn.Linear(width, 2 * link_width)
        self.scale = link_width**-0.25
        rates = _LONGEST_PERIOD ** -torch.linspace(0, 1, link_width // 2)
        self.rates = nn.Buffer(rates, persistent=False)
        with torch.no_grad():
            for silent in (self.logits.weight, self.logits.bias):
                silent.zero_()
            self.links.weight[link_width:] = self.links.bias[link_width:] = 0
            self.logits.bias[[0, n_tags]] = _NOTHING

    def forward(self, hidden: Tensor) -> Tensor:
        angles = torch.arange(hidden.shape[1], device=hidden.device)[:, None, None] * self.rates
        cos, sin = angles.cos() * self.scale, angles.sin() * self.scale
        x, y = self.links(hidden).unflatten(-1, (2, -1)).chunk(2, dim=-1)
        rotated = torch.cat([x * cos - y * sin, x * sin + y * cos], dim=-1).flatten(2)
        return torch.cat([self.logits(hidden), rotated], dim=-1)
