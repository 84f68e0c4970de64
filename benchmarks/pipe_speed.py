"""How close `spacy_absa.load().pipe` comes to the bare ONNX session, on the same texts and cores.

The bare session is the shipped graph, with the product's own threading, on ready-made inputs.
"""

import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Annotated

import typer
from spacy.language import Language

import spacy_absa
from spacy_absa.architectures.networks import featurizer_for
from spacy_absa.data.corpora import read_corpus
from spacy_absa.data.reviews import open_reviews
from spacy_absa.runtime.checkpoint import read_bundle
from spacy_absa.runtime.shim import runner_for

SAMPLE = Path(__file__).parent.parent / "assets" / "reviews.csv"


def read_texts(path: Path) -> list[str]:
    if path.suffix == ".xml":
        return [labelled.text for labelled in read_corpus(path)]
    return [review["text"] for review in open_reviews(path)]


def seconds(work: Callable[[Language], object]) -> float:
    nlp = spacy_absa.load()  # a new one, whose tokenizer has not cached the texts
    nlp("Warm up.")
    start = time.perf_counter()
    work(nlp)
    return time.perf_counter() - start


def main(file: Annotated[Path, typer.Argument()] = SAMPLE, rounds: int = 5) -> None:
    """Time FILE: reviews as `spacy-absa analyze` reads them, or a SemEval XML file."""
    texts = read_texts(file)
    nlp, bundle = spacy_absa.load(), read_bundle()
    windows = [w.array for doc in nlp.pipe(texts) for w in featurizer_for(bundle)(doc).windows]
    print(
        f"{len(texts):,} texts, {len(windows):,} sentences, "
        f"{sum(map(len, windows)) / len(windows):.1f} word pieces a sentence"
    )

    interfaces: dict[str, Callable[[Language], object]] = {
        "bare session": lambda _: runner_for(bundle).predict(windows),
        "nlp.pipe": lambda nlp: deque(nlp.pipe(texts), maxlen=0),
        "nlp.pipe and to_dict": lambda nlp: list(map(spacy_absa.to_dict, nlp.pipe(texts))),
        "nlp(text)": lambda nlp: deque(map(nlp, texts), maxlen=0),
    }
    timings: dict[str, list[float]] = {name: [] for name in interfaces}
    for _ in range(rounds):
        for name, work in interfaces.items():
            timings[name].append(seconds(work))

    print("| interface | sentences a second (range) | share of bare session |\n|---|---|---|")
    for name, taken in timings.items():
        low, middle, high = (len(windows) / t for t in (max(taken), median(taken), min(taken)))
        share = median(timings["bare session"]) / median(taken)
        print(f"| {name} | {middle:,.0f} ({low:,.0f} to {high:,.0f}) | {share:.0%} |")


if __name__ == "__main__":
    typer.run(main)
