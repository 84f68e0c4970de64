"""What the pipes predicted about aspects, explicit and implicit.

A span that the tagger found has its polarity as label, so even a DocBin without user data keeps
it. Probabilities and opinion words go in one plain dict per span in `doc.user_data`.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from spacy_absa.annotations.group import (
    ASPECTS,
    FOUND_ID,
    IMPLICIT,
    cover,
    drop_details,
    get_aspects,
    get_details,
    get_spans,
    is_found,
    offsets_of,
    origin_of,
    set_details,
    set_spans,
)
from spacy_absa.mentions import Link, Mention, Offsets, Tagged

# The label of a span whose polarity is not known.
UNLABELLED = "ASPECT"
# Probabilities are stored to this many decimal places.
PRECISION = 4
# An implicit aspect's `kb_id`, which tells it from a term with the same offsets.
_IMPLICIT_HASH = get_string_id(IMPLICIT)


class ImplicitAspect(NamedTuple):
    sentence: Offsets
    probability: float
    scores: dict[str, float]
    opinions: list[Offsets]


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


def set_polarities(
    doc: Doc, scores: Sequence[dict[str, float]], opinions: Sequence[list[Offsets]] | None = None
) -> None:
    """Store probabilities, and any opinion words, for each of the Doc's aspects in text order."""
    spans = get_aspects(doc)
    for i, (span, probabilities) in enumerate(zip(spans, scores, strict=True)):
        _store_prediction(span, probabilities, None if opinions is None else opinions[i])
    set_spans(doc, ASPECTS, spans)


def set_implicit_aspects(doc: Doc, found: Iterable[ImplicitAspect]) -> None:
    for span in get_implicit_aspects(doc):
        drop_details(span, IMPLICIT)
    spans = []
    for sentence, probability, scores, opinions in found:
        spans.append(cover(doc, *sentence, kb_id=IMPLICIT, span_id=FOUND_ID))
        set_details(spans[-1], IMPLICIT, {"term": round(probability, PRECISION)})
        _store_prediction(spans[-1], scores, opinions)
    set_spans(doc, IMPLICIT, spans)


def get_implicit_aspects(doc: Doc) -> list[Span]:
    return get_spans(doc, IMPLICIT)


def get_polarity(span: Span) -> str | None:
    if is_found(span) and span.label_ != UNLABELLED:
        return span.label_
    return _details(span).get("polarity")


def set_polarity(span: Span, polarity: str | None) -> None:
    """Correct a polarity by hand. The model's probabilities no longer apply and are dropped."""
    spans = get_spans(span.doc, _key_of(span))
    for target in [span, *(other for other in spans if offsets_of(other) == offsets_of(span))]:
        _store(target, polarity, scores=None)
    if spans:
        set_spans(span.doc, _key_of(span), spans)


def get_polarity_scores(span: Span) -> dict[str, float] | None:
    return _details(span).get("scores")


def get_opinions(span: Span) -> list[Span]:
    return find_opinions(span) or []


def find_opinions(span: Span) -> list[Span] | None:
    """None if no model has looked for them."""
    if (stored := _details(span).get("opinions")) is None:
        return None
    origin = origin_of(span, _key_of(span))
    return [cover(span.doc, origin + start, origin + end) for start, end in stored]


def get_score(span: Span) -> float | None:
    """The probability that span and polarity are both right, as far as models chose them."""
    details = _details(span)
    term, scores = details.get("term"), details.get("scores")
    if scores is None:
        return term
    return round(max(scores.values()) * (1.0 if term is None else term), PRECISION)


def get_mentions(doc: Doc) -> list[Mention]:
    """The predicted aspects as offsets."""
    return [Mention(*offsets_of(span), get_polarity(span)) for span in get_aspects(doc)]


def get_links(doc: Doc) -> list[Link]:
    """Each predicted aspect with each of its opinions."""
    return [
        Link(*offsets_of(span), Tagged(*offsets_of(opinion)), get_polarity(span))
        for span in get_aspects(doc)
        for opinion in get_opinions(span)
    ]


def _key_of(span: Span) -> str:
    return IMPLICIT if span.kb_id == _IMPLICIT_HASH else ASPECTS


def _details(span: Span) -> dict[str, Any]:
    return get_details(span, _key_of(span))


def _store_prediction(span: Span, scores: dict[str, float], opinions: list[Offsets] | None) -> None:
    origin = origin_of(span, _key_of(span))
    _store(
        span,
        max(scores, key=scores.__getitem__),
        scores={label: round(p, PRECISION) for label, p in scores.items()},
        opinions=opinions and [[start - origin, end - origin] for start, end in opinions],
    )


def _store(span: Span, polarity: str | None, **details: Any) -> None:
    set_details(span, _key_of(span), {**_details(span), "polarity": polarity, **details})
    if is_found(span):
        span.label_ = polarity or UNLABELLED
