"""A Doc's results as a record."""

from spacy.tokens import Doc, Span

from spacy_absa import annotations
from spacy_absa.records import AspectRecord, CategoryRecord, Record, SpanRecord


def to_dict(doc: Doc) -> Record:
    """A JSON-ready record. Offsets are Python character offsets into its `text`."""
    return record_of(doc, doc.text)


def record_of(doc: Doc, text: str) -> Record:
    """The same for a caller that has the text, which a Doc is slow to put together."""
    aspects = [_aspect_record(span, text) for span in annotations.get_aspects(doc)]
    record: Record = {"text": text, "aspects": aspects}
    if annotations.has_group(doc, annotations.IMPLICIT):
        implicit = annotations.get_implicit_aspects(doc)
        record["implicit_aspects"] = [_aspect_record(span, text) for span in implicit]
    if annotations.has_group(doc, annotations.CATEGORIES):
        record["categories"] = [_category_record(c, text) for c in annotations.get_categories(doc)]
    return record


def _span_record(span: Span, text: str) -> SpanRecord:
    start, end = annotations.offsets_of(span)
    return {"text": text[start:end], "start": start, "end": end}


def _aspect_record(span: Span, text: str) -> AspectRecord:
    record: AspectRecord = {
        **_span_record(span, text),
        "polarity": annotations.get_polarity(span),
        "score": annotations.get_score(span),
    }
    if (opinions := annotations.find_opinions(span)) is not None:
        record["opinions"] = [_span_record(opinion, text) for opinion in opinions]
    return record


def _category_record(category: annotations.Category, text: str) -> CategoryRecord:
    return {
        **_span_record(category.sentence, text),
        "label": category.label,
        "score": category.score,
        "polarity": category.polarity,
    }
