"""Where an encoder expects its special tokens, learnt from its tokenizer."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from tokenizers import Encoding

from spacy_absa.features.pieces import Ints


class Layout:
    """The frame around one segment or two, such as `[CLS] first [SEP] second [SEP]`."""

    def __init__(self, probe: Encoding) -> None:
        """`probe` is any one or two segments, encoded with special tokens."""
        # Runs of special tokens as (None, ids, types), and segments as (index, [], [type]).
        self._runs: list[tuple[int | None, list[int], list[int]]] = []
        positions = zip(probe.sequence_ids, probe.ids, probe.type_ids, strict=True)
        for segment, run in groupby(positions, key=lambda position: position[0]):
            _, ids, types = map(list, zip(*run, strict=True))
            self._runs.append((None, ids, types) if segment is None else (segment, [], types[:1]))
        self.n_special = sum(len(ids) for _, ids, _ in self._runs)
        # BERT's kin sum the input up in a first special token. XLNet and GPT-2 do so at the end.
        self.summary_row = 0 if self._runs[0][0] is None else -1

    def fill(self, *segments: Sequence[int], columns: int = 2) -> tuple[Ints, int]:
        """Rows of (piece id, token type, zeros...), and the row where the last segment starts."""
        ids: list[int] = []
        types: list[int] = []
        for segment, special_ids, run_types in self._runs:
            if segment is None:
                ids += special_ids
                types += run_types
            else:
                last_start = len(ids)
                ids += segments[segment]
                types += run_types * len(segments[segment])
        rows = np.zeros((len(ids), columns), dtype=np.int64)
        rows[:, 0], rows[:, 1] = ids, types
        return rows, last_start
