"""The feature-based tagger: a BiLSTM on frozen encoder vectors and frozen tag vectors."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from spacy_absa.nn.encoders import encode, width_of
from spacy_absa.nn.frozen import FrozenVectors

DEP_WIDTH = 12
POS_WIDTH = 6


class BiLstmNetwork(nn.Module):
    minds_padding = False  # an LSTM skips it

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
        self.dropout = nn.Dropout()
        self._frozen = FrozenVectors()

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        """From rows of (piece, type, starts a word, DEP, POS) to logits where words start."""
        is_word = inputs[..., 2].bool()
        read = partial(self._read_words, inputs, mask, is_word)
        words = self._frozen.recall(inputs, mask, read) if self.training else read()
        sentences = pack_sequence(list(map(self.dropout, words)), enforce_sorted=False)
        logits = self.head(self.dropout(torch.cat(unpack_sequence(self.lstm(sentences)[0]))))
        return logits.new_zeros(*is_word.shape, logits.shape[1]).index_put((is_word,), logits)

    def _read_words(self, inputs: Tensor, mask: Tensor, is_word: Tensor) -> Sequence[Tensor]:
        """For each window, the frozen vectors of its words."""
        layers = encode(self.encoder, inputs, mask, output_hidden_states=True).hidden_states
        tags = [self.dep_vectors[inputs[..., 3]], self.pos_vectors[inputs[..., 4]]]
        words = torch.cat([*layers[-self.last_layers :], *tags], dim=-1)[is_word]
        return words.split(is_word.sum(dim=1).tolist())
