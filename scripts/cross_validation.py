"""Choosing a small model's number of epochs by cross-validation, as Wang and Liu do."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.training import Example
from spacy.util import minibatch, registry
from thinc.api import Config

from spacy_absa.components.categorizer import Categorizer
from spacy_absa.components.polarity import PolarityClassifier
from spacy_absa.errors import AbsaError
from spacy_absa.features.pieces import Floats


class Choice(NamedTuple):
    epochs: int
    # For categories: each example's logits from the model that it was held out of.
    logits: Floats | None = None


def choose_epochs(
    pipe: Categorizer | PolarityClassifier,
    examples: list[Example],
    config: Config,
    *,
    folds: int,
    epochs: int,
) -> Choice:
    """For categories by the lowest loss, and for polarity by the one-standard-error rule."""
    if len(examples) < folds:
        raise AbsaError(f"{folds}-fold cross-validation needs more than {len(examples)} texts.")
    # Runs of neighbours, so that a review's sentences stay together.
    held = [
        slice(len(examples) * i // folds, len(examples) * (i + 1) // folds) for i in range(folds)
    ]
    runs = [list(_train_fold(pipe, examples, fold, config, epochs)) for fold in held]
    by_epoch = list(zip(*runs, strict=True))
    if isinstance(pipe, Categorizer):
        logits = [np.concatenate(outputs) for outputs in by_epoch]
        losses = [pipe.get_loss(examples, pooled)[0] for pooled in logits]
        print("Held-out loss by epoch:", *(f"{loss:.3f}" for loss in losses))
        best = int(np.argmin(losses))
        return Choice(best + 1, logits[best])
    gold = [pipe.targets(examples[fold]).argmax(axis=1) for fold in held]
    accuracies = np.array(
        [
            [(logits.argmax(axis=1) == own).mean() for logits in run]
            for run, own in zip(runs, gold, strict=True)
        ]
    )
    print("Held-out accuracy by epoch:", *(f"{a:.3f}" for a in accuracies.mean(axis=0)))
    return Choice(one_standard_error(accuracies))


def one_standard_error(accuracies: Floats) -> int:
    """The fewest epochs within one standard error of the best. Rows are folds; columns, epochs."""
    means = accuracies.mean(axis=0)
    error = accuracies[:, means.argmax()].std(ddof=1) / np.sqrt(len(accuracies))
    return int(np.flatnonzero(means >= means.max() - error)[0]) + 1


def _train_fold(
    pipe: Categorizer | PolarityClassifier,
    examples: list[Example],
    held: slice,
    config: Config,
    epochs: int,
) -> Iterator[Floats]:
    """The logits for the held-out examples after each epoch on the others."""
    train = examples[: held.start] + examples[held.stop :]
    settings = config.interpolate()["training"]
    optimizer = registry.resolve({"optimizer": settings["optimizer"]})["optimizer"]
    pipe.initialize(lambda: train, labels=pipe.label_data)
    inputs = pipe.training_inputs(examples[held])
    for _ in range(epochs):
        for batch in minibatch(random.sample(train, len(train)), settings["batcher"]["size"]):
            pipe.update(batch, drop=settings["dropout"], sgd=optimizer)
        yield pipe.run_model(inputs)
