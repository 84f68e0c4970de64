import sys

import pytest

from spacy_absa.errors import AbsaError
from spacy_absa.features.tag_vectors import train_tag_vectors

SEQUENCES = [["DET", "NOUN", "VERB"], ["NOUN", "VERB"]]


def test_only_seen_tags_get_a_vector():
    pytest.importorskip("gensim", reason="gensim needs Python 3.13")
    vectors = train_tag_vectors(SEQUENCES, ["ADJ", "DET", "NOUN"], 6)
    assert vectors.shape == (4, 6)
    assert vectors.any(axis=1).tolist() == [False, False, True, True]


def test_a_missing_gensim_names_the_cure(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(AbsaError, match=r"On Python 3\.13, run: pip install gensim"):
        train_tag_vectors(SEQUENCES, ["NOUN"], 6)
