import pytest
from hypothesis import given

from spacy_absa.features.markup import mask_markup
from tests.helpers import messy_text


@given(messy_text)
def test_masking_keeps_the_length(text):
    assert len(mask_markup(text)) == len(text)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("a<br />b", "a\n\n    b"),
        ('<a href="x y">b</A>', "              b    "),
        ("a &amp; b &nosuch;", "a &     b &nosuch;"),
        ("ok😍\u200bthen", "ok  then"),
        ("see http://x.io/a.", "see              ."),
        ("isn’t", "isn't"),
        ("price <b but size >a, <a bargain>", "price <b but size >a, <a bargain>"),
    ],
)
def test_masking(text, masked):
    assert mask_markup(text) == masked


@pytest.mark.parametrize(
    "sentences",
    [
        ["Good soup. ", "bad tea! ", '"Why?" ', "Who knows"],
        ["good soup.", "bad tea"],
        ["Dr. Who paid $4.50 at amazon.com for 8 oz. of tea, e.g. mint."],
        ["It was... fine... ", "Then not."],
        ["Good soup\n", "Bad tea\r\n", "- fair price"],
        ["A line that was\nwrapped.\n\n", "then more"],
        ["good soup<br />", "bad tea"],
        ["I didn't. ", "We did."],
    ],
)
def test_sentences(nlp, sentences):
    assert [sentence.text_with_ws for sentence in nlp("".join(sentences)).sents] == sentences


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("rude.the soup,tea", ["rude", ".", "the", "soup", ",", "tea"]),
        ("<i>lid</i>&amp;", ["<", "i", ">", "lid", "<", "/", "i", ">", "&amp;"]),
        ("\u200blid😍ok", ["\u200b", "lid", "😍", "ok"]),
        ("chef's don't o'clock 4.5...", ["chef", "'s", "do", "n't", "o'clock", "4.5", "..."]),
    ],
)
def test_tokens(nlp, text, tokens):
    assert [token.text for token in nlp.make_doc(text)] == tokens
