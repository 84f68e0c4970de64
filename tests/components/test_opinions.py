"""Opinion words, implicit aspects, and learning from a teacher."""

import json
import pickle

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_absa
from spacy_absa.architectures.networks import shim_of
from spacy_absa.components.opinions import opinion_loss
from spacy_absa.data.corpora import read_corpus
from spacy_absa.data.examples import examples_for
from spacy_absa.data.tokenized import Triplet, from_tokens
from spacy_absa.features.bio import PieceScores
from spacy_absa.mentions import FurtherLabels, LabelledText
from spacy_absa.runtime.quantize import quantize
from spacy_absa.tuning.calibrating import calibrate_pipes
from spacy_absa.tuning.teaching import with_soft_labels
from tests.helpers import TRAINING_TEXTS, joint_pipeline, train

LABELLED = [
    from_tokens(text.split(), triplets)
    for text, triplets in {
        "Lovely hot soup but the waiter was not nice .": [
            Triplet((2, 3), (0, 1), "positive"),
            Triplet((5, 6), (7, 9), "negative"),
        ],
        "Way too expensive .": [Triplet(None, (1, 3), "negative")],
        "They serve tea .": [Triplet((2, 3), None, "neutral")],
        "We went home .": [],
    }.items()
]
TEXTS = [text.text for text in LABELLED]
EXPECTED = [
    [("soup", "positive", ["Lovely"]), ("waiter", "negative", ["not nice"])],
    [("Way too expensive.", "negative", ["too expensive"])],
    [("tea", "neutral", [])],
    [],
]


def found(doc):
    aspects = [*doc._.aspects, *doc._.implicit_aspects]
    return [(a.text, a._.polarity, [o.text for o in a._.opinions]) for a in aspects]


@pytest.fixture(scope="module")
def trained(tiny_encoder):
    return train(joint_pipeline(tiny_encoder), LABELLED, steps=120, rate=0.02)


def test_overfits_and_reloads(trained, tmp_path):
    trained.to_disk(tmp_path)
    assert list(map(found, spacy.load(tmp_path).pipe(TEXTS))) == EXPECTED
    scores = trained.evaluate(examples_for(trained, LABELLED))
    assert (scores["triplet_f"], scores["implicit_f"]) == (1, 1)


def test_calibrating_and_quantising_keep_the_results(trained, tiny_encoder):
    copy = pickle.loads(pickle.dumps(trained))
    calibrate_pipes(copy, list(examples_for(copy, LABELLED)))
    bundle = quantize(shim_of(copy.get_pipe("absa_polarity").model).checkpoint)
    nlp = joint_pipeline(tiny_encoder)
    for _, pipe in nlp.pipeline:
        shim_of(pipe.model).reset(bundle)
    assert list(map(found, nlp.pipe(TEXTS))) == EXPECTED


def test_a_student_with_other_pieces_learns_every_head_from_soft_labels(trained, encoders):
    unlabelled = [LabelledText(text, (), complete=False) for text in TEXTS]
    taught = list(with_soft_labels(trained, unlabelled))
    student = train(joint_pipeline(encoders("roberta")), taught, steps=150, rate=0.02)
    assert list(map(found, student.pipe(TEXTS))) == EXPECTED


def test_a_teacher_fills_in_only_what_is_not_labelled(trained):
    assert list(with_soft_labels(trained, LABELLED)) == LABELLED


def test_heads_without_labels_find_nothing(tiny_encoder):
    nlp = train(joint_pipeline(tiny_encoder))
    assert found(nlp(TRAINING_TEXTS[1].text)) == [("battery life", "negative", [])]


def test_the_gradient_is_that_of_the_loss(trained):
    classifier = trained.get_pipe("absa_polarity")
    outputs = classifier.predict(trained.pipe(TEXTS)).opinions
    random = np.random.default_rng(0)
    outputs = [PieceScores(pieces, random.normal(size=own.shape)) for pieces, own in outputs]
    steps = [random.normal(size=own.shape) * 1e-4 for _, own in outputs]
    moved = [PieceScores(p, own + step) for (p, own), step in zip(outputs, steps, strict=True)]
    labels = [text.further for text in LABELLED]
    loss, gradients = opinion_loss(outputs, labels)
    expected = sum((g * step).sum() for g, step in zip(gradients, steps, strict=True))
    assert opinion_loss(moved, labels)[0] - loss == pytest.approx(expected, rel=0.02)
    assert opinion_loss(outputs, [FurtherLabels()] * len(outputs))[0] == 0


def test_results_survive_storage_and_retokenizing(trained):
    docs = list(trained.pipe(TEXTS))
    stored = DocBin().from_bytes(DocBin(store_user_data=True, docs=docs).to_bytes())
    assert list(map(found, stored.get_docs(trained.vocab))) == EXPECTED
    assert found(Doc.from_docs(docs[::-1])) == [*EXPECTED[2], *EXPECTED[0], *EXPECTED[1]]
    with docs[0].retokenize() as retokenizer:
        retokenizer.merge(docs[0][1:3])
    assert found(docs[0]) == [("hot soup", "positive", ["Lovely"]), EXPECTED[0][1]]


def test_records_are_training_input(trained, tmp_path):
    path = tmp_path / "results.jsonl"
    path.write_text("\n".join(json.dumps(spacy_absa.to_dict(doc)) for doc in trained.pipe(TEXTS)))
    assert read_corpus(path) == LABELLED


def test_render_and_correction(trained):
    assert "opinion" in spacy_absa.render(trained(TEXTS[0]))
    doc = trained(TEXTS[1])
    assert "implicit: negative" in spacy_absa.render(doc)
    doc._.implicit_aspects[0]._.polarity = "neutral"
    assert found(doc) == [("Way too expensive.", "neutral", ["too expensive"])]
    assert doc._.aspects == []
