import json
from itertools import islice

import pytest
import spacy

import spacy_absa
from spacy_absa import job
from tests.helpers import REVIEWS, SAMPLE, run


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def analyze(*arguments, **options):
    return run("analyze", *arguments, **options)


def records(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def test_the_sample_gives_a_summary_and_every_row(nlp, tmp_path):
    done = analyze(SAMPLE, "-o", "new/out.jsonl")
    assert done.exit_code == 0
    expected = [spacy_absa.to_dict(doc) for doc in nlp.pipe(REVIEWS)]
    found = records(tmp_path / "new" / "out.jsonl")
    assert [{key: record[key] for key in expected[0]} for record in found] == expected
    assert [record["row"] for record in found] == list(range(1, 201))
    assert (found[0]["id"], found[0]["date"], found[0]["rating"]) == ("1", "2026-01-05", 4)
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
    assert (blank["row"], blank["aspects"], "error" in blank) == (1, [], False)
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
        (["in.jsonl", "--report", "in.jsonl"], "this is the input file"),
        (["in.jsonl", "-o", "a.csv", "--report", "a.csv"], "two outputs have this name"),
        (["in.jsonl", "-o", "in.jsonl/a.csv"], "cannot write in"),
        (["in.jsonl", "--group-column", "shop"], "no column is named 'shop'"),
        (["in.jsonl", "--resume"], "--resume needs"),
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


@pytest.mark.parametrize(
    "piped",
    ["Great soup\n", "id;review\n1;Great soup\n", '{"text": "Great soup"}', '["Great soup"]'],
)
def test_standard_input(tmp_path, piped):
    analyze("-", "-o", "out.jsonl", input=piped)
    assert [record["text"] for record in records(tmp_path / "out.jsonl")] == ["Great soup"]


def test_other_languages_are_counted(tmp_path):
    texts = ["Great!", "La comida estaba muy buena pero el servicio fue lento.", REVIEWS[0]]
    done = analyze("-", "-o", "out.jsonl", input="\n".join(texts))
    assert [r.get("language") for r in records(tmp_path / "out.jsonl")] == [None, "es", None]
    assert "Mostly not English, so with unreliable results: 1 (1 es)" in done.stdout


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet"])
def test_the_report_is_rebuilt_from_any_results(tmp_path, name):
    analyze(SAMPLE, "-o", name, "--report", "first.html", "--group-column", "product")
    assert run("report", name, "-o", "again.html").exit_code == 0
    first, again = ((tmp_path / f"{n}.html").read_text("utf-8") for n in ("first", "again"))
    assert again == first.replace(SAMPLE.name, name)


def test_a_failed_run_leaves_the_old_results_and_can_be_resumed(tmp_path, monkeypatch):
    def fail_midway(nlp, reviews, analyze=job.analyze):
        yield from analyze(nlp, islice(reviews, 70))
        raise OSError("No space left on device")

    analyze(SAMPLE, "-o", "plain.jsonl")
    (tmp_path / "out.jsonl").write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(job, "analyze", fail_midway)
        assert analyze(SAMPLE, "-o", "out.jsonl").exit_code == 1
    assert (tmp_path / "out.jsonl").read_text() == "old"
    with (tmp_path / "out.jsonl.partial").open("a") as journal:
        journal.write('{"row": 71, "te')  # as a kill leaves it

    other = analyze(SAMPLE, "-o", "out.jsonl", "--resume", "--group-column", "product")
    assert "another input, model or options" in other.stderr
    assert "Resuming after 70 rows" in analyze(SAMPLE, "-o", "out.jsonl", "--resume").stderr
    assert records(tmp_path / "out.jsonl") == records(tmp_path / "plain.jsonl")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "plain.jsonl"]


def test_small_batches_and_a_full_vocabulary_change_nothing(tmp_path, monkeypatch):
    analyze(SAMPLE, "-o", "plain.jsonl")
    monkeypatch.setattr(job, "_BATCH_CHARACTERS", 3000)
    monkeypatch.setattr(job, "_LARGEST_VOCABULARY", 0)
    analyze(SAMPLE, "-o", "out.jsonl")
    assert records(tmp_path / "out.jsonl") == records(tmp_path / "plain.jsonl")


def test_ray_gives_the_same_results(tmp_path, monkeypatch):
    pytest.importorskip("ray.data", reason='run: pip install ".[ray]"')
    analyze(SAMPLE, "-o", "plain.jsonl")
    monkeypatch.setattr(job, "_BATCH_CHARACTERS", 3000)
    assert analyze(SAMPLE, "-o", "ray.jsonl", "--ray").exit_code == 0
    assert records(tmp_path / "ray.jsonl") == records(tmp_path / "plain.jsonl")


@pytest.mark.parametrize("share", [0.5, 0.999])
def test_a_full_disk_loses_nothing(tmp_path, share):
    resource = pytest.importorskip("resource")
    reviews, output = tmp_path / "in.txt", tmp_path / "out.jsonl"
    reviews.write_text("The soup was great.\nAwful battery.\n" * 300)
    run("analyze", reviews, "-o", output)
    whole, limits = output.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(share * len(whole)), limits[1]))
    try:
        stopped = run("analyze", reviews, "-o", output)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (stopped.exit_code, output.read_bytes()) == (1, whole)
    assert "add --resume" in stopped.stderr
    output.unlink()
    assert "Resuming after 0" not in run("analyze", reviews, "-o", output, "--resume").stderr
    assert output.read_bytes() == whole
