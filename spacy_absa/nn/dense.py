"""An encoder under one dense layer: the Neurosyntactic tagger, and the BERT polarity baseline."""

from torch import Tensor, nn

from spacy_absa.nn.encoders import encode, width_of


class DenseNetwork(nn.Module):
    def __init__(self, encoder: nn.Module, *, n_outputs: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout()
        self.head = nn.Linear(width_of(encoder), n_outputs)

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        """From (batch, length, [piece, type]) to logits at every position."""
        return self.head(self.dropout(encode(self.encoder, inputs, mask).last_hidden_state))
