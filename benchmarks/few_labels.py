"""End-to-end F1 after `spacy-absa train` on samples of a file of labels, beside SetFit."""

import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Annotated

import spacy
import typer
from peers import setfit

import spacy_absa
from spacy_absa.data.corpora import fingerprint, without_overlaps
from spacy_absa.data.labels.formats import read_labels
from spacy_absa.data.labels.polarities import Polarities
from spacy_absa.mentions import LabelledText, Mention
from spacy_absa.scoring import score_end_to_end
from spacy_absa.tuning.evaluating import score


def ours(sample: list[LabelledText], test: list[LabelledText]) -> tuple[float, float]:
    """The score, and the seconds that the whole command took."""
    with TemporaryDirectory() as scratch:
        rows = ({"text": t.text, "aspects": [m._asdict() for m in t.mentions]} for t in sample)
        Path(scratch, "labels.jsonl").write_text("\n".join(map(json.dumps, rows)))
        command = [sys.executable, "-m", "spacy_absa", "train", "labels.jsonl", "-o", "model"]
        start = time.perf_counter()
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        seconds = time.perf_counter() - start
        return score(spacy.load(Path(scratch, "model")), test)["end_to_end_f"], seconds


def theirs(
    python: Path, steps: int, sample: list[LabelledText], test: list[LabelledText]
) -> tuple[float, float]:
    start = time.perf_counter()
    with setfit(python, sample, steps) as peer:
        seconds = time.perf_counter() - start
        found = peer.predict([text.text for text in test])
    placed = [_placed(text, own) for text, own in zip(test, found, strict=True)]
    return 100 * (
        score_end_to_end([t.mentions for t in test], placed)["end_to_end_f"] or 0
    ), seconds


def _placed(labelled: LabelledText, found: list[dict[str, str]]) -> list[Mention]:
    """SetFit gives no offsets, so each span is taken for a gold one with its text, if any."""
    gold, placed = list(labelled.mentions), []
    for i, own in enumerate(found):
        match = next((m for m in gold if labelled.text[m.start : m.end] == own["span"]), None)
        gold = [mention for mention in gold if mention != match]
        placed.append(Mention(*(match.offsets if match else (-1, i)), own["polarity"]))
    return placed


def main(
    train: Path,
    test: Path,
    sizes: Annotated[str, typer.Option(help="Numbers of sentences.")] = "50,200,1000",
    samples: int = 3,
    setfit_python: Annotated[Path | None, typer.Option(help="Measure SetFit in its place.")] = None,
    setfit_steps: Annotated[int, typer.Option(help="Contrastive steps for each stage.")] = 150,
) -> None:
    gold = read_labels(test, Polarities(), allow_overlaps=True).texts
    usable = read_labels(train, Polarities()).texts
    pool = without_overlaps(usable, {fingerprint(text.text) for text in gold})
    print(
        f"Bundled: {score(spacy_absa.load(), gold)['end_to_end_f']:.1f}; {len(pool)} to draw from"
    )
    for size in map(int, sizes.split(",")):
        drawn = [Random(seed).sample(pool, min(size, len(pool))) for seed in range(samples)]
        runs = [
            theirs(setfit_python, setfit_steps, own, gold) if setfit_python else ours(own, gold)
            for own in drawn
        ]
        scores, seconds = zip(*runs, strict=True)
        each = ", ".join(f"{value:.1f}" for value in scores)
        print(f"{len(drawn[0])}: F1 {mean(scores):.1f} ({each}), {mean(seconds):.0f} s", flush=True)


if __name__ == "__main__":
    typer.run(main)
