"""Training a config's pipes one after the other, each by `spacy train`."""

import math
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spacy
from cross_validation import Choice, choose_epochs
from project_data import ROOT, VECTORS, converted, ensure_pipeline, find_corpus, load_parser
from spacy.cli.train import train as spacy_train
from spacy.language import Language
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.util import load_config
from thinc.api import Config

from spacy_absa import annotations
from spacy_absa.data.examples import tagged_corpus
from spacy_absa.errors import AbsaError
from spacy_absa.pipe_names import CATEGORIZER, POLARITY
from spacy_absa.tuning.configs import base_config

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
    vectors: str = VECTORS
    start: Path | None = None  # a trained pipeline, whose pipes are fine-tuned
    # Changes to the config, such as {"components.absa_categories.per_category": True}.
    overrides: Mapping[str, Any] = field(default_factory=dict)


def load_recipe(name: str, overrides: Mapping[str, Any] | None = None) -> Config:
    """A config of pipes and [stages], which is laid over the package's base config."""
    names = [path.stem for path in sorted(_CONFIGS.glob("*.cfg"))]
    if name not in names:
        raise AbsaError(f"there is no config {name!r}. Choose one of: {', '.join(names)}.")
    return load_config(_CONFIGS / f"{name}.cfg", dict(overrides or {}))


def train_pipe(run: Run, pipe: str, output: Path, earlier: Path | None = None) -> Path:
    """Train one stage, after the trained pipeline `earlier` if given. Returns its folder."""
    recipe, corpus = load_recipe(run.config, run.overrides), find_corpus(run.corpus)
    stage = {**recipe["stages"][pipe], **corpus.stages.get(pipe, {})}
    stage["epochs"] = run.epochs or stage["epochs"]
    is_cross_validated = "folds" in stage and not run.max_steps
    config = _config(run, recipe, pipe, stage, earlier)
    # Cross-validation needs no development set, so its texts are trained on too.
    config["paths"]["train"] = str(converted(run.corpus, "all" if is_cross_validated else "train"))
    examples = _examples(config["paths"]["train"], pipe, spacy.blank("en"))
    _require_labels(run, recipe, examples)
    config["vars"] |= _schedule(run, pipe, stage, examples)
    choice = Choice(stage["epochs"])
    if is_cross_validated:
        nlp = init_nlp(config, use_gpu=-1)
        examples = _examples(config["paths"]["train"], pipe, nlp)
        limits = {name: stage[name] for name in ("folds", "epochs")}
        choice = choose_epochs(_pipe(nlp, pipe), examples, config, **limits)
        print(f"Cross-validation chose {choice.epochs} epochs for {pipe}")
        epochs = choice.epochs
        if stage.get("anneals"):  # a falling rate averages half of the steady one
            epochs *= 2
            config["training"]["optimizer"] = base_config()["training"]["optimizer"]
        config["vars"] |= _schedule(run, pipe, stage | {"epochs": epochs}, examples)
        config["vars"]["eval_frequency"] = config["vars"]["steps"]

    output.mkdir(parents=True, exist_ok=True)
    config.to_disk(output / "config.cfg")
    spacy_train(output / "config.cfg", output, use_gpu=run.gpu_id)
    trained = output / "model-best"
    if is_cross_validated or stage.get("keep_last"):
        shutil.rmtree(trained)
        (output / "model-last").rename(trained)
    else:
        shutil.rmtree(output / "model-last")
    if pipe == CATEGORIZER:
        nlp = spacy.load(trained)
        held_out = examples if is_cross_validated else _examples(config["paths"]["dev"], pipe, nlp)
        _pipe(nlp, pipe).tune_thresholds(held_out, choice.logits)
        _pipe(nlp, pipe).to_disk(trained / pipe)
        print("Thresholds:", *sorted(set(_pipe(nlp, pipe).thresholds.values())))
    return trained


def assemble(trained: Path) -> Language:
    """The parser's own pipeline, so that tags are as in training, and then the trained pipes."""
    nlp, source = load_parser(), spacy.load(trained)
    nlp.vocab.vectors = source.vocab.vectors
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    return nlp


def _pipe(nlp: Language, name: str) -> Any:
    return nlp.get_pipe(name)


def _config(
    run: Run, recipe: Config, pipe: str, stage: dict[str, Any], earlier: Path | None
) -> Config:
    names = load_config(earlier / "config.cfg")["nlp"]["pipeline"] if earlier else []
    config = base_config()
    config["components"] = {name: {"source": str(earlier)} for name in names}
    trained = [pipe, *stage.get("together_with", ())]
    for name in trained:
        source = run.start and {"source": str(run.start)}
        config["components"][name] = source or recipe["components"][name]
    config["nlp"]["pipeline"] = [*names, *trained]
    config["training"]["frozen_components"] = names
    config["training"]["score_weights"] = {
        score: None
        for name in names
        for score in Language.get_factory_meta(name).default_score_weights or ()
    }
    config["training"]["dropout"] = stage.get("dropout", config["training"]["dropout"])
    config["paths"]["dev"] = str(converted(run.corpus, "dev"))
    config["system"] |= {"seed": run.seed, "gpu_allocator": "pytorch" if run.gpu_id >= 0 else None}
    usual_encoder = stage.get("encoder", find_corpus(run.corpus).encoder)
    config["vars"] |= {
        "encoder": usual_encoder if run.encoder == "default" else run.encoder,
        "mixed_precision": run.gpu_id >= 0,
        "only_with_polarity": pipe == POLARITY,
        "rate": stage["rate"] * stage.get("head_rate_factor", 1),
        "weight_decay": stage["weight_decay"],
    }
    if stage.get("vectors"):
        config["initialize"] = {"vectors": ensure_pipeline(run.vectors)}
    if not stage.get("warmup", True):
        config["training"]["optimizer"]["learn_rate"] = config["vars"]["rate"]
    return config


def _examples(path: str, pipe: str, nlp: Language) -> list[Example]:
    return list(tagged_corpus(Path(path), only_with_polarity=pipe == POLARITY)(nlp))


def _require_labels(run: Run, recipe: Config, examples: list[Example]) -> None:
    key = annotations.CATEGORIES if CATEGORIZER in recipe["stages"] else annotations.ASPECTS
    if not any(annotations.count_spans(example.reference, key) for example in examples):
        kind, cure = ("terms", "14") if key == annotations.ASPECTS else ("categories", "15")
        raise AbsaError(
            f"the config {run.config!r} learns from labelled {kind} with polarities, and the "
            f"corpus {run.corpus!r} has none. Choose one that has, such as laptops{cure}."
        )


def _schedule(
    run: Run, pipe: str, stage: dict[str, Any], examples: list[Example]
) -> dict[str, int]:
    """A polarity batch is counted in aspects, so it holds fewer sentences."""
    n_aspects = sum(len(annotations.get_gold_with_polarity(eg.reference)) for eg in examples)
    texts_per_item = len(examples) / n_aspects if pipe == POLARITY else 1
    batch_size = max(1, round(stage["batch_size"] * texts_per_item))
    steps = run.max_steps or stage["epochs"] * math.ceil(len(examples) / batch_size)
    # A divisor of the steps, so that the last one is evaluated.
    n_evaluations = max(n for n in range(1, _MOST_EVALUATIONS + 1) if steps % n == 0)
    return {
        "batch_size": batch_size,
        "steps": steps,
        "warmup_steps": round(_WARMUP_SHARE * steps),
        "eval_frequency": steps // (n_evaluations if run.max_steps else stage["epochs"]),
    }
