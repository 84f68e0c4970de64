"""The Neurosyntactic polarity classifier."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from spacy_absa.nn.encoders import encode, width_of
from spacy_absa.nn.frozen import FrozenVectors


class TwoTowerNetwork(nn.Module):
    """One dense layer on the sum of an aspect's vectors (tower one) and a sentence's (tower two).

    The layer is linear, so it is applied to each vector before they are added up. Neither tower
    then needs to know the aspect, and each runs once a sentence.
    """

    def __init__(
        self,
        encoder: nn.Module,
        sentence_encoder: nn.Module,
        *,
        n_outputs: int,
        tune_both: bool,
        n_term_tags: int = 0,
    ) -> None:
        super().__init__()
        self.encoder = encoder.requires_grad_(tune_both)
        self.sentence_encoder = sentence_encoder
        self.dropout = nn.Dropout()
        self.head = nn.Linear(width_of(encoder), n_outputs)
        # At a fine-tuning rate, random weights would stay, as noise on the frozen tower's sum.
        nn.init.zeros_(self.head.weight)
        # A frozen tower one is the tagger's encoder, so with this head it can be the tagger too.
        self.term_head = nn.Linear(width_of(encoder), n_term_tags) if n_term_tags else None
        self._frozen = None if tune_both else FrozenVectors()

    @property
    def minds_padding(self) -> bool:
        """Most of it falls in tower one, which need not run again while it is frozen."""
        return not (self.training and self._frozen)

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        """At each position: any tags, that piece's share of the logits, the sentence's share."""
        pieces = self._tower_one(inputs, mask)
        length: Any = inputs[..., 4].sum(dim=1).max().item()
        if torch.compiler.is_exporting():  # it cannot see the data
            torch._check(length > 1)
            torch._check(length <= inputs.shape[1])
        alone = inputs[:, :length, 2:]
        own_mask = None if mask is None else alone[..., 2]
        hidden = encode(self.sentence_encoder, alone, own_mask).last_hidden_state
        sentence = (hidden * alone[..., 3:]).sum(dim=1, keepdim=True)
        own = functional.linear(self.dropout(pieces), self.head.weight)
        tags = [self.term_head(pieces)] if self.term_head else []
        return torch.cat([*tags, own, self.head(self.dropout(sentence)).expand_as(own)], dim=-1)

    def _tower_one(self, inputs: Tensor, mask: Tensor | None) -> Tensor:
        if mask is None or self._frozen is None or not self.training:
            return encode(self.encoder, inputs, mask).last_hidden_state

        def read() -> Sequence[Tensor]:
            pieces = encode(self.encoder, inputs, mask).last_hidden_state
            return pieces[mask.bool()].split(mask.sum(dim=1).tolist())

        return pad_sequence(list(self._frozen.recall(inputs, mask, read)), batch_first=True)
