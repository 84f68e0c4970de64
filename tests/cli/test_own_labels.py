"""`convert`, `train`, `evaluate`, `suggest` and `export`."""

import json

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_absa.architectures.networks import shim_of
from spacy_absa.data.corpora import read_corpus
from spacy_absa.data.output_files import replacing_folder
from spacy_absa.tuning import fine_tuning
from spacy_absa.tuning.exporting import to_int8
from tests.helpers import ROOT, SAMPLE, TRAINING_TEXTS, gold_pairs, pairs, pipeline_of, run, train

GOLD = ROOT / "assets" / "sample" / "test.jsonl"
THINGS = ["box", "van", "shop", "bag", "bed", "car", "pot", "tin", "cup", "hat", "map", "pen"]


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def jargon(path, good="positive", bad="negative", things=THINGS):
    rows = [
        f"The {thing} had {word} $T$.\nzork\n{label}\n"
        for thing in things
        for word, label in [("much", good), ("little", bad)]
    ]
    path.write_text("".join(rows))
    return path


def test_convert_keeps_every_label(tmp_path):
    assert run("convert", GOLD, "a.spacy").exit_code == 0
    docs = DocBin().from_disk("a.spacy").get_docs(spacy.blank("en").vocab)
    found = [[(span.text, span.label_) for span in doc.spans["aspects"]] for doc in docs]
    assert found == list(map(gold_pairs, read_corpus(GOLD)))
    assert run("evaluate", "a.spacy", "--json").stdout == run("evaluate", GOLD, "--json").stdout


def test_faults_stop_the_command_unless_skipped(tmp_path):
    path = jargon(tmp_path / "a.seg", bad="negatve", things=THINGS[:2])
    stopped = run("convert", path, "a.spacy")
    assert stopped.exit_code == 1
    assert [f"a.seg, line {n}: 'negatve'" in stopped.stderr for n in (6, 12)] == [True, True]
    assert not (tmp_path / "a.spacy").exists()
    assert "left out for their faults: 2" in run("convert", path, "a.spacy", "--skip-bad").stderr


def test_fine_tuning_learns_jargon_and_keeps_the_other_heads(tmp_path):
    done = run("train", jargon(tmp_path / "a.seg"), "-o", "model", "--max-steps", 24)
    assert "before" in done.stdout, done.stderr
    nlp = spacy.load("model")
    assert shim_of(nlp.get_pipe("absa_polarity").model).checkpoint.is_int8
    assert len(list(tmp_path.rglob("*.onnx"))) == 1
    assert pairs(nlp("The jar had little zork.")) == [("zork", "negative")]
    assert [span.text for span in nlp("The soup was delicious.")._.aspects[0]._.opinions] == [
        "delicious"
    ]
    assert len(nlp("Way too expensive.")._.implicit_aspects) == 1
    assert "Give --overwrite" in run("train", "a.seg", "-o", "model").stderr


def test_another_language_with_own_labels(tmp_path, tiny_encoder):
    path = jargon(tmp_path / "a.seg", "Mucho", "poco")
    settings = [
        "--lang",
        "es",
        "--encoder",
        tiny_encoder,
        "--labels",
        "mucho,poco",
        "--max-steps",
        6,
    ]
    assert run("train", path, "-o", "model", *settings).exit_code == 0
    nlp = spacy.load("model")
    assert (nlp.lang, nlp.pipe_labels["absa_polarity"]) == ("es", ["mucho", "poco"])
    assert set(
        json.loads(run("evaluate", path, "--model", "model", "--json").stdout)["confusion"]
    ) >= {"mucho", "poco"}


@pytest.mark.parametrize(
    ("settings", "output", "message"),
    [
        (
            {"things": THINGS[:2]},
            "model",
            "at least 10 different texts with an aspect, and there are 4",
        ),
        ({"bad": "positive"}, "model", "every aspect is 'positive'"),
        ({}, ".", "exists, and is not a model"),
    ],
)
def test_training_is_refused_with_the_reason(tmp_path, settings, output, message):
    done = run("train", jargon(tmp_path / "a.seg", **settings), "-o", output)
    assert done.exit_code == 1
    assert message in done.stderr


