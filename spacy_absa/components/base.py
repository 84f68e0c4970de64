"""What the trainable pipes have in common."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.pipeline import TrainablePipe
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from spacy_absa.errors import AbsaError
from spacy_absa.features.bio import softmax
from spacy_absa.features.pieces import Floats
from spacy_absa.runtime.shim import find_shim

_ENGLISH_OR_UNSTATED = ("en", "xx", "mul", "")


class AbsaPipe(TrainablePipe):
    def __init__(self, vocab: Vocab, model: Model, name: str, *, scorer: Callable | None) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self.cfg: dict[str, Any] = {}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg.get("labels", ()))

    @property
    def label_data(self) -> list[str] | None:
        return self.cfg.get("labels")

    def run_model(self, inputs: Any) -> Any:
        self.require_language()
        return self.model.predict(inputs)

    def require_language(self) -> None:
        shim = find_shim(self.model)
        if shim and shim.will_take_default and self.vocab.lang not in _ENGLISH_OR_UNSTATED:
            raise AbsaError(
                f"The bundled model reads English, but this pipeline's language is "
                f"{self.vocab.lang!r}. Train {self.name} on an encoder for that language."
            )

    def training_inputs(self, examples: Sequence[Example]) -> Any:
        """What the model reads in training."""
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        require_equal_texts(examples)
        set_dropout_rate(self.model, drop)
        loss = self.add_gradients(examples)
        if sgd:
            self.finish_update(sgd)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + loss
        return losses

    def add_gradients(self, examples: list[Example]) -> float:
        """Returns the loss."""
        scores, backprop = self.model.begin_update(self.training_inputs(examples))
        loss, gradient = self.get_loss(examples, scores)
        backprop(gradient)
        return loss

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        exclude, shim = list(exclude), find_shim(self.model)
        super().to_disk(path, exclude=[*exclude, "model"] if shim else exclude)
        if shim and "model" not in exclude:
            shim.to_disk(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        exclude, shim = list(exclude), find_shim(self.model)
        super().from_disk(path, exclude=[*exclude, "model"] if shim else exclude)
        if shim and "model" not in exclude:
            shim.from_disk(path)
        return self


def require_equal_texts(examples: Iterable[Example]) -> None:
    for example in examples:
        predicted, reference = example.predicted.text, example.reference.text
        if predicted.rstrip() != reference.rstrip():
            raise AbsaError(
                "Aspects are character offsets, so an example's two Docs need the same text. "
                f"Found {predicted[:60]!r} and {reference[:60]!r}."
            )


def cross_entropy(logits: Floats, targets: Floats) -> tuple[float, Floats]:
    """The summed loss and its gradient. Each row's target is a distribution."""
    probabilities = softmax(logits)
    loss = -(targets * np.log(np.maximum(probabilities, 1e-12))).sum()
    return float(loss), (probabilities - targets).astype(np.float32)
