"""Each architecture overfits a few sentences, and gives the same results after saving."""

import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_absa.data.examples import examples_for
from tests.encoders import FAMILIES
from tests.helpers import TRAINING_TEXTS, gold_pairs, pairs, pipeline_of, results, train

TEXTS = [text.text for text in TRAINING_TEXTS]
GOLD = list(map(gold_pairs, TRAINING_TEXTS))
AWKWARD = ["", " ", "😍", "tea", "Dr.\n\nWho <br /> [SEP] </s> cannot", "soup and tea, " * 300]


def model(name, **settings):
    return {"@architectures": f"spacy_absa.{name}.v1", **settings}


def transformer(encoder):
    spans = {"@span_getters": "spacy-transformers.strided_spans.v1", "window": 64, "stride": 48}
    return {"name": encoder, "get_spans": spans, "tokenizer_config": {"use_fast": True}}


def check(nlp, tmp_path, gold=GOLD):
    assert [pairs(doc) for doc in nlp.pipe(TEXTS)] == gold
    nlp.to_disk(tmp_path)
    texts = TEXTS + AWKWARD
    assert results(spacy.load(tmp_path).pipe(texts)) == results(nlp.pipe(texts))
    assert [pairs(nlp(text)) for text in texts] == [pairs(doc) for doc in nlp.pipe(texts)]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(
    ("tagger", "polarity"),
    [
        ("NeurosyntacticTagger", "TwoTowerPolarity"),
        ("BiLstmTagger", "AspectPairPolarity"),
        ("JointTagger", "JointPolarity"),
    ],
)
@pytest.mark.usefixtures("tag_vectors")
def test_on_each_family_of_encoder(encoders, family, tagger, polarity, tmp_path):
    models = [model(name, encoder=encoders(family)) for name in (tagger, polarity)]
    if polarity == "AspectPairPolarity":  # it makes a pass for each of the long text's aspects
        models[1]["window"] = 48
    check(train(pipeline_of(*models), steps=100), tmp_path)


def test_tuned_towers_in_small_windows(tiny_encoder, tmp_path):
    nlp = pipeline_of(
        model("NeurosyntacticTagger", encoder=tiny_encoder, window=24),
        model("TwoTowerPolarity", encoder=tiny_encoder, tune_both=True),
    )
    check(train(nlp), tmp_path)


@pytest.mark.usefixtures("tag_vectors")
def test_last_four_layers_in_small_windows(tiny_encoder, tmp_path):
    nlp = pipeline_of(
        model("BiLstmTagger", encoder=tiny_encoder, window=8, last_layers=4),
        model("AspectPairPolarity", encoder=tiny_encoder, window=8),
    )
    check(train(nlp, steps=100), tmp_path)


@pytest.mark.parametrize("source", ["cnn", "transformer", "listener"])
def test_the_plain_tagger_on_any_tok2vec(source, tiny_encoder, tmp_path):
    nlp = spacy.blank("en")
    pooling = {"pooling": {"@layers": "reduce_mean.v1"}}
    if source == "cnn":
        tok2vec = nlp.get_factory_meta("tok2vec").default_config["model"]
    elif source == "transformer":
        name = "spacy-transformers.Tok2VecTransformer.v3"
        tok2vec = {"@architectures": name, **transformer(tiny_encoder), **pooling}
    else:
        nlp.add_pipe("transformer", config={"model": transformer(tiny_encoder)})
        tok2vec = {"@architectures": "spacy-transformers.TransformerListener.v1", **pooling}
    nlp.add_pipe("absa_aspect_tagger", config={"model": model("Tok2VecTagger", tok2vec=tok2vec)})
    terms = [[(term, None) for term, _ in expected] for expected in GOLD]
    check(train(nlp, rate=0.005), tmp_path, terms)
    if source == "listener":
        with pytest.raises(ValueError, match="Put the transformer or tok2vec that it listens to"):
            nlp("Nice soup", disable=["transformer"])


def test_neurosyntactic_pipes_in_someone_elses_pipeline(english, tiny_encoder):
    """By architecture name and `nlp.initialize`, and then by `source`."""
    own = ["absa_aspect_tagger", "absa_polarity"]
    for name in own:
        english.remove_pipe(name)
    examples = [Example(english(eg.text), eg.y) for eg in examples_for(english, TRAINING_TEXTS)]
    for name, architecture in zip(own, ["NeurosyntacticTagger", "TwoTowerPolarity"], strict=True):
        english.add_pipe(name, config={"model": model(architecture, encoder=tiny_encoder)})
    fix_random_seed(0)
    english.config["initialize"]["lookups"] = None  # they are loaded already
    with english.select_pipes(enable=own):
        optimizer = english.initialize(lambda: examples, sgd=Adam(0.03))
        for _ in range(60):
            english.update(examples, sgd=optimizer)
    other = spacy.load("en_core_web_sm")
    for name in own:
        other.add_pipe(name, source=english)
    assert [pairs(doc) for doc in english.pipe(TEXTS)] == GOLD
    assert [pairs(doc) for doc in other.pipe(TEXTS)] == GOLD
