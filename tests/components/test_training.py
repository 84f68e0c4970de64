import shutil

import numpy as np
import pytest
import spacy
from spacy.training import Example

import spacy_absa
from spacy_absa.architectures.networks import shim_of
from spacy_absa.data.examples import examples_for
from spacy_absa.mentions import LabelledText
from spacy_absa.nn.joint import JointNetwork
from tests.helpers import (
    TRAINING_TEXTS,
    gold_pairs,
    joint_pipeline,
    labelled,
    pairs,
    results,
    train,
)

TEXTS = [text.text for text in TRAINING_TEXTS]
GOLD = list(map(gold_pairs, TRAINING_TEXTS))


@pytest.fixture(scope="module")
def trained(tiny_encoder):
    return train(joint_pipeline(tiny_encoder))


@pytest.fixture
def passes(monkeypatch):
    """A list that grows with each pass through a network."""
    calls, forward = [], JointNetwork.forward
    monkeypatch.setattr(JointNetwork, "forward", lambda *args: calls.append(1) or forward(*args))
    return calls


def test_overfits_and_reloads_without_its_encoder(tiny_encoder, tmp_path):
    encoder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    nlp = train(joint_pipeline(str(encoder)))
    assert [pairs(doc) for doc in nlp.pipe(TEXTS)] == GOLD
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(encoder)
    assert len(list(tmp_path.rglob("*.safetensors"))) == 1
    expected = results(nlp.pipe(TEXTS))
    assert results(spacy.load(tmp_path / "saved").pipe(TEXTS)) == expected
    assert results(joint_pipeline("gone").from_bytes(nlp.to_bytes()).pipe(TEXTS)) == expected


def test_learns_through_overlapping_windows(tiny_encoder):
    nlp = train(joint_pipeline(tiny_encoder, window=8))
    assert [pairs(doc) for doc in nlp.pipe(TEXTS)] == GOLD


def test_both_pipes_share_one_encoder_pass(tiny_encoder, passes):
    nlp = train(joint_pipeline(tiny_encoder))
    passes.clear()
    assert len(nlp(TEXTS[0])._.aspects) == 2
    assert len(passes) == 1
    nlp.update(list(examples_for(nlp, TRAINING_TEXTS)), sgd=False)  # as `spacy train` calls it
    assert len(passes) == 2


def test_scores_polarity_on_gold_spans(trained):
    (example,) = examples_for(trained, [labelled(TEXTS[0], soup="positive", waiter="positive")])
    with trained.select_pipes(enable="absa_polarity"):
        example.predicted.spans["aspects"] = []
        scores = trained.evaluate([example])
    assert (scores["polarity_acc"], scores["end_to_end_f"]) == (0.5, 0)


def test_polarity_sourced_alone_keeps_its_trained_weights(trained, tmp_path):
    trained.to_disk(tmp_path / "both")
    nlp = spacy.blank("en")
    source = spacy.load(tmp_path / "both", exclude=["absa_aspect_tagger"])
    nlp.add_pipe("absa_polarity", source=source)
    nlp.to_disk(tmp_path / "alone")
    shutil.rmtree(tmp_path / "both")
    doc = trained(TEXTS[0], disable=["absa_polarity"]).copy()
    assert results([spacy.load(tmp_path / "alone")(doc)]) == results([trained(TEXTS[0])])


def test_trained_polarity_does_not_read_the_bundled_taggers_pass(trained):
    nlp = spacy.blank("en")
    nlp.add_pipe("absa_aspect_tagger")
    nlp.add_pipe("absa_polarity", source=trained)
    assert results([nlp(TEXTS[0])])[0][1] == results([trained(TEXTS[0])])[0][1]


def test_own_labels(tiny_encoder, tmp_path):
    texts = [labelled("Great soup", soup="yum"), labelled("Foul tea", tea="yuck")]
    train(joint_pipeline(tiny_encoder), texts).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert nlp.get_pipe("absa_polarity").labels == ("yuck", "yum")
    assert [pairs(nlp(text.text)) for text in texts] == list(map(gold_pairs, texts))


