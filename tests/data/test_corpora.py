import json

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_absa import annotations
from spacy_absa.data.corpora import fingerprint, hold_out_dev, read_corpus, without_overlaps
from spacy_absa.data.examples import reference_docs, tagged_corpus
from spacy_absa.data.spacing import join_tokens
from spacy_absa.mentions import Mention
from tests.helpers import gold_pairs, labelled


@pytest.fixture
def read(tmp_path):
    def read(folder, content):
        path = tmp_path / folder / "corpus"
        path.parent.mkdir()
        path.write_text(content, encoding="utf-8")
        return [(text.text, gold_pairs(text), text.complete) for text in read_corpus(path)]

    return read


def test_semeval_terms_keep_edge_spaces(read):
    term = '<aspectTerm term="lid" polarity="conflict" from="6" to="9"/>'
    xml = f"<s><sentence><text> Odd\xa0 lid </text><aspectTerms>{term}</aspectTerms></sentence></s>"
    assert read("semeval14", xml) == [(" Odd\xa0 lid ", [("lid", "conflict")], True)]


def test_semeval_opinions(read):
    xml = """<Reviews><sentence><text>Hot tea</text><Opinions>
        <Opinion target="NULL" polarity="positive" from="0" to="3"/>
        <Opinion target="tea" polarity="positive" from="4" to="7"/>
        <Opinion target="tea" polarity="negative" from="4" to="7"/>
        </Opinions></sentence><sentence OutOfScope="TRUE"><text>Hi</text></sentence></Reviews>"""
    assert read("semeval16", xml) == [("Hot tea", [("tea", "conflict")], True), ("Hi", [], False)]


def test_semeval_offsets_are_checked(read):
    xml = '<sentence><text>Hot tea</text><aspectTerm term="tea" from="0" to="3"/></sentence>'
    with pytest.raises(ValueError, match="line 1: expected 'tea' at 0, found 'Hot'"):
        read("mams", xml)


def test_memd(read):
    rest = {"opinion": {"from": 0, "to": 3}, "sentiment": "NEG"}
    quads = [{"aspect": {"from": a, "to": b}, **rest} for a, b in [(3, 5), (-1, -1)]]
    rows = json.dumps([{"raw_words": "Do n't buy wool socks !", "quadruples": quads}])
    assert read("memd", rows) == [("Don't buy wool socks!", [("wool socks", "negative")], True)]


def test_acos(read):
    row = "it ' s a fine lid .\t5,6 LID#QUALITY 2 4,5\t-1,-1 ALL#GENERAL 0 -1,-1\n"
    assert read("acos", row) == [("it's a fine lid.", [("lid", "positive")], True)]


def test_dmaste_splits_reviews_into_sentences(read):
    row = "Yes ! ! Weak no . 2 lid .####[([4, 7], [3], 'NEG'), ([-1], [0], 'POS')]####Home\n"
    expected = [("Yes!!", [], True), ("Weak no. 2 lid.", [("no. 2 lid", "negative")], True)]
    assert read("dmaste", row) == expected


def test_oats_marks_terms_that_it_cannot_place(read):
    rows = (
        "Nice mini - bar , barely used .####[['mini-bar', 'c', 'positive', 'Nice']]\n"
        "tea , more tea####[['tea', 'c', 'neutral', 'NULL'], ['NULL', 'c', 'neutral', 'more']]\n"
    )
    assert read("oats", rows) == [
        ("Nice mini-bar, barely used.", [("mini-bar", "positive")], True),
        ("tea, more tea", [], False),
    ]


def test_natural_spacing():
    tokens = "I don 't like `` it '' ( at $ 5 ) , is n't it sad ?"
    assert join_tokens(tokens.split())[0] == """I don't like "it" (at $5), isn't it sad?"""


@given(st.lists(st.sampled_from(["a", "n't", "'", "s", '"', '"b', "(", ")", "-", ".", "$", "é"])))
def test_joined_tokens_stand_at_their_offsets(tokens):
    text, offsets = join_tokens(tokens)
    assert [text[start:end] for start, end in offsets] == tokens
    assert text.replace(" ", "") == "".join(tokens)


def test_overlaps_ignore_case_spacing_and_punctuation():
    texts = [labelled("It isn't good."), labelled("It is good.")]
    assert without_overlaps(texts, {fingerprint("it is n't good")}) == texts[1:]


def test_the_development_split_is_fixed_and_apart():
    texts = [labelled(str(i)) for i in range(400)]
    training, dev = hold_out_dev(texts)
    assert (len(training), len(dev), len({*training, *dev})) == (250, 150, 400)
    assert hold_out_dev(texts) == (training, dev)


def test_stored_gold_keeps_offsets_that_cut_a_token_and_hands_tags_on(tmp_path):
    nlp = spacy.blank("en")
    (doc,) = reference_docs(nlp, [labelled("Nice teapot", tea="positive")])
    doc[1].pos_, doc[1].dep_ = "NOUN", "ROOT"
    DocBin(docs=[doc]).to_disk(tmp_path / "corpus.spacy")
    (example,) = tagged_corpus(tmp_path / "corpus.spacy")(nlp)
    assert annotations.get_gold(example.reference) == ([Mention(5, 8, "positive")], True)
    assert [span.text for span in example.reference._.aspects] == ["teapot"]
    assert (example.predicted[1].pos_, example.predicted[1].dep_) == ("NOUN", "ROOT")
    assert example.predicted._.aspects == []


@pytest.mark.parametrize(
    ("aspect", "message"),
    [
        ({"start": 5, "end": 12}, "expected offsets within the text, found 5 to 12"),
        ({"start": 0, "end": 3, "text": "tea"}, "expected 'tea' at 0, found 'Hot'"),
        ({"start": 0}, "'end' is missing"),
    ],
)
def test_labelled_json_lines(tmp_path, aspect, message):
    path = tmp_path / "labels.jsonl"
    good = json.dumps({"text": "Hot tea", "aspects": [{"start": 4, "end": 7}]})
    path.write_text(good)
    assert read_corpus(path) == [labelled("Hot tea", tea=None)]
    path.write_text(good + "\n" + json.dumps({"text": "Hot tea", "aspects": [aspect]}))
    with pytest.raises(ValueError, match=f"line 2: {message}"):
        read_corpus(path)
