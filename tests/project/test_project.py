import json
import shutil
import subprocess
import sys

import numpy as np
import project_data
import pytest
import reproduce
import spacy
import stages
import teach
from convert import convert
from cross_validation import one_standard_error
from english_corpus import SOURCES, Mix
from post_train import post_train
from reproduce import ROWS, Study
from train import train

import spacy_absa
from spacy_absa.annotations import get_further_labels
from spacy_absa.data.corpora import fingerprint
from spacy_absa.data.examples import describe_gold, reference_docs, tagged_corpus
from tests.helpers import ROOT, SAMPLE, TRAINING_TEXTS, labelled

needs_parser = pytest.mark.skipif(
    not spacy.util.is_package("en_core_web_sm"),
    reason="run: python -m spacy download en_core_web_sm",
)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@needs_parser
def test_spacy_project_trains_and_evaluates(tiny_encoder, tmp_path):
    project = tmp_path / "a project"
    for name in ("scripts", "configs", "assets"):
        shutil.copytree(ROOT / name, project / name)
    shutil.copy(ROOT / "project.yml", project)
    for command in ("train", "evaluate"):
        settings = ["--vars.encoder", tiny_encoder, "--vars.max_steps", "4"]
        run = [sys.executable, "-m", "spacy", "project", "run", command, ".", *settings]
        done = subprocess.run(run, cwd=project, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    nlp = spacy.load(project / "training" / "model-best")
    assert nlp.pipe_names[-3:] == ["attribute_ruler", "absa_aspect_tagger", "absa_polarity"]
    text = "Ive been waiting 4 ages, it's gonna be cold."
    tags = [[(t.dep_, t.pos_) for t in p(text)] for p in (nlp, spacy.load("en_core_web_sm"))]
    assert tags[0] == tags[1]
    scores = json.loads((project / "training" / "scores.json").read_text())["sample"]
    assert set(scores) >= {"term_f", "polarity_acc", "polarity_macro_f", "end_to_end_f"}


@needs_parser
@pytest.mark.parametrize(
    "config", ["neurosyntactic_tuned", "bert", "features", "features_last_four"]
)
@pytest.mark.usefixtures("tag_vectors")
def test_every_config_trains(config, tiny_encoder):
    convert("sample")
    train(config, "sample", tiny_encoder, max_steps=1)
    nlp = spacy.load("training/model-best")
    assert [n for n in nlp.pipe_names if "absa" in n] == list(stages.load_recipe(config)["stages"])
    assert "aspects" in nlp("Nice soup.").spans


@needs_parser
def test_the_joint_model_trains_as_one_and_is_fine_tuned(tiny_encoder, tmp_path):
    convert("sample")
    train("accurate", "sample", tiny_encoder, max_steps=2, output=tmp_path / "general")
    train("accurate", "sample", "gone", max_steps=2, start="general/model-best")
    for folder in ("general", "training"):
        assert len(list((tmp_path / folder / "model-best").rglob("*.safetensors"))) == 1
    assert "aspects" in spacy.load("training/model-best")("Nice soup.").spans


@needs_parser
def test_a_student_learns_from_each_domains_teacher(tiny_encoder, tmp_path, monkeypatch):
    kept_out = "The soup was kept out."
    mixed = Mix(TRAINING_TEXTS, TRAINING_TEXTS, [kept_out], {fingerprint(kept_out)})
    monkeypatch.setattr(project_data.MixedCorpus, "mixed", lambda *_: mixed)
    monkeypatch.setattr(teach, "unlabelled_sentences", lambda _, name, *__: [f"I like {name}."])
    monkeypatch.setattr(teach, "with_noise", lambda text, _: text)
    spacy_absa.load().to_disk("teacher")
    for domain in ("laptops", "general"):
        teach.teach(domain, tmp_path / "teacher", scale=0.001)
    examples = tagged_corpus(project_data.converted("english_taught", "train"))(spacy.blank("en"))
    taught = [eg.text for eg in examples if get_further_labels(eg.y).soft_terms is not None]
    assert taught == ["I like general.", "I like laptops."]
    train("bundled", "english_taught", tiny_encoder, max_steps=2)
    assert "aspects" in spacy.load("training/model-best")("Nice soup.").spans


@needs_parser
def test_post_training_gives_an_encoder_to_train_on(tiny_encoder, tmp_path):
    post_train(SAMPLE, tmp_path / "adapted", tiny_encoder, max_steps=2)
    convert("sample")
    train("neurosyntactic", "sample", str(tmp_path / "adapted"), max_steps=1)
    assert "aspects" in spacy.load("training/model-best")("Nice soup.").spans


@needs_parser
@pytest.mark.parametrize("config", ["categories_cnn", "categories_transformer"])
def test_categories_train_on_a_folder_of_own_labels(config, tiny_encoder, tmp_path):
    vectors = spacy.blank("en")
    for word, vector in zip(["nice", "rude", "soup", "waiter"], np.eye(4, dtype="f"), strict=True):
        vectors.vocab.set_vector(word, vector)
    vectors.to_disk("vectors")
    rows = [("nice soup", "FOOD", "positive"), ("rude waiter", "STAFF", "negative")] * 5
    lines = [{"text": t, "categories": [{"label": c, "polarity": p}]} for t, c, p in rows]
    (tmp_path / "own").mkdir()
    for split in ("train", "dev", "test"):
        (tmp_path / "own" / f"{split}.jsonl").write_text("\n".join(map(json.dumps, lines)))
    convert("own")
    train(config, "own", tiny_encoder, epochs=2, vectors="vectors")
    nlp = spacy.load("training/model-best")
    assert nlp.get_pipe("absa_categories").labels == ("FOOD", "STAFF")
    assert "FOOD" in [category.label for category in nlp("nice soup")._.categories]
    with pytest.raises(ValueError, match="learns from labelled terms"):
        train("bert", "own", tiny_encoder)


def test_the_one_standard_error_rule():
    accuracies = np.array([[0.5, 0.76, 0.7], [0.5, 0.76, 0.9]])
    assert one_standard_error(accuracies) == 2


def test_reproduce_gives_mean_and_spread_of_finished_runs(tmp_path):
    study = Study(tmp_path, tmp_path, stages.Run("", ""))
    for seed, f_score in enumerate([80, 82]):
        study.scores_file(ROWS[0], seed).write_text(json.dumps({"term_f": f_score}))
    assert study.summarize(ROWS[0], range(5)) == "81.00 ± 1.41 | 2"
    assert study.summarize(ROWS[1], range(5)) == "not run | 0"


def test_reproduce_shortens_only_the_tagger_and_skips_rows_that_need_gensim(monkeypatch, capsys):
    epochs = {}

    def note_epochs(study, row, seed):
        epochs[row.name] = study._run(row, seed).epochs

    monkeypatch.setattr(Study, "measure", note_epochs)
    monkeypatch.setattr(reproduce, "convert", lambda *_: None)
    monkeypatch.setitem(sys.modules, "gensim", None)
    reproduce.reproduce(epochs=4, tagger_epochs=1, seeds=1, only="laptops14")
    assert (epochs["tagger-bert-laptops14"], epochs["polarity-bert-laptops14"]) == (1, 4)
    assert "tagger-features-laptops14" not in epochs
    assert "Leaving out the feature-based rows" in capsys.readouterr().out


def test_every_file_that_is_read_is_a_pinned_asset():
    corpora = [corpus for corpus in project_data.CORPORA.values() if corpus.folder is None]
    names = {name for c in corpora for name in (c.train, c.test) if name}
    names |= {name for source in SOURCES for name in (source.train, source.dev) if name}
    assert names <= set(project_data.assets())


def test_missing_and_corrupt_assets_name_the_cure(tmp_path):
    with pytest.raises(ValueError, match=r"is missing\. Run `spacy project assets`"):
        convert("laptops14", tmp_path)
    (tmp_path / "semeval14").mkdir()
    (tmp_path / "semeval14" / "laptops-train.xml").write_text("<sentences/>")
    with pytest.raises(ValueError, match=r"is corrupt.*Delete it and run `spacy project assets`"):
        convert("laptops14", tmp_path)


def test_unknown_names_list_the_known():
    with pytest.raises(ValueError, match=r"no corpus 'laptop'.*sample, .*laptops14"):
        convert("laptop")
    with pytest.raises(ValueError, match=r"no config 'base'.*bert, bundled"):
        train("base", "sample")


def test_the_taught_corpus_is_not_written_without_a_teacher():
    with pytest.raises(ValueError, match="spacy project run teach"):
        convert("english_taught")


def test_a_stages_config_has_only_known_sections():
    assert set(stages.base_config()) <= {*spacy.blank("en").config, "vars"}


def test_a_parser_that_cannot_be_downloaded_names_the_cure(monkeypatch):
    def refuse(name):
        raise ConnectionError

    monkeypatch.setattr(project_data, "PARSER", "en_core_web_missing")
    monkeypatch.setattr(project_data, "download", refuse)
    with pytest.raises(ValueError, match="run `python -m spacy download en_core_web_missing`"):
        project_data.load_parser()


def test_awkward_gold_spans_are_counted():
    texts = [labelled("Nice wine list", wine="positive", wine_list="positive")]
    texts.append(labelled("Nice teapot", tea="positive"))
    expected = "2 texts, 3 spans (2 overlap another, 1 cut a token)"
    assert describe_gold(reference_docs(spacy.blank("en"), texts)) == expected
