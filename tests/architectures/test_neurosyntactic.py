import pytest
import spacy
import torch
from spacy.tokens import Doc

from spacy_absa.architectures.networks import featurizer_for, shim_of
from spacy_absa.data.examples import examples_for
from spacy_absa.features.bio import encode_tags
from spacy_absa.features.tag_pair import TagPairFeaturizer
from spacy_absa.mentions import Tagged
from spacy_absa.nn import two_tower
from spacy_absa.runtime.modules import read_weights
from tests.helpers import TRAINING_TEXTS, pipeline_of, train


def neurosyntactic(encoder, second=None, **tower_settings):
    tagger = {"@architectures": "spacy_absa.NeurosyntacticTagger.v1", "encoder": encoder}
    towers = {"@architectures": "spacy_absa.TwoTowerPolarity.v1", "encoder": second or encoder}
    return pipeline_of(tagger, towers | tower_settings)


def checkpoint(nlp, pipe):
    return shim_of(nlp.get_pipe(pipe).model).checkpoint


def tokens(featurizer, ids):
    return " ".join(map(featurizer.tokenizer.id_to_token, ids))


def test_the_exact_input_for_one_sentence(tiny_encoder):
    nlp = train(neurosyntactic(tiny_encoder), steps=0)
    featurize = featurizer_for(checkpoint(nlp, "absa_aspect_tagger"))
    syntax = {
        "deps": ["amod", "ROOT", "punct"],
        "pos": ["ADJ", "NOUN", "PUNCT"],
        "heads": [1, 1, 1],
    }
    inputs = featurize(Doc(nlp.vocab, ["Nice", "appetizers", "!"], [True, False, False], **syntax))
    ((array, rows, _),) = inputs.windows
    assert tokens(featurize, array[:, 0]) == (
        "[CLS] am ##od ad ##j root noun pun ##ct pun ##ct [SEP] nice app ##eti ##zers ! [SEP]"
    )
    assert array[:, 1].tolist() == [0] * 12 + [1] * 6
    # Only these rows reach the loss.
    assert tokens(featurize, array[rows, 0]) == "nice app ##eti ##zers !"
    tags = encode_tags(inputs.pieces, [Tagged(5, 15)]).argmax(axis=1)
    assert ["OBI"[tag] for tag in tags] == list("OBIIO")


@pytest.mark.parametrize(
    ("family", "pair", "types", "summary_row"),
    [
        ("bert", "[CLS] A [SEP] B [SEP]", [0, 0, 0, 1, 1], 0),
        ("roberta", "<s> A </s> </s> B </s>", [0] * 6, 0),
        ("modernbert", "<s> A </s> B </s>", [0] * 5, 0),
        ("xlnet", "A <sep> B <sep> <cls>", [0, 0, 1, 1, 2], -1),
        ("gpt2", "A B", [0, 1], -1),
    ],
)
def test_each_familys_special_tokens(encoders, family, pair, types, summary_row):
    nlp = train(neurosyntactic(encoders(family)), steps=0)
    featurizer = featurizer_for(checkpoint(nlp, "absa_aspect_tagger"))
    array, second_start = featurizer.pair.fill([-1], [-2])
    names = [{-1: "A", -2: "B"}.get(i) or tokens(featurizer, [i]) for i in array[:, 0].tolist()]
    assert (" ".join(names), array[:, 1].tolist()) == (pair, types)
    assert (names[second_start], featurizer.pair.summary_row) == ("B", summary_row)


def test_a_long_sentence_is_windowed_with_its_tags(tiny_encoder):
    nlp = train(neurosyntactic(tiny_encoder), steps=0)
    featurize = TagPairFeaturizer(checkpoint(nlp, "absa_polarity").tokenizer_json, [], 40)
    words = ["tea", "eat", "soup"] * 30
    pos = ["VERB" if word == "eat" else "NOUN" for word in words]
    inputs = featurize(Doc(nlp.vocab, words, pos=pos, deps=["ROOT"] * 90, heads=[0] * 90))
    kept = []
    for array, rows, _ in inputs.windows:
        assert len(array) <= 40
        tags, sentence, _ = tokens(featurize, array[1:, 0]).split("[SEP]")
        assert tags.split()[1::2] == ["verb" if w == "eat" else "noun" for w in sentence.split()]
        kept += tokens(featurize, array[rows, 0]).split()
    assert kept == words


@pytest.mark.parametrize("tune_both", [False, True])
def test_tower_one_starts_as_the_trained_taggers_encoder(tiny_encoder, tune_both):
    nlp = train(neurosyntactic(tiny_encoder, tune_both=tune_both), steps=3)
    examples = list(examples_for(nlp, TRAINING_TEXTS))
    nlp.get_pipe("absa_polarity").initialize(lambda: examples)
    before = read_weights(checkpoint(nlp, "absa_polarity"))
    for _ in range(2):  # the head starts at zero, so the first step reaches no tower
        nlp.update(examples, exclude=["absa_aspect_tagger"], annotates=["made_up_syntax"])
    tagger, after = (read_weights(checkpoint(nlp, name)) for name in nlp.pipe_names[1:])
    name = "encoder.encoder.layer.0.output.dense.weight"
    assert torch.equal(before[name], tagger[name])
    assert torch.equal(after[name], tagger[name]) != tune_both
    assert not torch.equal(after[f"sentence_{name}"], before[f"sentence_{name}"])


def test_each_tower_runs_once_a_sentence(tiny_encoder, monkeypatch):
    nlp = train(neurosyntactic(tiny_encoder))
    batches, encode = [], two_tower.encode
    monkeypatch.setattr(two_tower, "encode", lambda *a: batches.append(len(a[1])) or encode(*a))
    assert len(nlp(TRAINING_TEXTS[0].text)._.aspects) == 2
    assert batches == [1, 1]


def test_a_pipeline_without_a_parser_is_told_what_to_add(tiny_encoder):
    nlp = spacy.blank("en")
    nlp.add_pipe("absa_aspect_tagger", source=train(neurosyntactic(tiny_encoder), steps=0))
    with pytest.raises(ValueError, match=r"no DEP or POS\. Put it after a tagger"):
        nlp("Nice soup")


def test_two_towers_need_the_neurosyntactic_tagger(tiny_encoder):
    towers = {"@architectures": "spacy_absa.TwoTowerPolarity.v1", "encoder": tiny_encoder}
    nlp = pipeline_of({"@architectures": "spacy_absa.BundledTagger.v1"}, towers)
    with pytest.raises(ValueError, match=r"spacy_absa\.NeurosyntacticTagger\.v1 before it"):
        nlp.initialize()


def test_the_towers_must_match(encoders):
    with pytest.raises(ValueError, match="Give both pipes the same `encoder`"):
        neurosyntactic(encoders("bert"), encoders("roberta")).initialize()


def test_a_missing_encoder_names_the_cure(tmp_path):
    with pytest.raises(ValueError, match=r"Cannot load the encoder .* give the path of a folder"):
        neurosyntactic(str(tmp_path)).initialize()
