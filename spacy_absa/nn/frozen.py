"""A frozen encoder's vectors, kept from one epoch to the next as far as there is room."""

from collections.abc import Callable, Sequence

from torch import Tensor

_MOST_KEPT_BYTES = 2**30


class FrozenVectors:
    def __init__(self) -> None:
        self._kept: dict[bytes, Tensor] = {}
        self._kept_bytes = 0

    def recall(
        self, inputs: Tensor, mask: Tensor, read: Callable[[], Sequence[Tensor]]
    ) -> Sequence[Tensor]:
        """The vectors for each window of a padded batch. If any is new, `read` gives them all."""
        windows = zip(inputs.cpu().numpy(), mask.sum(dim=1).tolist(), strict=True)
        keys = [rows[:length].tobytes() for rows, length in windows]
        if all(key in self._kept for key in keys):
            return [self._kept[key] for key in keys]
        vectors = read()
        if self._kept_bytes < _MOST_KEPT_BYTES:
            self._kept.update(zip(keys, vectors, strict=True))
            self._kept_bytes += sum(own.nbytes for own in vectors)
        return vectors
