import json

import pytest
import spacy
from spacy.tokens import Doc, Span

import spacy_absa


def test_to_dict(nlp):
    record = json.loads(json.dumps(spacy_absa.to_dict(nlp("The soup was great"))))
    soup = {"text": "soup", "start": 4, "end": 8, "polarity": "positive"}
    score = pytest.approx(0.9, abs=0.1)
    aspect = {**soup, "score": score, "opinions": [{"text": "great", "start": 13, "end": 18}]}
    assert record == {"text": "The soup was great", "aspects": [aspect], "implicit_aspects": []}


def test_a_doc_that_no_pipe_has_seen_has_no_aspects():
    assert spacy_absa.to_dict(spacy.blank("en")("Nice soup")) == {
        "text": "Nice soup",
        "aspects": [],
    }


def test_render_marks_aspects_and_escapes_text(nlp):
    page = spacy_absa.render(nlp("The soup was great. <script>alert(1)</script>"), page=True)
    assert "soup" in page.split("<mark")[1].split("</mark>")[0]
    assert "positive" in page
    assert "<script>" not in page


def test_render_shows_overlapping_spans(nlp):
    doc = Doc(nlp.vocab, ["Great", "wine", "list", "<script>"])
    doc.spans["aspects"] = [Span(doc, 1, 2), Span(doc, 1, 3)]
    for span, label in zip(doc._.aspects, ["<i>one", "two"], strict=True):
        span._.polarity = label
    page = spacy_absa.render(doc)
    assert "&lt;i&gt;one" in page
    assert "two" in page
    assert "<i>" not in page
    assert "<script>" not in page
