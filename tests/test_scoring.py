import pytest

from spacy_absa.mentions import Mention, merge_mentions
from spacy_absa.scoring import score_end_to_end, score_polarity, score_terms

GOLD = [[Mention(0, 4, "positive"), Mention(5, 9, "conflict")], [], [Mention(0, 3, "negative")]]
FOUND = [
    [Mention(0, 4, "positive"), Mention(5, 9, "negative")],
    [Mention(2, 4, "neutral")],
    [Mention(0, 3, "positive")],
]


def test_terms_count_conflicts_and_texts_without_aspects():
    expected = {"term_p": 3 / 4, "term_r": 1, "term_f": 6 / 7}
    assert score_terms(GOLD, FOUND) == pytest.approx(expected)


def test_terms_need_exact_offsets():
    assert score_terms([[Mention(0, 4)]], [[Mention(0, 5)]])["term_f"] == 0


def test_end_to_end_leaves_out_a_conflict_and_the_prediction_on_it():
    expected = {"end_to_end_p": 1 / 3, "end_to_end_r": 1 / 2, "end_to_end_f": 2 / 5}
    assert score_end_to_end(GOLD, FOUND) == pytest.approx(expected)


def test_polarity():
    scores = score_polarity(["a", "a", "b", "c"], ["a", "b", "b", "b"])
    expected = {"polarity_acc": 1 / 2, "polarity_macro_f": (2 / 3 + 1 / 2 + 0) / 3}
    assert scores == pytest.approx(expected)


def test_nothing_to_score():
    assert set({**score_terms([], []), **score_polarity([], [])}.values()) == {None}


def test_duplicates_merge_and_two_polarities_conflict():
    mentions = [Mention(5, 9, "positive"), Mention(0, 4, "neutral"), Mention(5, 9, "negative")]
    assert merge_mentions(mentions * 2) == (Mention(0, 4, "neutral"), Mention(5, 9, "conflict"))
