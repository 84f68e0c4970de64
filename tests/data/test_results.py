import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.data.results import read_results, write_results
from tests.helpers import messy_text, record

RISKY = st.sampled_from(["=1+1", "+a", "-", "@b", "'=c", "\t=d", " =e", "'f"])


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".parquet"])
@given(st.lists(st.tuples(RISKY | messy_text, st.integers(0, 2)), max_size=4))
def test_records_come_back(tmp_path_factory, suffix, rows):
    path = tmp_path_factory.getbasetemp() / f"results{suffix}"
    records = [
        record(
            f"{text} bad tea", *[("tea", "negative", "bad")] * n, row=row, group="=g", rating=2.0
        )
        for row, (text, n) in enumerate(rows, start=1)
    ]
    write_results(path, records, str.upper)
    assert list(read_results(path)) == records


def test_a_table_has_every_review_and_no_formula(tmp_path):
    long = "tea " * 10_000
    records = [
        record("=cmd() tea", ("=cmd", "negative"), ("tea", "positive"), row=1, id="@1"),
        record("", row=2),
        record(long, ("tea", "neutral"), ("tea", "neutral"), row=3),
    ]
    write_results(tmp_path / "a.csv", records, str.upper)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(r["row"], r["id"], r["topic"], r["text"]) for r in csv.DictReader(file)]
    assert rows == [
        ("1", "'@1", "'=CMD", "'=cmd() tea"),
        ("1", "'@1", "TEA", "'=cmd() tea"),
        ("2", "", "", ""),
        ("3", "", "TEA", long),
        ("3", "", "TEA", ""),
    ]
    assert list(read_results(tmp_path / "a.csv")) == records


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", "id,text\n1,a\n"), ("a.jsonl", '{"text": "a"}')]
)
def test_reviews_are_not_taken_for_results(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=r"expected results from `analyze`, but '\w+' is missing"):
        list(read_results(tmp_path / name))


def test_a_table_that_a_spreadsheet_has_saved_again(tmp_path):
    header = "row;date;rating;kind;aspect;polarity;score;start;end;opinion_offsets;text\n"
    (tmp_path / "a.csv").write_text(header + "1;31.01.2026;4,5;term;tea;neutral;0,9;0;3;[];tea")
    expected = record("tea", ("tea", "neutral"), row=1, date="2026-01-31", rating=4.5)
    assert list(read_results(tmp_path / "a.csv")) == [expected]
    (tmp_path / "a.csv").write_text(header + "1;;;term;tea;neutral;0,9;0;3;[];hot tea")
    with pytest.raises(ValueError, match="'tea' is not at its offsets"):
        list(read_results(tmp_path / "a.csv"))
