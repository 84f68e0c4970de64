"""The feature-based tagger: a BiLSTM on frozen encoder vectors and frozen tag vectors."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from spacy_absa.nn.encoders import encode, width_of

DEP_WIDTH = 12
POS_WIDTH = 6


class BiLstmNetwork(nn.Module):
    def __init__(
        self, encoder: nn.Module, *, n_syntax_tags: int, n_outputs: int, last_layers: int
    ) -> None:
        super().__init__()
        self.encoder = encoder.requires_grad_(False)
        self.last_layers = last_layers
        self.dep_vectors = nn.Buffer(torch.zeros(n_syntax_tags + 1, DEP_WIDTH))
        self.pos_vectors = nn.Buffer(torch.zeros(n_syntax_tags + 1, POS_WIDTH))
        width = width_of(encoder) + DEP_WIDTH + POS_WIDTH
        n_inputs = width + (last_layers - 1) * width_of(encoder)
        self.lstm = nn.LSTM(n_inputs, width, num_layers=2, bidirectional=True)
        self.head = nn.Linear(2 * width, n_outputs)

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        """From rows of (piece, type, starts a word, DEP, POS) to logits where words start."""
        layers = encode(self.encoder, inputs, mask, output_hidden_states=True).hidden_states
        tags = [self.dep_vectors[inputs[..., 3]], self.pos_vectors[inputs[..., 4]]]
        is_word = inputs[..., 2].bool()
        words = torch.cat([*layers[-self.last_layers :], *tags], dim=-1)[is_word]
        sentences = pack_sequence(words.split(is_word.sum(dim=1).tolist()), enforce_sorted=False)
        logits = self.head(torch.cat(unpack_sequence(self.lstm(sentences)[0])))
        return logits.new_zeros(*is_word.shape, logits.shape[1]).index_put((is_word,), logits)
