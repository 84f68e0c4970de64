"""`absa_polarity`: gives each aspect and category its polarity."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_absa import annotations
from spacy_absa.architectures.contracts import SpanInput
from spacy_absa.components.base import AbsaPipe, cross_entropy
from spacy_absa.components.categorizer import Categorizer
from spacy_absa.components.opinions import find_implicit_aspects, find_opinions, opinion_loss
from spacy_absa.components.tagger import AspectTagger
from spacy_absa.errors import AbsaError
from spacy_absa.features.bio import PieceScores, softmax
from spacy_absa.features.pieces import Floats
from spacy_absa.mentions import POLARITIES, CategoryMention, Mention, Offsets, Target
from spacy_absa.runtime.shim import find_shim

_SCORING_BATCH = 256
_LABELLED = (annotations.ASPECTS, annotations.CATEGORIES)


class PolarityScores(NamedTuple):
    # One row for each aspect, and then each category, of each Doc.
    logits: Floats
    # For each Doc, if the model has heads for opinion words and implicit aspects.
    opinions: list[PieceScores] | None


class PolarityClassifier(AbsaPipe):
    """Labels the spans in `doc.spans["aspects"]` and the categories, whatever put them there."""

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, loss_weight: float, scorer: Callable | None
    ) -> None:
        super().__init__(vocab, model, name, scorer=scorer)
        self.loss_weight = loss_weight
        self.cfg["labels"] = list(POLARITIES)

    def predict(self, docs: Iterable[Doc]) -> PolarityScores:
        docs = list(docs)
        inputs: SpanInput = []
        for doc in docs:
            if not any(annotations.has_group(doc, key) for key in _LABELLED) and doc.text.strip():
                raise AbsaError(
                    f'{self.name} labels the spans in doc.spans["aspects"], and nothing has set '
                    'them. Add "absa_aspect_tagger" before it, or a "span_ruler" with '
                    'config={"spans_key": "aspects"}, or set them yourself (to [] for none).'
                )
            aspects = map(annotations.offsets_of, annotations.get_aspects(doc))
            inputs.append((doc, [*aspects, *map(_target, annotations.get_category_mentions(doc))]))
        self.require_language()
        opinions = self._opinion_pass(docs, is_train=False)
        return PolarityScores(self.run_model(inputs), opinions[0] if opinions else None)

    def set_annotations(self, docs: Iterable[Doc], scores: PolarityScores) -> None:
        labels = self.labels
        rows = iter(softmax(scores.logits).tolist())
        for i, doc in enumerate(docs):
            aspects = list(map(annotations.offsets_of, annotations.get_aspects(doc)))
            opinions = None
            if scores.opinions is not None:
                opinions = [find_opinions(scores.opinions[i], aspect) for aspect in aspects]
                annotations.set_implicit_aspects(doc, find_implicit_aspects(scores.opinions[i]))
            if aspects:
                probabilities = [dict(zip(labels, next(rows), strict=True)) for _ in aspects]
                annotations.set_polarities(doc, probabilities, opinions)
            if n_categories := annotations.count_spans(doc, annotations.CATEGORIES):
                chosen = [labels[np.argmax(row)] for row in islice(rows, n_categories)]
                take_weights = self.model.attrs.get("take_word_weights")
                weights = (take_weights and take_weights(doc)) or [None] * n_categories
                annotations.set_category_polarities(doc, chosen, weights[-n_categories:])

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

    def training_inputs(self, examples: Sequence[Example]) -> SpanInput:
        """The gold aspects and categories, and then those that a teacher model judged."""
        return [(eg.predicted, [*map(_target, _gold(eg)), *_soft(eg)]) for eg in examples]

    def targets(self, examples: Iterable[Example]) -> Floats:
        """For each row of the model's output in training, the probabilities that are right."""
        rows: list[dict[str, float]] = []
        for example in examples:
            rows += [{str(mention.polarity): 1.0} for mention in _gold(example)]
            rows += _soft(example).values()
        if unknown := {label for row in rows for label in row} - set(self.labels):
            raise AbsaError(
                f"{self.name} has the labels {list(self.labels)}, but the examples also have "
                f"{sorted(unknown)}. Correct them, or call nlp.initialize with these examples."
            )
        targets = [[row.get(label, 0.0) for label in self.labels] for row in rows]
        return np.array(targets, dtype=np.float32).reshape(-1, len(self.labels))

    def get_loss(self, examples: Iterable[Example], scores: Floats) -> tuple[float, Floats]:
        """Mean cross-entropy over the gold spans, times `loss_weight`."""
        loss, gradient = cross_entropy(scores, self.targets(examples))
        weight = self.loss_weight / max(1, len(scores))
        return loss * weight, gradient * weight

    def add_gradients(self, examples: list[Example]) -> float:
        total = super().add_gradients(examples)
        labels = [annotations.get_further_labels(example.reference) for example in examples]
        is_labelled = any(own.links or own.implicit is not None for own in labels)
        if is_labelled and (opinions := self._opinion_pass([eg.x for eg in examples], True)):
            outputs, backprop = opinions
            loss, gradients = opinion_loss(outputs, labels)
            backprop(gradients)
            total += loss
        return total

    def gold_logits(self, examples: Sequence[Example]) -> Floats:
        """A row for each gold aspect and category, whatever the tagger found."""
        inputs = [(eg.predicted, list(map(_target, _gold(eg)))) for eg in examples]
        batches = [self.run_model(batch) for batch in minibatch(inputs, _SCORING_BATCH)]
        return np.concatenate([np.zeros((0, len(self.labels)), np.float32), *batches])

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """Accuracy is measured on the gold spans, which takes a pass of its own."""
        examples = list(examples)
        rows = softmax(self.gold_logits(examples))
        return super().score(
            examples,
            polarities_on_gold=[self.labels[i] for i in rows.argmax(axis=1)],
            confidences_on_gold=rows.max(axis=1).tolist(),
            **settings,
        )

    def _opinion_pass(
        self, docs: list[Doc], is_train: bool
    ) -> tuple[list[PieceScores], Callable] | None:
        forward = self.model.attrs.get("opinion_forward")
        return forward(self.model, docs, is_train) if forward else None


def _soft(example: Example) -> dict[Offsets, dict[str, float]]:
    soft: dict[Offsets, dict[str, float]] = {}
    for judged in annotations.get_further_labels(example.reference).soft_polarities:
        soft.setdefault(judged[:2], {})[judged.polarity] = judged.probability
    return soft


def _gold(example: Example) -> list[Mention | CategoryMention]:
    return annotations.get_gold_with_polarity(example.reference)


def _target(mention: Mention | CategoryMention) -> Target:
    return mention.offsets if isinstance(mention, Mention) else mention._replace(polarity=None)


@Language.factory(
    "absa_polarity",
    requires=["doc.spans"],
    assigns=[
        "span._.polarity",
        "span._.polarity_scores",
        "span._.opinions",
        "doc._.implicit_aspects",
    ],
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
        "triplet_f": None,
    },
)
def make_polarity(
    nlp: Language, name: str, model: Model, loss_weight: float, scorer: Callable[..., Any] | None
) -> PolarityClassifier:
    followed = Categorizer if model.attrs.get("follows_categories") else AspectTagger
    earlier = [pipe for _, pipe in nlp.components if isinstance(pipe, followed)]
    if earlier and (shim := find_shim(model)):
        shim.partner = find_shim(earlier[-1].model)
    return PolarityClassifier(nlp.vocab, model, name, loss_weight=loss_weight, scorer=scorer)
