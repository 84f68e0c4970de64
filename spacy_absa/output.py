"""A Doc's results as a record."""

from spacy.tokens import Doc, Span

from spacy_absa import annotations
from spacy_absa.records import AspectRecord, CategoryRecord, Record


def to_dict(doc: Doc) -> Record:
    """A JSON-ready record. Offsets are Python character offsets into its `text`."""
    aspects = list(map(_aspect_record, annotations.get_aspects(doc)))
    record: Record = {"text": doc.text, "aspects": aspects}
    if annotations.has_group(doc, annotations.CATEGORIES):
        record["categories"] = list(map(_category_record, annotations.get_categories(doc)))
    return record


def _aspect_record(span: Span) -> AspectRecord:
    return {
        "text": span.text,
        "start": span.start_char,
        "end": span.end_char,
        "polarity": annotations.get_polarity(span),
        "score": annotations.get_score(span),
    }


def _category_record(category: annotations.Category) -> CategoryRecord:
    return {
        "text": category.sentence.text,
        "start": category.sentence.start_char,
        "end": category.sentence.end_char,
        "label": category.label,
        "score": category.score,
        "polarity": category.polarity,
    }
