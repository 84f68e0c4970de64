import json
import math
import re

import numpy as np
import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from thinc.api import Adam, fix_random_seed
from typer.testing import CliRunner

import spacy_absa
from spacy_absa import Category
from spacy_absa.cli.main import app
from spacy_absa.data.examples import examples_for
from spacy_absa.mentions import CategoryMention, LabelledText
from spacy_absa.thresholds import choose_thresholds

GOLD = {
    "lovely soup but rude waiter": {"FOOD": "positive", "SERVICE": "negative"},
    "rude soup but lovely waiter": {"FOOD": "negative", "SERVICE": "positive"},
    "lovely soup": {"FOOD": "positive"},
    "rude waiter": {"SERVICE": "negative"},
    "we went home": {},
}
TEXTS = [
    LabelledText(text, (), False, tuple(CategoryMention(0, len(text), *c) for c in own.items()))
    for text, own in GOLD.items()
]
MIXED = TEXTS[0].text
PAPER = ("MeanVectorCategories", "TreeCnnPolarity")


@Language.component("made_up_tree")
def made_up_tree(doc):
    """Each word hangs from the next."""
    heads = [[int(token.i + 1 < len(doc)), doc.vocab.strings.add("dep")] for token in doc]
    return doc.from_array(["HEAD", "DEP"], np.array(heads, "uint64").reshape(-1, 2))


def untrained(architectures=PAPER, vectors_seed=0, **settings):
    nlp = spacy.blank("en")
    if vectors_seed is not None:
        random = np.random.default_rng(vectors_seed)
        for word in sorted({word for text in GOLD for word in text.split()}):
            nlp.vocab.set_vector(word, random.normal(size=16).astype("f"))
    nlp.add_pipe("made_up_tree")
    for pipe, name in zip(("absa_categories", "absa_polarity"), architectures, strict=True):
        model = {"@architectures": f"spacy_absa.{name}.v1", **settings}
        nlp.add_pipe(pipe, config={"model": model})
    return nlp


def trained(nlp, rate=0.01):
    """One pipe after the other, as the project trains them."""
    fix_random_seed(0)
    examples = list(examples_for(nlp, TEXTS))
    for example in examples:
        made_up_tree(example.predicted)
    for _, pipe in nlp.pipeline[1:]:
        pipe.initialize(lambda: examples, nlp=nlp)
        optimizer = Adam(rate)
        for _ in range(150):
            pipe.update(examples, sgd=optimizer)
    return nlp


@pytest.fixture(scope="module")
def cnn():
    return trained(untrained())


def found(doc):
    return {category.label: category.polarity for category in doc._.categories}


@pytest.mark.parametrize("kind", ["paper", "encoder"])
def test_overfits_with_opposite_polarities_in_a_sentence_and_reloads(
    kind, cnn, tiny_encoder, tmp_path
):
    names = ("EncoderCategories", "AspectPairPolarity")
    settings = {"encoder": tiny_encoder, "encoder_rate_share": 1.0}
    nlp = cnn if kind == "paper" else trained(untrained(names, **settings), 0.005)
    assert list(map(found, nlp.pipe(GOLD))) == list(GOLD.values())
    nlp.to_disk(tmp_path)
    texts = [*GOLD, "", "😍"]
    assert list(map(spacy_absa.to_dict, spacy.load(tmp_path).pipe(texts))) == list(
        map(spacy_absa.to_dict, nlp.pipe(texts))
    )


@pytest.mark.parametrize("text", ["zzz qqq", "soup", "lovely soup " * 250, "😍", "soup " * 1200])
def test_any_supplied_category_gets_an_answer(cnn, text):
    doc = cnn.make_doc(text)
    doc._.categories = [Category(doc[:], "FOOD"), Category(doc[:], "ROOMS")]
    doc = cnn(doc)
    assert list(found(doc)) == ["FOOD", "ROOMS"]
    assert set(found(doc).values()) <= {"positive", "negative", "neutral"}
    assert np.isfinite(cnn.get_pipe("absa_polarity").predict([doc]).logits).all()
    assert all(math.isfinite(category.score) for category in cnn(text)._.categories)


