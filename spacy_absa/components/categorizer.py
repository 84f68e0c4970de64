"""`absa_categories`: says what each sentence is about."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_absa import annotations
from spacy_absa.architectures.contracts import SpanInput
from spacy_absa.components.base import AbsaPipe, cross_entropy
from spacy_absa.errors import AbsaError
from spacy_absa.features.bio import softmax
from spacy_absa.features.pieces import Floats, sentence_offsets
from spacy_absa.mentions import NONE, OTHER, Offsets
from spacy_absa.thresholds import choose_thresholds

# Until it is tuned. A sentence with three categories has a third on each.
_FIRST_THRESHOLD = 0.25


class Categorizer(AbsaPipe):
    """Fills `doc._.categories`. Its model has a column for each label, then OTHER and NONE."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        max_labels: int | None,
        per_category: bool,
        scorer: Callable | None,
    ) -> None:
        super().__init__(vocab, model, name, scorer=scorer)
        self.max_labels = max_labels
        self.per_category = per_category
        self.cfg.update(labels=[], thresholds=[])

    @property
    def thresholds(self) -> dict[str, float]:
        """The probability above which each category is predicted."""
        return dict(zip(self.labels, self.cfg["thresholds"], strict=True))

    def predict(self, docs: Iterable[Doc]) -> tuple[SpanInput, Floats]:
        """Each Doc's sentences, and a row of logits for each sentence."""
        if not self.labels:
            raise AbsaError(
                f"{self.name} has no bundled weights, so train it first: `spacy project run train "
                ". --vars.config categories_cnn --vars.corpus laptops15`, or with `spacy train` "
                "or nlp.initialize and nlp.update on your own categories."
            )
        inputs: SpanInput = [(doc, list(sentence_offsets(doc))) for doc in docs]
        return inputs, self.run_model(inputs)

    def set_annotations(self, docs: Iterable[Doc], scores: tuple[SpanInput, Floats]) -> None:
        inputs, logits = scores
        rows, thresholds = iter(softmax(logits).tolist()), self.thresholds
        for doc, (_, sentences) in zip(docs, inputs, strict=True):
            found = [
                (sentence[:2], label, p)
                for sentence in sentences
                for p, label in sorted(zip(next(rows), thresholds, strict=False), reverse=True)
                if p > thresholds[label]
            ]
            annotations.set_found_categories(doc, found)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        """Take the `max_labels` most frequent categories, unless `labels` names them."""
        examples = list(get_examples())
        validate_examples(examples, "Categorizer.initialize")
        if labels is None:
            counts = Counter(label for own in _gold_sets(examples) for label in sorted(own))
            labels = sorted(counts, key=lambda label: (-counts[label], label))
        labels = [label for label in labels if label not in (OTHER, NONE)][: self.max_labels]
        if not labels:
            raise AbsaError(
                f"{self.name} takes its labels from the examples, and they have no categories. "
                "Set `_.categories` on their reference Docs."
            )
        self.cfg.update(labels=labels, thresholds=[_FIRST_THRESHOLD] * len(labels))
        self.model.initialize(X=self.training_inputs(examples), Y=[*labels, OTHER, NONE])

    def training_inputs(self, examples: Sequence[Example]) -> SpanInput:
        return [(example.predicted, list(_gold(example))) for example in examples]

    def get_loss(self, examples: Iterable[Example], scores: Floats) -> tuple[float, Floats]:
        """Mean cross-entropy, where each of a sentence's k categories has the target 1/k."""
        columns = {label: i for i, label in enumerate([*self.labels, OTHER, NONE])}
        targets = np.zeros_like(scores)
        for row, own in zip(targets, _gold_sets(examples), strict=True):
            for label in own or {NONE}:
                row[columns.get(label, columns[OTHER])] += 1 / max(1, len(own))
        loss, gradient = cross_entropy(scores, targets)
        n_sentences = max(1, len(scores))
        return loss / n_sentences, gradient / np.float32(n_sentences)

    def tune_thresholds(self, examples: Iterable[Example], logits: Floats | None = None) -> None:
        """Set the thresholds that give the best F1 on examples that were held out of training.

        For cross-validation, give the `logits` of the models that each was held out of.
        """
        examples = list(examples)
        gold = _gold_sets(examples)
        if not any(gold):
            raise AbsaError("Thresholds are tuned on examples with categories; these have none.")
        logits = self.run_model(self.training_inputs(examples)) if logits is None else logits
        self.cfg["thresholds"] = choose_thresholds(
            softmax(logits)[:, : len(self.labels)],
            np.array([[label in own for label in self.labels] for own in gold]),
            n_gold=sum(map(len, gold)),
            per_category=self.per_category,
        )


def _gold(example: Example) -> dict[Offsets, set[str]]:
    """Each sentence's categories. A gold span counts as a sentence, whatever the parser says."""
    if not annotations.has_group(example.reference, annotations.CATEGORIES):
        return {}
    gold: dict[Offsets, set[str]] = {}
    for mention in annotations.get_category_mentions(example.reference):
        gold.setdefault(mention.offsets, set()).add(mention.label)
    if (0, len(example.reference.text.rstrip())) in gold:
        return gold
    others = (
        (start, end)
        for start, end in sentence_offsets(example.predicted)
        if not any(first < end and start < last for first, last in gold)
    )
    return gold | {offsets: set() for offsets in others}


def _gold_sets(examples: Iterable[Example]) -> list[set[str]]:
    return [own for example in examples for own in _gold(example).values()]


@Language.factory(
    "absa_categories",
    assigns=["doc.spans", "doc._.categories"],
    default_config={
        "model": {"@architectures": "spacy_absa.MeanVectorCategories.v1"},
        "max_labels": None,
        "per_category": False,
        "scorer": {"@scorers": "spacy_absa.category_scorer.v1"},
    },
    default_score_weights={"category_f": 1.0, "category_p": 0.0, "category_r": 0.0},
)
def make_categorizer(
    nlp: Language,
    name: str,
    model: Model,
    max_labels: int | None,
    per_category: bool,
    scorer: Callable[..., Any] | None,
) -> Categorizer:
    return Categorizer(
        nlp.vocab, model, name, max_labels=max_labels, per_category=per_category, scorer=scorer
    )
