"""`absa_polarity`: gives each aspect its polarity."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_absa import annotations
from spacy_absa.architectures.contracts import PolarityInput
from spacy_absa.components.base import AbsaPipe, cross_entropy
from spacy_absa.components.tagger import AspectTagger
from spacy_absa.errors import AbsaError
from spacy_absa.features.bio import softmax
from spacy_absa.features.pieces import Floats
from spacy_absa.mentions import POLARITIES, Mention
from spacy_absa.runtime.shim import find_shim

_SCORING_BATCH = 256


class PolarityClassifier(AbsaPipe):
    """Labels the spans in `doc.spans["aspects"]`, whatever put them there."""

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, loss_weight: float, scorer: Callable | None
    ) -> None:
        super().__init__(vocab, model, name, scorer=scorer)
        self.loss_weight = loss_weight
        self.cfg["labels"] = list(POLARITIES)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def predict(self, docs: Iterable[Doc]) -> Floats:
        """One row of logits for each aspect of each Doc."""
        inputs = []
        for doc in docs:
            if not annotations.has_aspect_group(doc) and doc.text.strip():
                raise AbsaError(
                    f'{self.name} labels the spans in doc.spans["aspects"], and nothing has set '
                    'them. Add "absa_aspect_tagger" before it, or a "span_ruler" with '
                    'config={"spans_key": "aspects"}, or set them yourself (to [] for none).'
                )
            inputs.append((doc, list(map(annotations.offsets_of, annotations.get_aspects(doc)))))
        return self.run_model(inputs)

    def set_annotations(self, docs: Iterable[Doc], scores: Floats) -> None:
        labels = self.labels
        rows = iter(softmax(scores).tolist())
        for doc in docs:
            if n_aspects := annotations.count_aspects(doc):
                probabilities = [dict(zip(labels, r, strict=True)) for r in islice(rows, n_aspects)]
                annotations.set_polarities(doc, probabilities)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        """Take the labels from the examples, unless `labels` names them."""
        examples = list(get_examples())
        validate_examples(examples, "PolarityClassifier.initialize")
        if labels is None:
            found = {str(mention.polarity) for eg in examples for mention in _gold(eg)}
            labels = list(POLARITIES) if found <= set(POLARITIES) else sorted(found)
        if len(set(labels)) < 2:
            raise AbsaError(f"{self.name} needs at least two polarity labels, found {labels}.")
        # In any order, the usual three must line up with the bundled model's outputs.
        self.cfg["labels"] = list(POLARITIES if set(labels) == set(POLARITIES) else labels)
        sample = np.zeros((1, len(labels)), dtype=np.float32)
        self.model.initialize(X=self.training_inputs(examples), Y=sample)

    def training_inputs(self, examples: Sequence[Example]) -> PolarityInput:
        return [(eg.predicted, [mention.offsets for mention in _gold(eg)]) for eg in examples]

    def get_loss(self, examples: Iterable[Example], scores: Floats) -> tuple[float, Floats]:
        """Mean cross-entropy over the gold spans, times `loss_weight`."""
        gold = [str(mention.polarity) for example in examples for mention in _gold(example)]
        if unknown := set(gold) - set(self.labels):
            raise AbsaError(
                f"{self.name} has the labels {list(self.labels)}, but the examples also have "
                f"{sorted(unknown)}. Correct them, or call nlp.initialize with these examples."
            )
        targets = np.array([self.labels.index(label) for label in gold], dtype=np.int64)
        loss, gradient = cross_entropy(scores, targets)
        weight = self.loss_weight / max(1, len(gold))
        return loss * weight, gradient * weight

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """Accuracy is measured on the gold spans, which takes a pass of its own."""
        examples = list(examples)
        on_gold: list[str] = []
        for first in range(0, len(examples), _SCORING_BATCH):
            inputs = self.training_inputs(examples[first : first + _SCORING_BATCH])
            on_gold += [self.labels[i] for i in self.run_model(inputs).argmax(axis=1)]
        return super().score(examples, polarities_on_gold=on_gold, **settings)


def _gold(example: Example) -> list[Mention]:
    return annotations.get_gold_with_polarity(example.reference)


@Language.factory(
    "absa_polarity",
    requires=["doc.spans"],
    assigns=["span._.polarity", "span._.polarity_scores"],
    default_config={
        "model": {"@architectures": "spacy_absa.BundledPolarity.v1"},
        "loss_weight": 0.5,
        "scorer": {"@scorers": "spacy_absa.polarity_scorer.v1"},
    },
    default_score_weights={
        "polarity_acc": 1.0,
        "polarity_macro_f": 0.0,
        "end_to_end_f": 0.0,
        "end_to_end_p": None,
        "end_to_end_r": None,
    },
)
def make_polarity(
    nlp: Language, name: str, model: Model, loss_weight: float, scorer: Callable[..., Any] | None
) -> PolarityClassifier:
    taggers = [pipe for _, pipe in nlp.components if isinstance(pipe, AspectTagger)]
    if taggers and (shim := find_shim(model)):
        shim.partner = find_shim(taggers[-1].model)
    return PolarityClassifier(nlp.vocab, model, name, loss_weight=loss_weight, scorer=scorer)
