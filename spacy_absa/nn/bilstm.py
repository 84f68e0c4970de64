"""The feature-based tagger: a BiLSTM on frozen encoder vectors and frozen tag vectors."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from spacy_absa.nn.encoders import encode, width_of

DEP_WIDTH = 12
POS_WIDTH = 6
_MOST_KEPT_BYTES = 2**30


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
        self._kept: dict[bytes, Tensor] = {}
        self._kept_bytes = 0

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        """From rows of (piece, type, starts a word, DEP, POS) to logits where words start."""
        is_word = inputs[..., 2].bool()
        read = self._recall_words if self.training else self._read_words
        sentences = pack_sequence(read(inputs, mask), enforce_sorted=False)
        logits = self.head(torch.cat(unpack_sequence(self.lstm(sentences)[0])))
        return logits.new_zeros(*is_word.shape, logits.shape[1]).index_put((is_word,), logits)

    def _read_words(self, inputs: Tensor, mask: Tensor | None) -> list[Tensor]:
        """For each window, the frozen vectors of its words."""
        layers = encode(self.encoder, inputs, mask, output_hidden_states=True).hidden_states
        tags = [self.dep_vectors[inputs[..., 3]], self.pos_vectors[inputs[..., 4]]]
        is_word = inputs[..., 2].bool()
        words = torch.cat([*layers[-self.last_layers :], *tags], dim=-1)[is_word]
        return list(words.split(is_word.sum(dim=1).tolist()))

    def _recall_words(self, inputs: Tensor, mask: Tensor | None) -> list[Tensor]:
        """The same, kept from one epoch to the next as far as there is room."""
        # Padding is zeros, so a window has one key in batches of any length.
        keys = [window.tobytes().rstrip(b"\0") for window in inputs.cpu().numpy()]
        if all(key in self._kept for key in keys):
            return [self._kept[key] for key in keys]
        words = self._read_words(inputs, mask)
        if self._kept_bytes < _MOST_KEPT_BYTES:
            self._kept.update(zip(keys, words, strict=True))
            self._kept_bytes += sum(vectors.nbytes for vectors in words)
        return words
