"""The joint network: one encoder pass feeds every head, at every piece."""

import torch
from torch import Tensor, nn

from spacy_absa.nn.encoders import width_of


class JointNetwork(nn.Module):
    """A Hugging Face encoder whose piece embeddings have DEP and POS embeddings added.

    In training, a share `tag_dropout` of the sentences lose their tags, so the same weights
    serve pipelines with and without a parser.
    """

    def __init__(
        self,
        encoder: nn.Module,
        *,
        n_syntax_tags: int,
        n_term_tags: int,
        n_polarities: int,
        tag_dropout: float,
        opinion_heads: nn.Module | None,
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.tag_dropout = tag_dropout
        self.syntax = nn.Embedding(n_syntax_tags + 1, self.words.embedding_dim, padding_idx=0)
        nn.init.zeros_(self.syntax.weight)
        self.dropout = nn.Dropout()
        self.term_head = nn.Linear(width_of(encoder), n_term_tags)
        self.polarity_head = nn.Linear(width_of(encoder), n_polarities)
        self.opinion_heads = opinion_heads

    @property
    def words(self) -> nn.Embedding:
        return self.encoder.get_input_embeddings()  # type: ignore[operator]

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        """From (batch, length, [piece, DEP, POS]) to (batch, length, the heads' outputs)."""
        tags = inputs[..., 1:]
        if self.training:
            tags = tags * (torch.rand(len(tags), 1, 1, device=tags.device) >= self.tag_dropout)
        embeddings = self.words(inputs[..., 0]) + self.syntax(tags).sum(dim=2)
        hidden = self.encoder(inputs_embeds=embeddings, attention_mask=mask).last_hidden_state
        hidden = self.dropout(hidden)
        heads = [self.term_head, self.polarity_head, self.opinion_heads]
        return torch.cat([head(hidden) for head in heads if head is not None], dim=-1)
