"""What a released version stored still opens. Each archive was written by the version it names."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_absa
from spacy_absa import annotations
from tests.helpers import TRAINING_TEXTS, gold_pairs, pairs, train


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.zip")), ids=lambda path: path.stem)
def stored(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return tmp_path


def assert_as_recorded(docs, stored):
    for doc, then in zip(docs, json.loads((stored / "records.json").read_text()), strict=True):
        now = spacy_absa.to_dict(doc)
        for kind in then.keys() - {"text"}:
            for found, recorded in zip(now[kind], then[kind], strict=True):
                expected = recorded | {"score": pytest.approx(recorded["score"], abs=1e-3)}
                assert {key: found[key] for key in recorded} == expected


def test_a_pipeline_predicts_as_it_did_and_trains_on(stored):
    nlp = spacy.load(stored / "pipeline")
    assert_as_recorded(nlp.pipe(text.text for text in TRAINING_TEXTS), stored)
    train(nlp, steps=2, optimizer=nlp.resume_training())
    assert pairs(nlp(TRAINING_TEXTS[0].text)) == gold_pairs(TRAINING_TEXTS[0])


def test_results_in_a_docbin(stored):
    docs = DocBin().from_disk(stored / "results.spacy").get_docs(spacy.blank("en").vocab)
    assert_as_recorded(docs, stored)


def test_gold_in_a_docbin(stored):
    docs = DocBin().from_disk(stored / "gold.spacy").get_docs(spacy.blank("en").vocab)
    expected = [(list(text.mentions), True) for text in TRAINING_TEXTS]
    assert list(map(annotations.get_gold, docs)) == expected
