"""Cutting sentences into windows that fit an encoder, so that nothing is truncated."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from spacy_absa.errors import AbsaError


class Window(NamedTuple):
    """The encoder reads pieces `start:end`; its outputs count for `keep_start:keep_end`."""

    start: int
    end: int
    keep_start: int
    keep_end: int

    @property
    def read(self) -> slice:
        return slice(self.start, self.end)

    @property
    def kept(self) -> slice:
        return slice(self.keep_start, self.keep_end)

    def kept_rows(self, first_row: int) -> slice:
        """The output rows that count, when the window's pieces begin at `first_row`."""
        shift = first_row - self.start
        return slice(self.keep_start + shift, self.keep_end + shift)


def cut_windows(
    sentence_bounds: Sequence[int], size: int, costs: Sequence[int] | None = None
) -> Iterator[Window]:
    """One window a sentence, or overlapping ones for a sentence that takes more than `size` rows.

    A piece takes one row, or as many as `costs` says. Each is kept exactly once, with about a
    quarter of a window, or the sentence's end, on either side.
    """
    row_of = range(sentence_bounds[-1] + 1) if costs is None else [0, *accumulate(costs)]
    margin = size // 4
    for first, last in pairwise(sentence_bounds):
        if row_of[last] - row_of[first] <= size:
            yield Window(first, last, first, last)
            continue
        kept = first
        while kept < last:
            start = max(first, bisect_left(row_of, min(row_of[kept] - margin, row_of[last] - size)))
            end = min(last, bisect_right(row_of, row_of[start] + size) - 1)
            if end <= kept:
                raise AbsaError(f"A window of {size} rows cannot hold a word. Raise `window`.")
            before_margin = bisect_right(row_of, row_of[end] - margin) - 1
            keep_end = last if end == last else max(kept + 1, before_margin)
            yield Window(start, end, kept, keep_end)
            kept = keep_end
