"""Training a config's pipes one after the other, each by `spacy train`."""

import math
from dataclasses import dataclass
from pathlib import Path

import spacy
from project_data import ROOT, converted, find_corpus, load_parser
from spacy.cli.train import train as spacy_train
from spacy.language import Language
from spacy.util import load_config
from thinc.api import Config

from spacy_absa import annotations
from spacy_absa.data.examples import tagged_corpus
from spacy_absa.errors import AbsaError

TAGGER, POLARITY = "absa_aspect_tagger", "absa_polarity"
_CONFIGS = ROOT / "configs"
_WARMUP_SHARE = 0.1
_MOST_EVALUATIONS = 4


@dataclass(frozen=True)
class Run:
    """The project's variables. Zero and "default" leave the choice to the config and the corpus."""

    config: str
    corpus: str
    encoder: str = "default"
    epochs: int = 0
    max_steps: int = 0
    seed: int = 0
    gpu_id: int = -1


def load_recipe(name: str) -> Config:
    """A config that has [stages], which is laid over base.cfg."""
    recipes = {path.stem: load_config(path) for path in sorted(_CONFIGS.glob("*.cfg"))}
    names = [stem for stem, recipe in recipes.items() if "stages" in recipe]
    if name not in names:
        raise AbsaError(f"there is no config {name!r}. Choose one of: {', '.join(names)}.")
    return recipes[name]


def train_pipe(run: Run, pipe: str, output: Path, tagger: Path | None = None) -> Path:
    """Train one pipe, after a trained `tagger` if given. Returns the best pipeline's folder."""
    recipe, corpus = load_recipe(run.config), find_corpus(run.corpus)
    stage = {**recipe["stages"][pipe], **corpus.stages.get(pipe, {})}
    components = {TAGGER: {"source": str(tagger)}} if tagger else {}
    config = load_config(_CONFIGS / "base.cfg")
    config["components"] = {**components, pipe: recipe["components"][pipe]}
    config["nlp"]["pipeline"] = [*components, pipe]
    config["training"]["frozen_components"] = list(components)
    if tagger:
        config["training"]["score_weights"] = dict.fromkeys(["term_f", "term_p", "term_r"])
    config["paths"] |= {split: str(converted(run.corpus, split)) for split in ("train", "dev")}
    config["system"] |= {"seed": run.seed, "gpu_allocator": "pytorch" if run.gpu_id >= 0 else None}
    config["vars"] |= {
        **_schedule(run, pipe, stage),
        "encoder": corpus.encoder if run.encoder == "default" else run.encoder,
        "mixed_precision": run.gpu_id >= 0,
        "only_with_polarity": pipe == POLARITY,
        "rate": stage["rate"],
        "weight_decay": stage["weight_decay"],
    }
    if not stage.get("warmup", True):
        config["training"]["optimizer"]["learn_rate"] = stage["rate"]
    output.mkdir(parents=True, exist_ok=True)
    config.to_disk(output / "config.cfg")
    spacy_train(output / "config.cfg", output, use_gpu=run.gpu_id)
    return output / "model-best"


def assemble(trained: Path) -> Language:
    """The parser's own pipeline, so that tags are as in training, and then the trained pipes."""
    nlp, source = load_parser(), spacy.load(trained)
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    return nlp


def _schedule(run: Run, pipe: str, stage: dict[str, float]) -> dict[str, int]:
    """A polarity batch is counted in aspects, so it holds fewer sentences."""
    read = tagged_corpus(converted(run.corpus, "train"), only_with_polarity=pipe == POLARITY)
    docs = [example.reference for example in read(spacy.blank("en"))]
    n_aspects = sum(len(annotations.get_gold_with_polarity(doc)) for doc in docs)
    texts_per_item = len(docs) / n_aspects if pipe == POLARITY else 1
    batch_size = max(1, round(stage["batch_size"] * texts_per_item))
    epochs = run.epochs or int(stage["epochs"])
    steps = run.max_steps or epochs * math.ceil(len(docs) / batch_size)
    # A divisor of the steps, so that the last one is evaluated.
    n_evaluations = max(n for n in range(1, _MOST_EVALUATIONS + 1) if steps % n == 0)
    return {
        "batch_size": batch_size,
        "steps": steps,
        "warmup_steps": round(_WARMUP_SHARE * steps),
        "eval_frequency": steps // (n_evaluations if run.max_steps else epochs),
    }
