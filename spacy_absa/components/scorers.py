"""The pipes' registered scorers. Terms are scored only on texts whose aspects are all labelled."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.training import Example
from spacy.util import registry

from spacy_absa import annotations, scoring
from spacy_absa.scoring import MentionLists, Scores


@registry.scorers("spacy_absa.term_scorer.v1")
def make_term_scorer() -> Callable[..., Scores]:
    return score_tagger


@registry.scorers("spacy_absa.polarity_scorer.v1")
def make_polarity_scorer() -> Callable[..., Scores]:
    return score_classifier


@registry.scorers("spacy_absa.category_scorer.v1")
def make_category_scorer() -> Callable[..., Scores]:
    return score_categorizer


def score_categorizer(examples: Iterable[Example], **_: Any) -> Scores:
    labelled = [eg for eg in examples if annotations.has_group(eg.y, annotations.CATEGORIES)]
    return scoring.score_categories(
        [annotations.get_category_mentions(example.reference) for example in labelled],
        [annotations.get_category_mentions(example.predicted) for example in labelled],
    )


def score_tagger(examples: Iterable[Example], **_: Any) -> Scores:
    return scoring.score_terms(*_gold_and_predicted(examples))


def score_classifier(
    examples: Sequence[Example], *, polarities_on_gold: Sequence[str], **_: Any
) -> Scores:
    gold = [m.polarity for eg in examples for m in annotations.get_gold_with_polarity(eg.reference)]
    return {
        **scoring.score_polarity(gold, polarities_on_gold),
        **scoring.score_end_to_end(*_gold_and_predicted(examples)),
    }


def _gold_and_predicted(examples: Iterable[Example]) -> tuple[MentionLists, MentionLists]:
    gold, predicted = [], []
    for example in examples:
        mentions, complete = annotations.get_gold(example.reference)
        if complete:
            gold.append(mentions)
            predicted.append(annotations.get_mentions(example.predicted))
    return gold, predicted
