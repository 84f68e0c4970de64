"""Cutting sentences into windows that fit an encoder, so that nothing is truncated."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple


class Window(NamedTuple):
    """The encoder reads pieces `start:end`; its outputs count for `keep_start:keep_end`."""

    start: int
    end: int
    keep_start: int
    keep_end: int

    def kept_rows(self, lead: int) -> slice:
        """The output rows that count, when `lead` special tokens come before the pieces."""
        shift = lead - self.start
        return slice(self.keep_start + shift, self.keep_end + shift)


def cut_windows(sentence_bounds: Sequence[int], size: int) -> Iterator[Window]:
    """One window a sentence, or overlapping ones for a sentence longer than `size`.

    Each piece is kept exactly once, with a quarter of a window or the sentence's end on each side.
    """
    margin = size // 4
    for first, last in pairwise(sentence_bounds):
        kept = first
        while kept < last:
            start = max(first, min(kept - margin, last - size))
            end = min(start + size, last)
            keep_end = last if end == last else end - margin
            yield Window(start, end, kept, keep_end)
            kept = keep_end
