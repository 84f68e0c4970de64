"""A Doc's aspects as a record and as HTML."""

import html
from itertools import pairwise
from typing import Any

from spacy import displacy
from spacy.tokens import Doc, Span

from spacy_absa import annotations
from spacy_absa.records import AspectRecord, Record

_COLOURS = {"positive": "#a8e6b0", "negative": "#ffb3ab", "neutral": "#dde1e6"}


def to_dict(doc: Doc) -> Record:
    """A JSON-ready record. Offsets are Python character offsets into its `text`."""
    return {"text": doc.text, "aspects": list(map(_aspect_record, annotations.get_aspects(doc)))}


def render(doc: Doc, *, page: bool = False) -> str:
    """displaCy HTML with each aspect coloured by its polarity: a fragment, or a whole `page`."""
    aspects = annotations.get_aspects(doc)
    labels = [html.escape(annotations.get_polarity(a) or annotations.UNLABELLED) for a in aspects]
    labelled = list(zip(aspects, labels, strict=True))
    parsed: dict[str, Any] = {"text": doc.text, "title": None}
    if any(left.end > right.start for left, right in pairwise(aspects)):
        style = "span"  # highlights cannot overlap; underlines can
        parsed["tokens"] = [token.text for token in doc]
        parsed["spans"] = [
            {"start_token": a.start, "end_token": a.end, "label": label} for a, label in labelled
        ]
    else:
        style = "ent"
        parsed["ents"] = [
            {"start": a.start_char, "end": a.end_char, "label": label} for a, label in labelled
        ]
    options = {"colors": _COLOURS}
    return displacy.render(parsed, style, page=page, jupyter=False, options=options, manual=True)


def _aspect_record(span: Span) -> AspectRecord:
    return {
        "text": span.text,
        "start": span.start_char,
        "end": span.end_char,
        "polarity": annotations.get_polarity(span),
        "score": annotations.get_score(span),
    }
