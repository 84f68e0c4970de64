"""Making probabilities mean what they say, and measuring whether they do."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_EPSILON = 1e-6
_BINS = 10
_TEMPERATURES = np.geomspace(0.5, 4, 61)
_SLOPES = np.arange(0.1, 1.5, 0.02)
_OFFSETS = np.arange(-2, 2, 0.04)


def calibrate(probability: float, calibration: Sequence[float] | None) -> float:
    """Platt scaling: a slope and an offset on the log-odds."""
    if calibration is None:
        return probability
    slope, offset = calibration
    log_odds = math.log((probability + _EPSILON) / (1 - probability + _EPSILON))
    return 1 / (1 + math.exp(-slope * log_odds - offset))


def fit_calibration(probabilities: Sequence[float], is_right: Sequence[bool]) -> list[float]:
    """The slope and offset that give the lowest loss."""
    p, signs = np.array(probabilities), np.where(is_right, 1, -1)
    log_odds = np.log((p + _EPSILON) / (1 - p + _EPSILON))
    _, slope, offset = min(
        (np.logaddexp(0, -signs * (slope * log_odds + offset)).sum(), slope, offset)
        for slope in _SLOPES
        for offset in _OFFSETS
    )
    return [round(float(slope), 2), round(float(offset), 2)]


def fit_temperature(logits: NDArray, gold_columns: NDArray) -> float:
    """The divisor of the logits that gives the lowest loss."""
    margins = logits - logits[np.arange(len(logits)), gold_columns, None]
    return float(min(_TEMPERATURES, key=lambda t: np.logaddexp.reduce(margins / t, axis=1).sum()))


def calibration_error(probabilities: Sequence[float], is_right: Sequence[bool]) -> float | None:
    """The expected calibration error, over ten bins of equal width."""
    if not probabilities:
        return None
    p = np.array(probabilities)
    bins = np.minimum((p * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, p - np.array(is_right))).sum() / len(p))
