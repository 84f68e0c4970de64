"""Trees, and the word weights that spread over them."""

from math import exp

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from spacy_absa.features.spread import spread_weights
from spacy_absa.features.tree import project_tree, read_tree

VOCAB = spacy.blank("en").vocab
# ((the screen) is great)
DISTANCES = [[0, 2, 3, 3], [2, 0, 3, 3], [3, 3, 0, 2], [3, 3, 2, 0]]


def parsed(heads):
    return Doc(VOCAB, ["word"] * len(heads), heads=heads, deps=["dep"] * len(heads))


@pytest.fixture
def bracketed():
    def make(tree):
        Span.set_extension("parse_string", default=tree, force=True)
        return read_tree(Doc(VOCAB, ["the", "screen", "is", "great"]), range(4))

    yield make
    Span.remove_extension("parse_string")


def test_a_head_and_its_dependents_form_a_phrase():
    tree = project_tree(parsed([1, 2, 2, 2]), range(4))
    assert (tree.distances(slice(None)).tolist(), tree.height) == (DISTANCES, 2)


def test_a_bracketed_tree(bracketed):
    tree = bracketed("(ROOT (S (NP (DT the) (NN screen)) (VBZ is) (JJ great)))")
    assert (tree.distances(slice(None)).tolist(), tree.height) == (DISTANCES, 2)
    with pytest.raises(ValueError, match="for each of the 4 tokens"):
        bracketed("(S (DT the) (NN screen))")
    with pytest.raises(ValueError, match="constituency parser such as benepar"):
        bracketed(None)


@pytest.mark.parametrize(("p", "is_shrunk"), [([0, 0.2, 0, 0.1], False), ([0, 1, 0, 0], True)])
def test_weights_follow_the_formula(p, is_shrunk):
    near, far = exp(-(2**2) / (2 * 2)), exp(-(3**2) / (2 * 2))
    received = [
        1 + p[1] * near + p[3] * far,
        1 + p[1] + p[3] * far,
        1 + p[1] * far + p[3] * near,
        1 + p[1] * far + p[3],
    ]
    expected = [4 * r / sum(received) for r in received]
    assert (expected[1] > 1.3) == is_shrunk
    if is_shrunk:
        expected = [1 + (w - 1) * 0.3 / (expected[1] - 1) for w in expected]
    weights = spread_weights(project_tree(parsed([1, 2, 2, 2]), range(4)), np.array(p, "f"))
    assert weights.tolist() == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(0, 30), st.floats(0, 1)), min_size=1, max_size=30))
def test_weights_stay_in_range_on_any_tree(words):
    heads = [head % (i + 1) for i, (head, _) in enumerate(words)]
    tree = project_tree(parsed(heads), range(len(words)))
    weights = spread_weights(tree, np.array([p for _, p in words], "f"))
    assert weights.mean() == pytest.approx(1)
    assert 0.699 < weights.min() <= weights.max() < 1.301
