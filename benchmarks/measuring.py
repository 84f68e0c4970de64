"""Timing several ways of doing a job, in turns."""

import gc
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

from spacy_absa.data.labels.semeval import read_semeval
from spacy_absa.data.reviews import open_reviews

SAMPLE = Path(__file__).parent.parent / "assets" / "reviews.csv"
# Sets up, untimed, and returns the work to time.
Case = Callable[[], Callable[[], object]]


def read_texts(path: Path) -> list[str]:
    if path.suffix == ".xml":
        return [labelled.text for labelled in read_semeval(path)]
    return [review["text"] for review in open_reviews(path)]


def in_turns(cases: Mapping[str, Case], rounds: int) -> dict[str, list[float]]:
    """Each case's seconds in each round."""
    timings: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(rounds):
        for name, case in cases.items():
            work = case()
            gc.collect()  # what setting up left behind
            start = time.perf_counter()
            work()
            timings[name].append(time.perf_counter() - start)
    return timings


def spread(values: list[float], style: str = ",.0f") -> str:
    return f"{median(values):{style}} ({min(values):{style}} to {max(values):{style}})"


def ratios(timings: Mapping[str, list[float]], top: str, bottom: str) -> list[float]:
    """Round by round, so that a slow spell of the machine cancels out."""
    return [a / b for a, b in zip(timings[top], timings[bottom], strict=True)]
