import numpy as np
import pytest

from spacy_absa.calibration import calibrate, calibration_error, fit_calibration, fit_temperature


def test_calibration_error():
    assert calibration_error([0.95] * 4 + [0.5] * 4, [True] * 3 + [False] + [True, False] * 2) == (
        pytest.approx(0.1)
    )


def test_overconfidence_is_corrected():
    probabilities, is_right = [0.99] * 10 + [0.9] * 10, [True] * 9 + [False] * 5 + [True] * 6
    calibration = fit_calibration(probabilities, is_right)
    assert [calibrate(p, calibration) for p in (0.99, 0.9)] == pytest.approx([0.9, 0.6], abs=0.02)
    logits = np.log([[81, 1]] * 10)
    assert fit_temperature(logits, np.array([0] * 9 + [1])) == pytest.approx(2, abs=0.05)