def test_initialize_keeps_the_bundled_weights(nlp):
    initialized = spacy_absa.load()
    initialized.initialize()
    assert results(initialized.pipe(TEXTS)) == results(nlp.pipe(TEXTS))


def test_fine_tuning_the_bundle_changes_only_that_pipeline(nlp):
    text = labelled("The pizza was cold.", pizza="positive")
    tuned = spacy_absa.load()
    examples = list(examples_for(tuned, [text]))
    optimizer = tuned.resume_training()
    for _ in range(8):
        tuned.update(examples, sgd=optimizer)
    assert pairs(tuned(text.text)) == [("pizza", "positive")]
    assert pairs(nlp(text.text)) == [("pizza", "negative")]


def test_a_frozen_pipe_keeps_its_weights(trained, tmp_path):
    trained.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    tagger, polarity = (shim_of(pipe.model) for _, pipe in nlp.pipeline)
    before = polarity.checkpoint
    nlp.update(list(examples_for(nlp, TRAINING_TEXTS)), exclude=["absa_polarity"])
    assert polarity.checkpoint is before
    assert tagger.checkpoint is not before


def test_saving_over_another_pipeline_loses_no_weights(trained, tmp_path):
    for bundled, sourced in (trained.pipe_names, trained.pipe_names[::-1]):
        nlp = spacy.blank("en")
        nlp.add_pipe(bundled)
        nlp.add_pipe(sourced, source=trained, first=sourced == "absa_aspect_tagger" or None)
        nlp.to_disk(tmp_path)
        assert results(spacy.load(tmp_path).pipe(TEXTS)) == results(nlp.pipe(TEXTS))


def test_partly_labelled_texts_teach_the_tagger_nothing(trained):
    tagger = trained.get_pipe("absa_aspect_tagger")
    examples = [
        *examples_for(trained, [LabelledText(TEXTS[0], (), complete=False)]),
        Example(trained.make_doc(TEXTS[0]), trained.make_doc(TEXTS[0])),
        *examples_for(trained, [LabelledText(TEXTS[0], ())]),
    ]
    _, gradients = tagger.get_loss(examples, tagger.predict(eg.predicted for eg in examples))
    assert [bool(np.any(gradient)) for gradient in gradients] == [False, False, True]


def test_gold_spans_may_come_from_a_dict(tiny_encoder):
    nlp = joint_pipeline(tiny_encoder)
    spans = {"aspects": [(6, 10, "positive")]}
    examples = [Example.from_dict(nlp.make_doc("Great soup"), {"spans": spans})]
    nlp.initialize(lambda: examples)
    assert min(nlp.update(examples).values()) > 0


def test_empty_texts_in_training(tiny_encoder):
    nlp = train(joint_pipeline(tiny_encoder), steps=0)
    losses = nlp.update(list(examples_for(nlp, [labelled(""), labelled(" ")])))
    assert losses == {"absa_aspect_tagger": 0, "absa_polarity": 0}


def test_an_untrained_pipe_says_how_to_train_it(tiny_encoder):
    with pytest.raises(ValueError, match=r"no weights yet\. Train it with `spacy train`"):
        joint_pipeline(tiny_encoder)("Nice soup")


def test_an_unknown_label_is_named(trained):
    examples = list(examples_for(trained, [labelled("Nice soup", soup="postive")]))
    with pytest.raises(ValueError, match=r"also have \['postive'\]"):
        trained.get_pipe("absa_polarity").get_loss(examples, np.zeros((1, 3), dtype="f"))


def test_an_examples_texts_must_match(trained):
    example = Example(trained.make_doc("Nice soup"), trained.make_doc("Nice  soup"))
    with pytest.raises(ValueError, match="need the same text"):
        trained.update([example])