def test_the_split_does_not_depend_on_the_order_of_rows():
    texts = read_corpus(GOLD)
    assert fine_tuning.hold_out(texts, 0) == fine_tuning.hold_out(texts[::-1], 0)


def test_an_interrupted_save_leaves_the_old_model(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "old").touch()

    def save():
        with replacing_folder(tmp_path / "model") as draft:
            draft.mkdir()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        save()
    assert [path.name for path in tmp_path.rglob("*")] == ["model", "old"]


def test_evaluate_counts_and_shows_mistakes(tmp_path):
    rows = (
        "The $T$ was delicious. <script>\npizza\nNegative\nThe $T$ was terrible.\nservice\nNegative"
    )
    (tmp_path / "a.seg").write_text(rows)
    scores = json.loads(run("evaluate", "a.seg", "--json", "--errors", "a.html").stdout)
    assert (scores["term_r"], scores["polarity_acc"]) == (100, 50)
    assert scores["confusion"]["negative"] | {"(no term)": 0} == {
        "positive": 1,
        "negative": 1,
        "(no term)": 0,
    }
    page = (tmp_path / "a.html").read_text("utf-8")
    assert ("wrong polarity" in page, "terrible" in page, "<script>" in page) == (
        True,
        False,
        False,
    )
    assert "end-to-end F1" in run("evaluate", "a.seg").stdout


def test_suggestions_come_back_as_labels(tmp_path, nlp):
    assert (
        "<View>" in run("suggest", SAMPLE, "-o", "tasks.json", "-n", 12, "--exclude", GOLD).stdout
    )
    tasks = json.loads((tmp_path / "tasks.json").read_text("utf-8"))
    confidences = [task["predictions"][0]["score"] for task in tasks]
    assert (len(tasks), confidences) == (12, sorted(confidences))
    assert not {task["data"]["text"] for task in tasks} & {text.text for text in read_corpus(GOLD)}
    accepted = [task | {"annotations": task["predictions"]} for task in tasks]
    (tmp_path / "done.json").write_text(json.dumps(accepted))
    assert json.loads(run("evaluate", "done.json", "--json").stdout)["end_to_end_f"] == 100


@pytest.mark.parametrize(
    ("family", "tagger", "polarity"),
    [
        ("bert", "NeurosyntacticTagger", "TwoTowerPolarity"),
        ("roberta", "JointTagger", "AspectPairPolarity"),
        ("modernbert", "JointTagger", "JointPolarity"),
        ("xlnet", "JointTagger", "JointPolarity"),
        ("gpt2", "JointTagger", "JointPolarity"),
    ],
)
def test_export_keeps_the_results(tmp_path, encoders, family, tagger, polarity):
    models = (
        {"@architectures": f"spacy_absa.{name}.v1", "encoder": encoders(family)}
        for name in (tagger, polarity)
    )
    train(pipeline_of(*models), steps=100).to_disk("float")
    assert "change" in run("export", "float", GOLD, "-o", "int8").stdout
    assert not list((tmp_path / "int8").rglob("*.safetensors"))
    docs = spacy.load("int8").pipe(text.text for text in TRAINING_TEXTS)
    assert list(map(pairs, docs)) == list(map(gold_pairs, TRAINING_TEXTS))


def test_export_runs_a_frozen_tower_once_for_both_pipes(tmp_path, tiny_encoder):
    names = ("spacy_absa.NeurosyntacticTagger.v1", "spacy_absa.TwoTowerPolarity.v1")
    nlp = train(pipeline_of(*({"@architectures": name, "encoder": tiny_encoder} for name in names)))
    with nlp.select_pipes(disable="absa_aspect_tagger"):  # as the project trains it
        train(nlp, steps=100)
    to_int8(nlp)
    nlp.to_disk("int8")
    assert len(list(tmp_path.rglob("*.onnx"))) == 1
    docs = spacy.load("int8").pipe(text.text for text in TRAINING_TEXTS)
    assert list(map(pairs, docs)) == list(map(gold_pairs, TRAINING_TEXTS))
