"""The pipes' registered scorers. Terms are scored only on texts whose aspects are all labelled."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.training import Example
from spacy.util import registry

from spacy_absa import annotations, scoring
from spacy_absa.calibration import calibration_error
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
    examples: Sequence[Example],
    *,
    polarities_on_gold: Sequence[str],
    confidences_on_gold: Sequence[float],
    **_: Any,
) -> Scores:
    gold = [m.polarity for eg in examples for m in annotations.get_gold_with_polarity(eg.reference)]
    is_right = [a == b for a, b in zip(gold, polarities_on_gold, strict=True)]
    return {
        **scoring.score_polarity(gold, polarities_on_gold),
        **scoring.score_end_to_end(*_gold_and_predicted(examples)),
        **_score_further(examples),
        "polarity_ece": calibration_error(confidences_on_gold, is_right),
        "end_to_end_ece": _end_to_end_ece(examples),
    }


def _score_further(examples: Sequence[Example]) -> Scores:
    labels = [(annotations.get_further_labels(eg.y), eg.x) for eg in examples]
    linked = [(own.links, annotations.get_links(doc)) for own, doc in labels if own.links]
    implicit = [
        (
            {judged.polarity for judged in own.implicit},
            {annotations.get_polarity(span) for span in annotations.get_implicit_aspects(doc)},
        )
        for own, doc in labels
        if own.implicit is not None
    ]
    return scoring.score_triplets(linked) | scoring.score_sets("implicit", implicit)


def _end_to_end_ece(examples: Sequence[Example]) -> float | None:
    scores, is_right = [], []
    for example in examples:
        gold, complete = annotations.get_gold(example.reference)
        left_out = {mention.offsets for mention in gold if not mention.has_polarity}
        for span in annotations.get_aspects(example.predicted) if complete else ():
            offsets, score = annotations.offsets_of(span), annotations.get_score(span)
            if offsets not in left_out and score is not None:
                scores.append(score)
                is_right.append((*offsets, annotations.get_polarity(span)) in gold)
    return calibration_error(scores, is_right)


def _gold_and_predicted(examples: Iterable[Example]) -> tuple[MentionLists, MentionLists]:
    gold, predicted = [], []
    for example in examples:
        mentions, complete = annotations.get_gold(example.reference)
        if complete:
            gold.append(mentions)
            predicted.append(annotations.get_mentions(example.predicted))
    return gold, predicted
