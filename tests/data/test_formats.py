"""Workbooks, JSON and Parquet, and the columns beside the text."""

import json
from datetime import date, datetime

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.data.reviews import open_reviews
from spacy_absa.data.values import find_day_first, parse_date, parse_rating
from tests.helpers import messy_text

ROWS = [
    {"ID": 7, "Date": datetime(2026, 3, 4, 23, 30), "Stars": 4.0, "Review": "Crème was fine"},
    {"ID": 8, "Date": None, "Stars": None, "Review": None},
]
EXPECTED = [
    {
        "row": 1,
        "id": "7",
        "date": "2026-03-04",
        "rating": 4,
        "text": "Crème was fine",
        "aspects": [],
    },
    {"row": 2, "id": "8", "date": None, "rating": None, "text": "", "aspects": []},
]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.fixture
def read_csv(tmp_path):
    def read(content, **options):
        (tmp_path / "a.csv").write_text(content)
        return open_reviews(tmp_path / "a.csv", **options)

    return read


def test_a_workbook_with_a_title_and_other_sheets(tmp_path):
    grid = [[], ["Export"], list(ROWS[0]), list(ROWS[0].values()), [], list(ROWS[1].values())]
    path = workbook(tmp_path / "a.xlsx", notes=[["Made", "today"]], data=grid)
    assert list(open_reviews(path)) == EXPECTED
    workbook(path, may=grid, june=[["text"], [12]])
    with pytest.raises(ValueError, match=r"any of \['may', 'june'\]\. Name one with --sheet"):
        open_reviews(path)
    assert [row["text"] for row in open_reviews(path, sheet="june")] == ["12"]


def test_parquet(tmp_path):
    pq.write_table(pa.Table.from_pylist(ROWS), tmp_path / "a.parquet")
    assert list(open_reviews(tmp_path / "a.parquet")) == EXPECTED


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.json"])
def test_a_damaged_file_is_named(tmp_path, name):
    (tmp_path / name).write_text("[{oops")
    with pytest.raises(ValueError, match=rf"{name}: (cannot read it as|line 1 is not valid)"):
        open_reviews(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS, default=str, indent=2),
        json.dumps({"count": 2, "tags": ["a"], "reviews": ROWS}, default=str),
        json.dumps({k: {i: row[k] for i, row in enumerate(ROWS)} for k in ROWS[0]}, default=str),
        "\n".join(json.dumps(row, default=str) for row in ROWS),
    ],
)
def test_json_in_its_usual_shapes(tmp_path, content):
    (tmp_path / "a.json").write_text(content)
    assert list(open_reviews(tmp_path / "a.json")) == EXPECTED


@given(st.lists(messy_text, max_size=5))
def test_any_texts_survive_json_and_parquet(tmp_path_factory, texts):
    folder = tmp_path_factory.getbasetemp()
    (folder / "a.json").write_text(json.dumps(texts))
    pq.write_table(pa.table({"text": pa.array(texts, pa.string())}), folder / "a.parquet")
    for name in ("a.json", "a.parquet"):
        assert [row["text"] for row in open_reviews(folder / name)] == texts


@given(
    st.lists(st.dates(date(1990, 1, 1), date(2060, 1, 1)), max_size=4),
    st.sampled_from(
        [
            *["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%Y-%m-%dT23:59:00-08:00", "%d/%m/%Y", "%m/%d/%Y"],
            *[
                "%d.%m.%Y 10:11",
                "%m/%d/%y 1:05 PM",
                "%m %d, %Y",
                "%d %b %Y",
                "%B %d, %Y",
                "%d-%b-%y",
            ],
        ]
    ),
)
def test_any_spelling_of_dates(days, spelling):
    days = [date(2020, 1, 31), *days]
    cells = [day.strftime(spelling) for day in days]
    day_first, ambiguous = find_day_first(cells)
    assert ambiguous is None
    assert [parse_date(cell, day_first) for cell in cells] == days


@pytest.mark.parametrize("cell", ["1772582400", "1772582400000", "46085", "46085.7", "1.7725824e9"])
def test_dates_as_numbers(cell):
    assert parse_date(cell, day_first=False) == date(2026, 3, 4)


@pytest.mark.parametrize("cell", ["", "soon", "5", "March 4", "10:30", "1e999"])
def test_what_is_no_date(cell):
    assert parse_date(cell, day_first=False) is None


def test_ambiguous_dates_are_never_guessed(read_csv):
    content = "date,review\n01/02/2026,Nice\n"
    reviews = read_csv(content)
    assert "date" not in next(iter(reviews))
    assert "01/02/2026 could be either way round. Give --day-first" in reviews.notes[0]
    with pytest.raises(ValueError, match="either way round"):
        read_csv(content, columns={"date": "date"})
    assert next(iter(read_csv(content, day_first=True)))["date"] == "2026-02-01"


def test_ratings():
    cells = ["4", "4.0", "4,0", "4/5", "4.0 out of 5 stars", "Rated 4", "★★★★☆", "４"]
    assert set(map(parse_rating, cells)) == {4}
    assert set(map(parse_rating, ["", "n/a", "#DIV/0!", "2026-01-01", "3 or 4"])) == {None}


def test_the_most_telling_names_win(read_csv):
    header = "ID,Review,AppRating,ReviewTime,ReplyTime,unixReviewTime,score\n"
    reviews = read_csv(header + "1,Nice,5,2026-01-02,2026-01-03,1772582400,0.99\n")
    names = {"text": "Review", "id": "ID", "date": "ReviewTime", "rating": "AppRating"}
    assert reviews.column_names == names
    assert read_csv("text,score\nNice,0.987\n").column_names == {"text": "text"}
    assert read_csv("text,score\nNice,5\n", columns={"rating": ""}).column_names == {"text": "text"}


def test_a_row_of_totals_is_no_rating(read_csv):
    _, totals = read_csv("id,text,stars\n1,Nice,5\nTotal,,5\n")
    assert (totals["rating"], totals["error"]) == (None, "line 3 sums up the others")


def test_doubts_about_columns_are_noted(read_csv):
    assert read_csv("text,stars,rating\nNice,5,4\n").notes == [
        "The rating could be in 'stars' or 'rating'. Choose with --rating-column."
    ]
    assert read_csv("text,stars\nNice,5\nFine,4\nBad,oh\n").notes == [
        "Unreadable ratings, left blank: 1, such as 'oh' on line 4."
    ]
