"""The bundled model through the public interface."""

import pytest
import spacy
from hypothesis import given

import spacy_absa
from spacy_absa.runtime.checkpoint import BUNDLE_DIR
from tests.helpers import messy_text, pairs

GOOD_AND_BAD = [("pizza", "positive"), ("service", "negative")]


@pytest.mark.parametrize(
    "text",
    [
        "The pizza was delicious but the service was terrible.",
        "The pizza was delicious.the service was terrible",
        "  Delicious pizza\r\nTerrible service\n",
        "Delicious pizza😋🍕 but terrible \u200bservice\ufe0f.",
        "Delicious \u200cpizza\u200d, terrible service",
        "<p>Delicious <b>pizza</b></p><p>Terrible service&nbsp;</p>",
        "The &quot;pizza&quot; was delicious.<BR/>The service wasn&#39;t good.",
        "The pizza was delicious [SEP] [MASK] but the service was terrible.",
        "The pizza was delicious. " + "x" * 5000 + " " + "!" * 5000 + " Terrible service.",
        "The pizza was delicious. " + "Then we went home. " * 300 + "The service was terrible.",
        "the pizza was delicious "
        + "and we sat and we talked " * 200
        + "but the service was awful",
    ],
    ids=lambda text: ascii(text[-45:]),
)
def test_finds_aspects_in_text_as_people_write_it(nlp, text):
    assert pairs(nlp(text)) == GOOD_AND_BAD


def test_the_same_term_can_have_two_polarities(nlp):
    doc = nlp("The soup was wonderful on Monday. The soup was awful on Friday.")
    assert [(a.start_char, a._.polarity) for a in doc._.aspects] == [
        (4, "positive"),
        (38, "negative"),
    ]


@pytest.mark.parametrize("text", ["", " ", " \n\t", "😍", "<br />", "\u200b"])
def test_text_without_aspects(nlp, text):
    assert spacy_absa.to_dict(nlp(text)) == {"text": text, "aspects": [], "implicit_aspects": []}


def test_a_fact_has_no_term_and_an_unnamed_opinion_is_implicit(nlp):
    assert nlp("We left at noon.")._.aspects == []
    (implicit,) = nlp("Way too expensive.")._.implicit_aspects
    assert (implicit.text, implicit._.polarity) == ("Way too expensive.", "negative")


@given(messy_text)
def test_offsets_slice_the_unaltered_text(nlp, text):
    record = spacy_absa.to_dict(nlp(text))
    assert record["text"] == text
    previous_end = 0
    for aspect in record["aspects"]:
        assert previous_end <= aspect["start"] < aspect["end"]
        assert text[aspect["start"] : aspect["end"]] == aspect["text"] == aspect["text"].strip()
        assert 0 < aspect["score"] <= 1
        previous_end = aspect["end"]


def test_the_group_can_be_counted_after_its_doc_is_gone(nlp):
    assert len(nlp("The pizza was delicious.").spans["aspects"]) == 1


def test_polarity_scores_are_probabilities(nlp):
    (aspect,) = nlp("The pizza was delicious.")._.aspects
    scores = aspect._.polarity_scores
    assert set(scores) == {"positive", "negative", "neutral"}
    assert sum(scores.values()) == pytest.approx(1, abs=1e-3)
    assert max(scores, key=scores.get) == aspect._.polarity == "positive"


def test_works_without_a_sentence_splitter():
    nlp = spacy.blank("en")
    nlp.add_pipe("absa_aspect_tagger")
    nlp.add_pipe("absa_polarity")
    assert pairs(nlp("The pizza was delicious. The service was terrible.")) == GOOD_AND_BAD


def test_works_after_a_parser_and_leaves_its_tokens(english):
    text = "Superb screen, shame about the keyboard."
    doc = english(text)
    assert pairs(doc) == [("screen", "positive"), ("keyboard", "negative")]
    assert [token.text for token in doc] == [token.text for token in english.make_doc(text)]


def test_refuses_another_language():
    nlp = spacy.blank("de")
    nlp.add_pipe("absa_aspect_tagger")
    with pytest.raises(ValueError, match="reads English, but this pipeline's language is 'de'"):
        nlp("Die Suppe war gut.")


def test_bundle_is_small():
    assert sum(path.stat().st_size for path in BUNDLE_DIR.iterdir()) < 40_000_000
