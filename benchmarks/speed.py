"""This product beside SetFit, the bare ONNX session and the machine's int8 rate, on the same texts.

The bare session is the shipped graph, with the product's own threading, on ready-made inputs.
"""

import resource
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import spacy
import torch
import typer
from measuring import SAMPLE, Case, in_turns, ratios, read_texts, spread
from peers import setfit
from spacy.language import Language

import spacy_absa
from spacy_absa.architectures.networks import featurizer_for
from spacy_absa.data.corpora import read_corpus
from spacy_absa.pipe_names import POLARITY, TAGGER
from spacy_absa.runtime.checkpoint import read_bundle
from spacy_absa.runtime.shim import runner_for

_SHORT = "The soup was great but the waiter was rude."
_STARTS = {
    "blank": "import spacy; spacy.blank('en')",
    "first result": f"import spacy_absa; spacy_absa.load()({_SHORT!r})._.aspects",
}


def english(with_pipes: bool) -> Language:
    nlp = spacy.load("en_core_web_sm")
    for name in (TAGGER, POLARITY) if with_pipes else ():
        nlp.add_pipe(name)
    return nlp


def on_new(load: Callable[[], Language], work: Callable[[Language], Any]) -> Case:
    """Each round has a new pipeline, whose tokenizer has not cached the texts."""

    def case() -> Callable[[], object]:
        nlp = load()
        nlp(_SHORT)
        return lambda: deque(work(nlp), maxlen=0)

    return case


def ceiling(n_rows: int) -> Case:
    """As many int8 multiplications as the encoder's linear layers make, in large matrices."""
    config = read_bundle().spec.encoder
    width, n_layers = config["hidden_size"], config["num_hidden_layers"]
    per_row = n_layers * width * (4 * width + 2 * config["intermediate_size"])
    left, right = torch.ones(2, 2048, 2048, dtype=torch.int8)
    repeats = max(1, round(n_rows * per_row / 2048**3))
    return lambda: lambda: deque((torch._int_mm(left, right) for _ in range(repeats)), maxlen=0)


def main(
    file: Annotated[Path, typer.Argument(help="Reviews, or SemEval XML.")] = SAMPLE,
    setfit_python: Annotated[Path | None, typer.Option(help="A Python with setfit[absa].")] = None,
    fit_on: Path = SAMPLE.parent / "sample" / "train.jsonl",
    rounds: int = 5,
) -> None:
    texts, ours, bundle = read_texts(file), spacy_absa.load, read_bundle()
    docs, runner = list(ours().pipe(texts)), runner_for(bundle)
    windows = [window.array for doc in docs for window in featurizer_for(bundle)(doc).windows]
    n_rows, n_aspects = sum(map(len, windows)), sum(len(doc._.aspects) for doc in docs)
    print(f"{len(texts):,} texts, {len(windows):,} sentences, {n_rows:,} word pieces")
    print(f"{n_aspects:,} aspects; peak memory {resource.getrusage(0).ru_maxrss / 1024:,.0f} MB")
    del docs
    cases: dict[str, Case] = {
        "int8 ceiling": ceiling(n_rows),
        "bare session": lambda: lambda: runner.predict(windows),
        "nlp.pipe": on_new(ours, lambda nlp: nlp.pipe(texts)),
        "and doc._.aspects": on_new(ours, lambda nlp: (d._.aspects for d in nlp.pipe(texts))),
        "and to_dict": on_new(ours, lambda nlp: map(spacy_absa.to_dict, nlp.pipe(texts))),
        "n_process=2": on_new(ours, lambda nlp: nlp.pipe(texts, n_process=2, batch_size=64)),
        "nlp(text)": on_new(ours, lambda nlp: map(nlp, texts)),
        "en_core_web_sm": on_new(lambda: english(False), lambda nlp: nlp.pipe(texts)),
        "with both pipes": on_new(lambda: english(True), lambda nlp: nlp.pipe(texts)),
    }
    with (
        setfit(setfit_python, read_corpus(fit_on)[:500]) if setfit_python else nullcontext() as peer
    ):
        if peer:
            cases["SetFit"] = lambda: lambda: peer.predict(texts)
        timings = in_turns(cases, rounds)
    print("| | sentences a second | share of the bare session |\n|---|---|---|")
    for name, seconds in timings.items():
        rates, shares = [len(windows) / s for s in seconds], ratios(timings, "bare session", name)
        print(f"| {name} | {spread(rates)} | {spread(shares, '.0%')} |")
    print("nlp.pipe over the ceiling:", spread(ratios(timings, "int8 ceiling", "nlp.pipe"), ".0%"))
    added = [ratio - 1 for ratio in ratios(timings, "with both pipes", "en_core_web_sm")]
    print("The pipes add to en_core_web_sm:", spread(added, ".0%"))
    if peer:
        print("nlp.pipe over SetFit:", spread(ratios(timings, "SetFit", "nlp.pipe"), ".1f"))
        found, peak = sum(map(len, peer.last["found"])), peer.last["peak"] / 2**20
        print(f"SetFit: {found:,} aspects; peak memory {peak:,.0f} MB")
    _latencies(rounds)


def _latencies(rounds: int) -> None:
    bundle, nlp = read_bundle(), spacy_absa.load()
    window, runner = featurizer_for(bundle)(nlp(_SHORT)).windows[0].array, runner_for(bundle)
    calls: dict[str, Case] = {
        "bare": lambda: lambda: runner.predict([window]),
        "nlp": lambda: lambda: nlp(_SHORT),
    }
    timings = {name: sorted(own)[100:101] for name, own in in_turns(calls, 201).items()}
    (ratio,) = ratios(timings, "nlp", "bare")
    print(f"One short sentence: {timings['nlp'][0] * 1000:.1f} ms, {ratio:.2f} times the bare call")

    def process(code: str) -> Case:
        return lambda: lambda: subprocess.run([sys.executable, "-c", code], check=True)

    timings = in_turns({name: process(code) for name, code in _STARTS.items()}, rounds)
    seconds, ratio_spread = timings["first result"], ratios(timings, "first result", "blank")
    print(
        f"Cold start: {spread(seconds, '.1f')} s, {spread(ratio_spread, '.2f')} times spacy.blank"
    )


if __name__ == "__main__":
    typer.run(main)
