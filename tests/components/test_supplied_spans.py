import pytest
import spacy
from spacy.tokens import Span

import spacy_absa
from tests.helpers import REVIEWS, pairs, results

TEXT = "The wine list was superb but the service was terrible."


def polarity_only():
    nlp = spacy.blank("en")
    nlp.add_pipe("absa_polarity")
    return nlp


def test_span_ruler_spans_keep_their_labels_and_the_tagger_fills_in():
    nlp = spacy_absa.load()
    ruler = nlp.add_pipe("span_ruler", config={"spans_key": "aspects"}, before="absa_aspect_tagger")
    ruler.add_patterns([{"label": "DRINK", "pattern": "wine", "id": "vino"}])
    doc = nlp(TEXT)
    assert pairs(doc) == [("wine", "positive"), ("service", "negative")]
    assert [span.label_ for span in doc._.aspects] == ["DRINK", "negative"]
    assert doc._.aspects[0].id_ == "vino"


def test_polarity_alone_labels_unsorted_and_overlapping_spans():
    nlp = polarity_only()
    doc = nlp.make_doc(TEXT)
    doc.spans["aspects"] = [Span(doc, 7, 8), Span(doc, 1, 3), Span(doc, 1, 2)]
    expected = [("wine", "positive"), ("wine list", "positive"), ("service", "negative")]
    assert pairs(nlp(doc)) == expected


def test_polarity_alone_agrees_with_polarity_after_the_tagger(nlp):
    tagged = list(nlp.pipe(REVIEWS[:20], disable=["absa_polarity"]))
    assert {polarity for doc in tagged for _, polarity in pairs(doc)} == {None}
    copies = [doc.copy() for doc in tagged]
    assert results(polarity_only().pipe(copies)) == results(nlp.pipe(REVIEWS[:20]))


@pytest.mark.parametrize(
    ("text", "polarity"), [("🍕 was delicious", "positive"), ("🍕", "neutral")]
)
def test_a_span_without_word_pieces_gets_a_polarity(text, polarity):
    nlp = polarity_only()
    doc = nlp.make_doc(text)
    doc.spans["aspects"] = [doc[0:1]]
    assert pairs(nlp(doc)) == [("🍕", polarity)]


def test_polarity_without_spans_says_what_to_add():
    with pytest.raises(ValueError, match='Add "absa_aspect_tagger" before it, or a "span_ruler"'):
        polarity_only()(TEXT)
    assert polarity_only()(" ")._.aspects == []


def test_a_polarity_can_be_corrected(nlp):
    doc = nlp("The service was terrible.")
    doc._.aspects[0]._.polarity = "neutral"
    assert pairs(doc) == [("service", "neutral")]
    assert doc.spans["aspects"][0].label_ == "neutral"
    assert doc._.aspects[0]._.polarity_scores is None
