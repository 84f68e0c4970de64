from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_absa.architectures.networks import featurizer_for
from spacy_absa.features.bio import decode_spans, encode_tags
from spacy_absa.features.windows import cut_windows
from spacy_absa.mentions import Tagged
from spacy_absa.runtime.checkpoint import read_bundle
from tests.helpers import messy_text

CLS, SEP = 101, 102


@pytest.fixture(scope="module")
def featurize():
    return featurizer_for(read_bundle())


@given(st.lists(st.integers(1, 90), max_size=5), st.integers(1, 40))
def test_windows_keep_each_piece_once_and_stay_in_a_sentence(lengths, size):
    bounds = [0, *accumulate(lengths)]
    windows = list(cut_windows(bounds, size))
    assert [i for w in windows for i in range(w.keep_start, w.keep_end)] == list(range(bounds[-1]))
    for window in windows:
        assert window.end - window.start <= size
        assert not any(window.start < bound < window.end for bound in bounds)
        assert window.start in bounds or window.keep_start - window.start >= size // 4
        assert window.end in bounds or window.end - window.keep_end >= size // 4


@given(st.lists(st.integers(1, 9), min_size=1, max_size=80), st.integers(12, 40))
def test_windows_fit_when_pieces_take_several_rows(costs, size):
    windows = list(cut_windows([0, len(costs)], size, costs))
    assert [i for w in windows for i in range(w.keep_start, w.keep_end)] == list(range(len(costs)))
    for window in windows:
        assert sum(costs[window.read]) <= size
        assert window.start <= window.keep_start < window.keep_end <= window.end


@given(messy_text, st.integers(1, 20))
def test_stitching_returns_each_piece_in_order(nlp, featurize, text, repeats):
    inputs = featurize(nlp.make_doc(text * repeats))
    stitched = inputs.stitch([window.array.astype("f") for window in inputs.windows], 3)
    assert stitched[:, 0].tolist() == inputs.pieces.ids
    assert np.array_equal(inputs.stitch(inputs.unstitch(stitched), 3), stitched)
    assert not {CLS, SEP} & set(inputs.pieces.ids)


@given(
    st.lists(st.tuples(st.sampled_from(["tea", "gnocchi", "wine list", "crème"]), st.booleans()))
)
def test_tags_decode_to_the_mentions_that_made_them(nlp, featurize, terms):
    bounds = [0, *accumulate(len(term) + 1 for term, _ in terms)]
    spans = [(a, b - 1) for (a, b), (_, on) in zip(pairwise(bounds), terms, strict=True) if on]
    pieces = featurize(nlp.make_doc(" ".join(term for term, _ in terms))).pieces
    logits = 20 * encode_tags(pieces, [Tagged(*s) for s in spans])
    assert [span[:2] for span in decode_spans(pieces, logits)] == spans


def test_a_span_ends_with_its_sentence(nlp, featurize):
    pieces = featurize(nlp.make_doc("tea\nSoup")).pieces
    all_inside = np.array([[0, 0, 9], [0, 0, 9]], dtype="f")
    assert [span[:2] for span in decode_spans(pieces, all_inside)] == [(0, 3), (4, 8)]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ('"wine list",', ["wine list"]),
        ("'s ginger ale (", ["ginger ale"]),
        ("lid (red).", ["lid (red)"]),
        ("C++", ["C++"]),
        ("- 's", []),
    ],
)
def test_punctuation_is_trimmed_from_a_spans_edges(nlp, featurize, text, terms):
    pieces = featurize(nlp.make_doc(text)).pieces
    all_inside = np.tile(np.array([0, 0, 9], dtype="f"), (len(pieces), 1))
    assert [text[a:b] for a, b, _ in decode_spans(pieces, all_inside)] == terms


def test_each_piece_gets_its_tokens_tags(nlp, featurize):
    words, deps, pos = ["Nice", "gnocchi"], ["amod", "unheard-of"], ["ADJ", "NOUN"]
    ((window, _, _),) = featurize(Doc(nlp.vocab, words, deps=deps, heads=[1, 1], pos=pos)).windows
    names = ["", *read_bundle().spec.syntax_tags]
    tags = [(names[dep], names[pos]) for _, dep, pos in window]
    assert tags == [("", ""), ("amod", "ADJ"), *[("", "NOUN")] * 3, ("", "")]
    assert (window[0, 0], window[-1, 0]) == (CLS, SEP)
