"""What the pipes predicted about aspect terms.

A span that the tagger found has its polarity as label, so even a DocBin without user data keeps
it. Probabilities go in one plain dict per span in `doc.user_data`.
"""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc, Span

from spacy_absa.annotations.group import (
    ASPECTS,
    FOUND_ID,
    cover,
    drop_details,
    get_aspects,
    get_details,
    is_found,
    offsets_of,
    set_details,
    set_spans,
)
from spacy_absa.mentions import Mention

# The label of a span whose polarity is not known.
UNLABELLED = "ASPECT"
# Probabilities are stored to this many decimal places.
PRECISION = 4


def set_found_aspects(doc: Doc, found: Iterable[tuple[int, int, float]]) -> None:
    """Store the tagger's `(start, end, probability)` finds, given in text order.

    They replace its earlier finds, and give way to spans that something else supplied.
    """
    spans = []
    for span in get_aspects(doc):
        if is_found(span):
            drop_details(span, ASPECTS)
        else:
            spans.append(span)
    taken = {i for span in spans for i in range(span.start, span.end)}
    for start, end, probability in found:
        span = cover(doc, start, end, label=UNLABELLED, span_id=FOUND_ID)
        tokens = range(span.start, span.end)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            spans.append(span)
            set_details(span, ASPECTS, {"term": round(probability, PRECISION)})
    set_spans(doc, ASPECTS, sorted(spans, key=offsets_of))


def set_polarities(doc: Doc, scores: Sequence[dict[str, float]]) -> None:
    """Store one dict of probabilities for each of the Doc's aspects, in text order."""
    spans = get_aspects(doc)
    for span, probabilities in zip(spans, scores, strict=True):
        rounded = {label: round(p, PRECISION) for label, p in probabilities.items()}
        _store_polarity(span, max(probabilities, key=probabilities.__getitem__), rounded)
    set_spans(doc, ASPECTS, spans)


def get_polarity(span: Span) -> str | None:
    if is_found(span) and span.label_ != UNLABELLED:
        return span.label_
    return get_details(span, ASPECTS).get("polarity")


def set_polarity(span: Span, polarity: str | None) -> None:
    """Correct a polarity by hand. The model's probabilities no longer apply and are dropped."""
    spans = get_aspects(span.doc)
    for target in [span, *(other for other in spans if offsets_of(other) == offsets_of(span))]:
        _store_polarity(target, polarity, None)
    if spans:
        set_spans(span.doc, ASPECTS, spans)


def get_polarity_scores(span: Span) -> dict[str, float] | None:
    return get_details(span, ASPECTS).get("scores")


def get_score(span: Span) -> float | None:
    """The probability that span and polarity are both right, as far as models chose them."""
    details = get_details(span, ASPECTS)
    term, scores = details.get("term"), details.get("scores")
    if scores is None:
        return term
    return round(max(scores.values()) * (1.0 if term is None else term), PRECISION)


def get_mentions(doc: Doc) -> list[Mention]:
    """The predicted aspects as offsets."""
    return [Mention(*offsets_of(span), get_polarity(span)) for span in get_aspects(doc)]


def _store_polarity(span: Span, polarity: str | None, scores: dict[str, float] | None) -> None:
    details = {**get_details(span, ASPECTS), "polarity": polarity, "scores": scores}
    set_details(span, ASPECTS, details)
    if is_found(span):
        span.label_ = polarity or UNLABELLED
