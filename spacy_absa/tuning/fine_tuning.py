"""From a user's labelled texts to a pipeline, by spaCy's own training loop."""

import io
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import IO

import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

from spacy_absa.data.examples import examples_for, reference_docs
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import POLARITIES, LabelledText
from spacy_absa.pipeline import blank_pipeline, load
from spacy_absa.tuning.calibrating import calibrate_pipes
from spacy_absa.tuning.configs import Settings, fine_tuning_config
from spacy_absa.tuning.exporting import to_int8
from spacy_absa.tuning.teaching import with_soft_labels

_FEWEST_TEXTS = 10
_DEV_SHARE, _LARGEST_DEV = 0.15, 300
# With fewer held-out texts, stopping early would be noise; with fewer aspects, calibration.
_FEWEST_TO_CHOOSE = 60
_FEWEST_TO_CALIBRATE = 50


def require_enough(texts: list[LabelledText], settings: Settings) -> None:
    n_texts = sum(bool(text.mentions) for text in texts)
    if n_texts < _FEWEST_TEXTS:
        raise AbsaError(
            f"training needs at least {_FEWEST_TEXTS} different texts with an aspect, and there "
            f"are {n_texts}. About 200 are a good start."
        )
    counts = Counter(m.polarity for text in texts for m in text.mentions if m.has_polarity)
    if len(counts) == 1:
        raise AbsaError(f"every aspect is {next(iter(counts))!r}. Label some of another polarity.")
    if not counts and not _keeps_polarities(settings):
        raise AbsaError("no aspect has a polarity, and a new encoder or new labels need them.")


def hold_out(texts: list[LabelledText], seed: int) -> tuple[list[LabelledText], list[LabelledText]]:
    """Training and development texts, with the same share of those that have aspects."""
    ordered = sorted(texts, key=lambda text: text.text)
    Random(seed).shuffle(ordered)
    ordered.sort(key=lambda text: not text.mentions)
    stride = max(round(1 / _DEV_SHARE), len(texts) // _LARGEST_DEV)
    return [text for i, text in enumerate(ordered) if i % stride], ordered[::stride]


def fine_tune(
    texts: list[LabelledText], dev: list[LabelledText], settings: Settings, log: IO | None = None
) -> Language:
    """The checkpoint that is best on `dev` or, if that is too small to say, the last. In int8."""
    config, can_choose = fine_tuning_config(settings, len(texts)), len(dev) >= _FEWEST_TO_CHOOSE
    config["training"]["patience"] *= can_choose
    texts = sorted(texts, key=lambda text: text.text)
    if settings.encoder is None:
        # Heads that get no labels learn the bundled model's own answers, and so keep working.
        texts = list(with_soft_labels(load(), texts))
    if not _keeps_polarities(settings):
        texts = [replace(text, further=replace(text.further, soft_polarities=())) for text in texts]
    if settings.gpu_id >= 0:
        spacy.require_gpu(settings.gpu_id)
    blank = blank_pipeline(settings.lang)
    with TemporaryDirectory() as scratch:
        for split, own in [("train", texts), ("dev", dev)]:
            config["paths"][split] = str(Path(scratch, f"{split}.spacy"))
            DocBin(docs=reference_docs(blank, own)).to_disk(config["paths"][split])
        nlp = init_nlp(config, use_gpu=settings.gpu_id)
        train(nlp, Path(scratch), use_gpu=settings.gpu_id, stdout=log or io.StringIO())
        nlp = spacy.load(Path(scratch, "model-best" if can_choose else "model-last"))

    if sum(m.has_polarity for text in dev for m in text.mentions) >= _FEWEST_TO_CALIBRATE:
        calibrate_pipes(nlp, list(examples_for(nlp, dev)))
    to_int8(nlp)
    nlp.config["paths"] |= {"train": None, "dev": None}
    nlp.meta |= {"name": "absa_custom", "description": "Aspect-based sentiment analysis"}
    return nlp


def _keeps_polarities(settings: Settings) -> bool:
    return settings.encoder is None and set(settings.labels) == set(POLARITIES)
