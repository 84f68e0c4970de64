"""The configs that `spacy train` runs."""

import math
from dataclasses import dataclass
from pathlib import Path

from spacy.util import load_config
from thinc.api import Config

from spacy_absa.pipe_names import POLARITY, SENTENCIZER, TAGGER
from spacy_absa.pipeline import blank_pipeline

_BATCH_SIZE = 16
_EVALUATIONS = 6
# Evaluations without a better score before training stops.
_PATIENCE = 3


@dataclass(frozen=True)
class Settings:
    labels: list[str]
    encoder: str | None = None  # without one, the bundled model is fine-tuned
    lang: str = "en"
    max_steps: int | None = None
    seed: int = 0
    gpu_id: int = -1


def base_config() -> Config:
    return load_config(Path(__file__).with_name("base.cfg"))


def fine_tuning_config(settings: Settings, n_texts: int) -> Config:
    config = base_config()
    config["nlp"] = blank_pipeline(settings.lang).config["nlp"]
    config["nlp"]["pipeline"] = [SENTENCIZER, TAGGER, POLARITY]
    config["components"] = {name: {"factory": name} for name in config["nlp"]["pipeline"]}
    config["components"][POLARITY]["loss_weight"] = 0.3
    if settings.encoder:
        own = {"encoder": settings.encoder, "tune_words": False}
        for name, model in [(TAGGER, "JointTagger"), (POLARITY, "JointPolarity")]:
            config["components"][name]["model"] = {
                "@architectures": f"spacy_absa.{model}.v1",
                **own,
            }
    config["initialize"] = {"components": {POLARITY: {"labels": settings.labels}}}
    config["system"]["seed"] = settings.seed

    # A few texts are gone through many times, and many texts a few times.
    epoch = math.ceil(n_texts / _BATCH_SIZE)
    usual = max(4 * epoch, min(12 * epoch, 400), 60) * (2 if settings.encoder else 1)
    between_evaluations = math.ceil((settings.max_steps or usual) / _EVALUATIONS)
    steps = settings.max_steps or between_evaluations * _EVALUATIONS
    config["vars"] |= {"batch_size": _BATCH_SIZE, "steps": steps, "warmup_steps": steps // 10}
    config["vars"] |= {
        "rate": 0.001 if settings.encoder else 0.0025,
        "eval_frequency": between_evaluations,
    }
    config["training"]["patience"] = _PATIENCE * between_evaluations
    config["training"]["score_weights"] = {"term_f": 0.4, "polarity_acc": 0.2, "end_to_end_f": 0.4}
    return config
