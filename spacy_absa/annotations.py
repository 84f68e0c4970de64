"""Where results live on a Doc. No other module touches `doc.spans` or the extensions.

An aspect is a span in `doc.spans["aspects"]`. One that the tagger made has the id `absa` and its
polarity as label, so even a DocBin without user data keeps it. Probabilities go in one plain
dict per span in `doc.user_data`, under a key of the shape that `Doc.from_docs` shifts.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, SpanGroup

from spacy_absa.mentions import LabelledText, Mention, Offsets

SPANS_KEY = "aspects"
# The label of a span whose polarity is not known.
UNLABELLED = "ASPECT"
# Probabilities are stored to this many decimal places.
PRECISION = 4
_TAGGER_ID = "absa"
_TAGGER_ID_HASH = get_string_id(_TAGGER_ID)
# The suffix is the version of the stored format.
_DETAILS = "absa_v1"
_GOLD = "absa_gold_v1"


def has_aspect_group(doc: Doc) -> bool:
    """Whether anything has looked for aspects, even if it found none."""
    return SPANS_KEY in doc.spans


def get_aspects(doc: Doc) -> list[Span]:
    """The aspects in text order."""
    spans = list(doc.spans.get(SPANS_KEY, ()))
    if not all(map(_is_on_its_tokens, spans)):
        spans = _realign(doc, spans)
    return sorted(spans, key=offsets_of)


def count_aspects(doc: Doc) -> int:
    return len(doc.spans.get(SPANS_KEY, ()))


def offsets_of(span: Span) -> Offsets:
    return span.start_char, span.end_char


def set_found_aspects(doc: Doc, found: Iterable[tuple[int, int, float]]) -> None:
    """Store the tagger's `(start, end, probability)` finds, given in text order.

    They replace its earlier finds, and give way to spans that something else supplied.
    """
    spans = []
    for span in get_aspects(doc):
        if _is_found(span):
            doc.user_data.pop(_details_key(span), None)
        else:
            spans.append(span)
    taken = {i for span in spans for i in range(span.start, span.end)}
    for start, end, probability in found:
        span = _cover(doc, start, end, label=UNLABELLED, span_id=_TAGGER_ID)
        tokens = range(span.start, span.end)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            spans.append(span)
            doc.user_data[_details_key(span)] = {"term": round(probability, PRECISION)}
    _set_group(doc, sorted(spans, key=offsets_of))


def set_polarities(doc: Doc, scores: Sequence[dict[str, float]]) -> None:
    """Store one dict of probabilities for each of the Doc's aspects, in text order."""
    spans = get_aspects(doc)
    for span, probabilities in zip(spans, scores, strict=True):
        rounded = {label: round(p, PRECISION) for label, p in probabilities.items()}
        _store_polarity(span, max(probabilities, key=probabilities.__getitem__), rounded)
    _set_group(doc, spans)


def get_polarity(span: Span) -> str | None:
    if _is_found(span) and span.label_ != UNLABELLED:
        return span.label_
    return _details(span).get("polarity")


def set_polarity(span: Span, polarity: str | None) -> None:
    """Correct a polarity by hand. The model's probabilities no longer apply and are dropped."""
    spans = get_aspects(span.doc)
    for target in [span, *(other for other in spans if offsets_of(other) == offsets_of(span))]:
        _store_polarity(target, polarity, None)
    if spans:
        _set_group(span.doc, spans)


def get_polarity_scores(span: Span) -> dict[str, float] | None:
    return _details(span).get("scores")


def get_score(span: Span) -> float | None:
    """The probability that span and polarity are both right, as far as models chose them."""
    details = _details(span)
    term, scores = details.get("term"), details.get("scores")
    if scores is None:
        return term
    return round(max(scores.values()) * (1.0 if term is None else term), PRECISION)


def set_gold(doc: Doc, labelled: LabelledText) -> None:
    """Annotate a reference Doc. The exact offsets are kept too, as a span may cut a token."""
    spans = [
        _cover(doc, mention.start, mention.end, label=mention.polarity or UNLABELLED)
        for mention in labelled.mentions
    ]
    gold = {
        "spans": [[span.start_char, span.end_char, span.label_] for span in spans],
        "mentions": [list(mention) for mention in labelled.mentions],
        "complete": labelled.complete,
    }
    doc.spans[SPANS_KEY] = SpanGroup(doc, name=SPANS_KEY, spans=spans, attrs={_GOLD: gold})


