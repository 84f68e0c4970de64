"""A text's result is the same however it is computed or stored."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span

import spacy_absa
from tests.helpers import REVIEWS, pairs, results

TEXTS = [*REVIEWS[:60], "", " "]


@pytest.fixture(scope="module")
def expected(nlp):
    found = results(map(nlp, TEXTS))
    assert sum(len(record["aspects"]) for record, _ in found) > len(TEXTS)
    return found


@pytest.mark.parametrize("batch_size", [1, 7, 1000])
def test_batches(nlp, expected, batch_size):
    assert results(nlp.pipe(TEXTS[::-1], batch_size=batch_size)) == expected[::-1]


def test_threads(nlp, expected):
    with ThreadPoolExecutor(4) as pool:
        assert results(pool.map(nlp, TEXTS)) == expected


def test_running_twice(nlp, expected):
    assert results(nlp.pipe(nlp.pipe(TEXTS))) == expected


def test_docbin_with_user_data(nlp, expected):
    stored = DocBin(store_user_data=True, docs=nlp.pipe(TEXTS)).to_bytes()
    assert results(DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)) == expected


def test_default_docbin_keeps_terms_and_polarities(nlp):
    docs = list(nlp.pipe(TEXTS))
    restored = DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(spacy.blank("en").vocab)
    assert list(map(pairs, restored)) == list(map(pairs, docs))


def test_copied_and_pickled_docs(nlp, expected):
    docs = list(nlp.pipe(TEXTS))
    assert results(doc.copy() for doc in docs) == expected
    assert results(pickle.loads(pickle.dumps(docs))) == expected


def test_saved_pipeline_holds_the_weights_once(nlp, expected, tmp_path):
    for _ in range(2):
        nlp.to_disk(tmp_path)
    assert len(list(tmp_path.rglob("*.onnx"))) == 1
    assert results(spacy.load(tmp_path).pipe(TEXTS)) == expected


def test_pipeline_as_bytes(nlp, expected):
    assert results(spacy_absa.load().from_bytes(nlp.to_bytes()).pipe(TEXTS)) == expected


def test_from_docs(nlp):
    docs = list(nlp.pipe(TEXTS))
    merged = Doc.from_docs(docs)
    assert pairs(merged) == [pair for doc in docs for pair in pairs(doc)]
    assert results([merged])[0][1] == [scores for _, found in results(docs) for scores in found]


ROUND_TRIPS = {
    "none": lambda doc: doc,
    "bytes": lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),  # as from a worker process
    "docbin": lambda doc: next(DocBin(store_user_data=True, docs=[doc]).get_docs(doc.vocab)),
    "from_docs": lambda doc: Doc.from_docs([doc]),
    "copy": Doc.copy,
}


@pytest.mark.parametrize("round_trip", ROUND_TRIPS.values(), ids=ROUND_TRIPS)
def test_merge_entities_later_in_the_pipeline(nlp, round_trip):
    text = "In New York City the pizza was great. In San Francisco we had awful service"
    merging = spacy_absa.load()
    places = [{"label": "GPE", "pattern": name} for name in ("New York City", "San Francisco")]
    merging.add_pipe("entity_ruler").add_patterns(places)
    merging.add_pipe("merge_entities")
    doc = round_trip(merging(text))
    assert doc[1].text == "New York City"
    assert [span.text for span in doc.spans["aspects"]] == ["pizza", "service"]
    assert results([doc]) == results([nlp(text)])


@given(st.sampled_from(REVIEWS), st.sets(st.integers(0, 15)), st.sampled_from(list(ROUND_TRIPS)))
def test_any_merges_leave_each_aspect_covered(nlp, text, pair_numbers, loaded_by):
    doc = ROUND_TRIPS[loaded_by](nlp(text))
    before = spacy_absa.to_dict(doc)["aspects"]
    with doc.retokenize() as retokenizer:
        for first in (2 * n for n in pair_numbers if 2 * n + 2 <= len(doc)):
            retokenizer.merge(doc[first : first + 2])
    after = spacy_absa.to_dict(doc)["aspects"]
    assert all(text[a["start"] : a["end"]] == a["text"] for a in after)
    assert all(any(a["start"] <= b["start"] < b["end"] <= a["end"] for a in after) for b in before)
    assert {(a["polarity"], a["score"]) for a in after} <= {
        (b["polarity"], b["score"]) for b in before
    }


def test_an_aspect_merged_into_a_longer_token_keeps_its_result(nlp):
    doc = nlp("The pizza was great.")
    scores = doc._.aspects[0]._.polarity_scores
    with doc.retokenize() as retokenizer:
        retokenizer.merge(Span(doc, 0, 2))
    assert pairs(doc) == [("The pizza", "positive")]
    assert doc._.aspects[0]._.polarity_scores == scores
