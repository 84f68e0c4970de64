"""The categories of a Doc's sentences.

Each is a span over its sentence, with the category as label and the polarity as `kb_id`, so even a
DocBin without user data keeps both. Scores and word weights go in the sentence's details.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span

from spacy_absa.annotations.group import (
    CATEGORIES,
    FOUND_ID,
    cover,
    drop_details,
    get_details,
    get_spans,
    is_found,
    offsets_of,
    origin_of,
    set_details,
    set_spans,
)
from spacy_absa.annotations.results import PRECISION
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import CategoryMention, Offsets, WordWeights


@dataclass(frozen=True)
class Category:
    """What a sentence is about. `score` is the probability of `label`, if a model chose it."""

    sentence: Span
    label: str
    score: float | None = None
    polarity: str | None = None


def get_categories(doc: Doc) -> list[Category]:
    return [
        Category(doc[span.start : span.end], span.label_, _own(span, "scores"), span.kb_id_ or None)
        for span in get_spans(doc, CATEGORIES)
    ]


def set_categories(doc: Doc, categories: Iterable[Category]) -> None:
    """Replace the Doc's categories with the user's own."""
    categories = list(categories)
    for category in categories:
        sentence, label = getattr(category, "sentence", None), getattr(category, "label", None)
        if not (isinstance(sentence, Span) and len(sentence) and isinstance(label, str) and label):
            raise AbsaError(
                "doc._.categories takes a list of spacy_absa.Category(sentence, label), where "
                f"the sentence is a Span. Found {category!r}."
            )
        if sentence.doc is not doc and sentence.doc.text != doc.text:
            raise AbsaError(f"The sentence of the category {label!r} belongs to another Doc.")
    for span in get_spans(doc, CATEGORIES):
        drop_details(span, CATEGORIES)
    spans = []
    for category in categories:
        polarity = getattr(category, "polarity", None) or ""
        span = cover(doc, *offsets_of(category.sentence), label=category.label, kb_id=polarity)
        if (score := getattr(category, "score", None)) is not None:
            _store_own(span, "scores", float(score))
        spans.append(span)
    set_spans(doc, CATEGORIES, spans)


def set_found_categories(doc: Doc, found: Iterable[tuple[Offsets, str, float]]) -> None:
    """Store a pipe's `(sentence, label, probability)` finds.

    They replace its earlier finds. A sentence with categories from elsewhere gets no more.
    """
    spans = []
    for span in get_spans(doc, CATEGORIES):
        if is_found(span):
            drop_details(span, CATEGORIES)
        else:
            spans.append(span)
    taken = {i for span in spans for i in range(span.start, span.end)}
    for offsets, label, probability in found:
        span = cover(doc, *offsets, label=label, span_id=FOUND_ID)
        if taken.isdisjoint(range(span.start, span.end)):
            _store_own(span, "scores", round(probability, PRECISION))
            spans.append(span)
    set_spans(doc, CATEGORIES, sorted(spans, key=offsets_of))


def get_category_mentions(doc: Doc) -> list[CategoryMention]:
    return [
        CategoryMention(*offsets_of(span), span.label_, span.kb_id_ or None)
        for span in get_spans(doc, CATEGORIES)
    ]


def set_category_polarities(
    doc: Doc, polarities: Sequence[str], weights: Sequence[WordWeights | None]
) -> None:
    """Store, for each of the Doc's categories, a polarity and any weights that led to it."""
    spans = get_spans(doc, CATEGORIES)
    for span, polarity, words in zip(spans, polarities, weights, strict=True):
        span.kb_id_ = polarity
        origin = origin_of(span, CATEGORIES)
        stored = [[s - origin, e - origin, round(w, PRECISION)] for s, e, w in words or ()]
        _store_own(span, "weights", None if words is None else stored)
    set_spans(doc, CATEGORIES, spans)


def get_word_weights(doc: Doc, label: str) -> list[WordWeights | None]:
    """For each sentence that has a category, its words' weights, if the model gave any."""
    found: list[WordWeights | None] = []
    for span in get_spans(doc, CATEGORIES):
        if span.label_ == label:
            origin, stored = origin_of(span, CATEGORIES), _own(span, "weights")
            found.append(stored and [(s + origin, e + origin, w) for s, e, w in stored])
    return found


def _own(span: Span, detail: str) -> Any:
    return get_details(span, CATEGORIES).get(detail, {}).get(span.label_)


def _store_own(span: Span, detail: str, value: Any) -> None:
    details = get_details(span, CATEGORIES)
    by_label = {**details.get(detail, {}), span.label_: value}
    set_details(span, CATEGORIES, {**details, detail: by_label})
