"""Choosing the probabilities above which categories are predicted."""

import numpy as np
from numpy.typing import NDArray

_CANDIDATES = np.arange(1, 200) / 200
# A category with fewer held-out sentences keeps the common threshold.
_MIN_SENTENCES = 20


def choose_thresholds(
    probabilities: NDArray, is_gold: NDArray, *, n_gold: int, per_category: bool
) -> list[float]:
    """For the best micro-F1. `n_gold` also counts the gold categories that have no column."""
    passes = [probabilities > candidate for candidate in _CANDIDATES]
    found = np.array([passed.sum(axis=0) for passed in passes])
    right = np.array([(passed & is_gold).sum(axis=0) for passed in passes])
    columns = np.arange(is_gold.shape[1])
    chosen = np.full(len(columns), _best(right.sum(axis=1) / (found.sum(axis=1) + n_gold)))
    for column in columns[is_gold.sum(axis=0) >= _MIN_SENTENCES] if per_category else ():
        others = (np.delete(chosen, column), np.delete(columns, column))
        all_found = found[others].sum() + found[:, column]
        chosen[column] = _best((right[others].sum() + right[:, column]) / (all_found + n_gold))
    return _CANDIDATES[chosen].tolist()


def _best(scores: NDArray) -> int:
    """Of equally good candidates, the middle one."""
    tied = np.flatnonzero(scores == scores.max())
    return int(tied[len(tied) // 2])