def get_gold(doc: Doc) -> tuple[list[Mention], bool]:
    """A reference Doc's mentions, and whether they are all that its text has."""
    if not has_aspect_group(doc):
        return [], False
    spans = get_aspects(doc)
    gold = doc.spans[SPANS_KEY].attrs.get(_GOLD, {})
    complete = gold.get("complete", True)
    stored = sorted(map(tuple, gold.get("spans", ())))
    # Spans that were edited since `set_gold` outrank the offsets that it stored.
    if stored == sorted((span.start_char, span.end_char, span.label_) for span in spans):
        return [Mention(*mention) for mention in gold.get("mentions", ())], complete
    return [Mention(*offsets_of(span), _gold_polarity(span)) for span in spans], complete


def get_gold_with_polarity(doc: Doc) -> list[Mention]:
    """The gold mentions that have one polarity to learn or score."""
    return [mention for mention in get_gold(doc)[0] if mention.has_polarity]


def get_mentions(doc: Doc) -> list[Mention]:
    """The predicted aspects as offsets."""
    return [Mention(*offsets_of(span), get_polarity(span)) for span in get_aspects(doc)]


def _gold_polarity(span: Span) -> str | None:
    return get_polarity(span) or (None if span.label_ in ("", UNLABELLED) else span.label_)


def _is_found(span: Span) -> bool:
    return span.id == _TAGGER_ID_HASH


def _details_key(span: Span) -> Any:
    return ("._.", _DETAILS, span.start_char, span.end_char)


def _details(span: Span) -> dict[str, Any]:
    return span.doc.user_data.get(_details_key(span), {})


def _store_polarity(span: Span, polarity: str | None, scores: dict[str, float] | None) -> None:
    details = {**_details(span), "polarity": polarity, "scores": scores}
    span.doc.user_data[_details_key(span)] = details
    if _is_found(span):
        span.label_ = polarity or UNLABELLED


def _cover(doc: Doc, start: int, end: int, **attributes: Any) -> Span:
    span = doc.char_span(start, end, alignment_mode="expand", **attributes)
    if span is None:
        raise ValueError(f"Expected offsets within the text, found {start} to {end}.")
    return span


def _set_group(doc: Doc, spans: list[Span]) -> None:
    attrs = doc.spans[SPANS_KEY].attrs if has_aspect_group(doc) else {}
    doc.spans[SPANS_KEY] = SpanGroup(doc, name=SPANS_KEY, spans=spans, attrs=attrs)


def _is_on_its_tokens(span: Span) -> bool:
    doc = span.doc
    if span.start_char == span.end_char:
        return True
    if span.end > len(doc):
        return False
    last = doc[span.end - 1]
    return (doc[span.start].idx, last.idx + len(last)) == offsets_of(span)


def _realign(doc: Doc, stale_spans: list[Span]) -> list[Span]:
    """Mend the group after retokenizing, which leaves only the character offsets true."""
    spans = []
    found = set()
    moved: dict[Any, dict[str, Any]] = {}
    for stale in stale_spans:
        span = stale
        if not _is_on_its_tokens(stale):
            ids = {"label": stale.label, "kb_id": stale.kb_id, "span_id": stale.id}
            span = _cover(doc, *offsets_of(stale), **ids)
        if (details := doc.user_data.pop(_details_key(stale), None)) is not None:
            moved.setdefault(_details_key(span), details)
        if _is_found(span):
            if offsets_of(span) in found:  # two finds were merged into one token
                continue
            found.add(offsets_of(span))
        spans.append(span)
    doc.user_data.update(moved)
    _set_group(doc, spans)
    return spans


Doc.set_extension("aspects", getter=get_aspects, force=True)
Span.set_extension("polarity", getter=get_polarity, setter=set_polarity, force=True)
Span.set_extension("polarity_scores", getter=get_polarity_scores, force=True)