def test_the_bundled_model_labels_supplied_categories(nlp):
    doc = nlp.make_doc("The soup was wonderful. The room was filthy.")
    doc._.categories = [Category(doc[:5], "FOOD"), Category(doc[5:], "ROOMS")]
    assert found(nlp(doc)) == {"FOOD": "positive", "ROOMS": "negative"}


def test_other_is_never_emitted():
    nlp = untrained()
    nlp.get_pipe("absa_categories").max_labels = 1
    assert [list(found(doc)) for doc in trained(nlp).pipe([MIXED, "rude waiter"])] == [["FOOD"], []]


def test_categories_survive_storage_and_retokenizing(cnn):
    doc = cnn(MIXED)
    record = spacy_absa.to_dict(doc)
    assert {(c["start"], c["end"], c["text"]) for c in record["categories"]} == {(0, 27, MIXED)}
    (whole,) = DocBin(store_user_data=True, docs=[doc]).get_docs(cnn.vocab)
    assert spacy_absa.to_dict(whole) == record
    assert found(next(DocBin(docs=[doc]).get_docs(cnn.vocab))) == GOLD[MIXED]
    joined = Doc.from_docs([cnn("we went home"), doc])
    assert [c.score for c in joined._.categories] == [c.score for c in doc._.categories]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:])
    assert spacy_absa.to_dict(doc) == record


def test_render_shades_the_words_of_a_category(cnn):
    doc = cnn(MIXED)
    assert "FOOD: positive" in spacy_absa.render(doc)
    for category, word in [("FOOD", "soup"), ("SERVICE", "waiter")]:
        page = spacy_absa.render(doc, category=category)
        weights = {w: float(n) for n, w in re.findall(r'title="([\d.]+)"[^>]*>(\w+)', page)}
        assert list(weights) == MIXED.split()
        assert weights[word] > weights[({"soup", "waiter"} - {word}).pop()]


def test_analyze_carries_categories(cnn, tmp_path):
    cnn.to_disk(tmp_path / "model")
    (tmp_path / "in.txt").write_text(MIXED)
    paths = [tmp_path / "in.txt", "--model", tmp_path / "model", "-o", tmp_path / "out.jsonl"]
    assert "SERVICE" in CliRunner().invoke(app, ["analyze", *map(str, paths)]).stdout
    record = json.loads((tmp_path / "out.jsonl").read_text())
    assert {c["label"]: c["polarity"] for c in record["categories"]} == GOLD[MIXED]


def test_each_missing_part_is_named(cnn):
    with pytest.raises(ValueError, match="has no bundled weights, so train it first"):
        untrained()("lovely soup")
    with pytest.raises(ValueError, match="reads word vectors, and the pipeline has none"):
        trained(untrained(vectors_seed=None))
    with pytest.raises(ValueError, match="reads the dependency parse, and the Doc has none"):
        cnn(MIXED, disable=["made_up_tree"])
    other = untrained(vectors_seed=1)
    other.get_pipe("absa_categories").from_bytes(
        cnn.get_pipe("absa_categories").to_bytes(exclude=["vocab"])
    )
    with pytest.raises(ValueError, match="trained on other word vectors"):
        other(MIXED)
    with pytest.raises(ValueError, match=r"takes a list of spacy_absa\.Category"):
        cnn.make_doc(MIXED)._.categories = ["FOOD"]


def test_per_category_thresholds_part_what_one_cannot():
    is_gold = np.array([[True, True]] * 20 + [[False, False]] * 20)
    probabilities = np.where(is_gold, [0.8, 0.2], [0.4, 0.1])
    common = choose_thresholds(probabilities, is_gold, n_gold=40, per_category=False)
    own = choose_thresholds(probabilities, is_gold, n_gold=40, per_category=True)
    assert common[0] == common[1]
    assert ((probabilities > own) == is_gold).all()
