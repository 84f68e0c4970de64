import json

import pytest
import spacy
from typer.testing import CliRunner

import spacy_absa
from spacy_absa import job
from spacy_absa.cli.main import app
from tests.helpers import REVIEWS, SAMPLE


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def analyze(*arguments):
    return CliRunner().invoke(app, ["analyze", *map(str, arguments)], catch_exceptions=False)


def records(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def test_the_sample_gives_a_summary_and_every_row(nlp, tmp_path):
    done = analyze(SAMPLE, "-o", "new/out.jsonl")
    assert done.exit_code == 0
    expected = [spacy_absa.to_dict(doc) for doc in nlp.pipe(REVIEWS)]
    numbered = [{"row": row, **record} for row, record in enumerate(expected, start=1)]
    assert records(tmp_path / "new" / "out.jsonl") == numbered
    n_aspects = sum(len(record["aspects"]) for record in expected)
    for part in ("Reviews: 200", f"Aspects: {n_aspects}", "Most praised", "Most criticised"):
        assert part in done.stdout
    assert "Reading the column 'review'" in done.stderr


def test_blank_broken_and_overlong_rows_are_kept(tmp_path):
    texts = ["", "\ud83d Great soup\u2028", "a " * 500_001]
    lines = [json.dumps({"text": text}) for text in texts]
    (tmp_path / "in.jsonl").write_text("\n".join([*lines, "{"]))
    done = analyze("in.jsonl", "-o", "out.jsonl")
    blank, halved, overlong, broken = found = records(tmp_path / "out.jsonl")
    assert [record["text"] for record in found] == [*texts, ""]
    assert blank == {"row": 1, "text": "", "aspects": []}
    assert [(a["text"], a["start"]) for a in halved["aspects"]] == [("soup", 8)]
    assert overlong["error"] == "the text has 1,000,002 characters; the limit is 1,000,000"
    assert broken["error"].startswith("line 4 is not valid JSON")
    assert "Reviews: 4 (1 with aspects, 1 blank, 2 refused)" in done.stdout
    assert "Row 3 was refused" in done.stderr


def test_a_saved_model(nlp, tmp_path):
    nlp.to_disk("saved")
    (tmp_path / "in.txt").write_text("Great soup")
    analyze("in.txt", "--model", "saved", "-o", "out.jsonl")
    assert records(tmp_path / "out.jsonl") == [{"row": 1, **spacy_absa.to_dict(nlp("Great soup"))}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.csv"], "gone.csv: no such file"),
        (["."], "this is not a file"),
        (["in.pdf"], "expected a file that ends in one of .csv"),
        (["two.csv"], "The columns are: 'review', 'comment'"),
        (["in.jsonl", "-o", "./in.jsonl"], "this is the input file"),
        (["in.jsonl", "-o", "out.doc"], "ends in .jsonl"),
        (["in.jsonl", "--model", "gone"], "cannot load the model 'gone'"),
        (["in.jsonl", "--model", "blank"], "has no absa_polarity pipe"),
        (["in.jsonl", "--encoding", "morse"], "'morse' is not a known encoding"),
    ],
)
def test_errors_are_one_line(tmp_path, arguments, message):
    (tmp_path / "two.csv").write_text("review,comment\nNice,Thanks\n")
    (tmp_path / "in.jsonl").write_text('{"text": "Nice"}')
    (tmp_path / "in.pdf").touch()
    spacy.blank("en").to_disk("blank")
    done = analyze(*arguments)
    (line,) = done.stderr.splitlines()
    assert (done.exit_code, done.stdout) == (1, "")
    assert message in line


def test_a_failed_run_leaves_the_old_results(tmp_path, monkeypatch):
    def fail_midway(nlp, reviews):
        yield {"row": 1, "text": "", "aspects": []}
        raise OSError("No space left on device")

    monkeypatch.setattr(job, "analyze", fail_midway)
    (tmp_path / "out.jsonl").write_text("old")
    assert analyze(SAMPLE, "-o", "out.jsonl").exit_code == 1
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.jsonl", "old")]
