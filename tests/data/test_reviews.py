import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.data.reviews import open_reviews
from tests.helpers import messy_text

TEXTS = ["Fine crème brûlée, really", "", 'It’s "fine"; or\nnot', " £5 is cheap "]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reviews")

    def read(name, content, saved_as="utf-8", **options):
        (folder / name).write_bytes(content.encode(saved_as))
        reviews = open_reviews(folder / name, **options)
        rows = [(r["text"], r["error"]) if "error" in r else r["text"] for r in reviews]
        assert reviews.n_rows == len(rows)
        return rows

    return read


def table(texts, header=("id", "review", "stars"), **dialect):
    content = io.StringIO()
    csv.writer(content, **dialect).writerows([header, *((i, t, 5) for i, t in enumerate(texts))])
    return content.getvalue()


@given(st.lists(messy_text, max_size=6), st.sampled_from(",;\t|"))
def test_any_texts_survive_a_table(read, texts, separator):
    assert read("a.csv", table(texts, delimiter=separator), encoding="utf-8") == texts


@given(st.lists(messy_text, max_size=6), st.booleans())
def test_any_texts_survive_json_lines(read, texts, escape):
    lines = [json.dumps({"text": text}, ensure_ascii=escape) for text in texts]
    assert read("a.jsonl", "\n".join(lines)) == texts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    assert read("a.CSV", table(TEXTS), encoding) == TEXTS


def test_one_western_character_at_the_end_of_a_large_file(read):
    texts = ["Plain enough"] * 30_000 + ["A naïve question"]
    assert read("a.txt", "\n".join(texts), "cp1252") == texts


def test_a_named_encoding(read):
    assert read("a.txt", "Хорошо", "koi8-r", encoding="koi8-r") == ["Хорошо"]
    with pytest.raises(ValueError, match="name its encoding with --encoding"):
        read("a.txt", "Хорошо", "koi8-r", encoding="utf-8")


@pytest.mark.parametrize(
    "above", ["Reviews\n", "Reviews,,\n,,\n", "sep=,\n", "Exported,today\nRows,4\n\n", "\n\n"]
)
def test_titles_and_empty_rows(read, above):
    assert read("a.csv", above + table(TEXTS) + "\n,,\n") == TEXTS


@pytest.mark.parametrize("name", ["TEXT", " Review ", "reviewText", "Customer comments", "opinion"])
def test_usual_names_and_lone_prose_are_obvious(read, name):
    assert read("a.csv", table(TEXTS, ("review_id", name, "reviewer"))) == TEXTS


def test_a_numeric_column_is_not_the_text(read):
    assert read("a.csv", "review,text\n5,Nice\n") == ["Nice"]


def test_a_blank_cell_in_a_lone_column_keeps_its_row(read):
    assert read("a.csv", 'review\nNice\n\n""\n"Bad, sad"\n') == ["Nice", "", "", "Bad, sad"]


def test_unquoted_commas_in_a_lone_column_are_text(read):
    assert read("a.csv", "review\nHot, wet\nBad tea\nIt’s fine\n")[0] == "Hot, wet"


def test_a_last_column_without_a_name(read):
    assert read("a.csv", "id,review,stars,date,\n1,Nice,5,today,0\n2,Bad,1,today,1") == [
        "Nice",
        "Bad",
    ]


def test_a_known_separator(read):
    assert read("a.csv", "review\nHot, wet\n", separator=";") == ["Hot, wet"]
    assert read("a.tsv", "id\treview\n1\tHot, wet, sad\n") == ["Hot, wet, sad"]


def test_spaces_after_separators(read):
    assert read("a.csv", 'id, review\n1, "Nice, hot tea"\n2, Bad\n') == ["Nice, hot tea", "Bad"]


def test_a_long_cell(read):
    assert read("a.csv", table(["Nice, " * 50_000])) == ["Nice, " * 50_000]


def test_a_row_with_too_many_cells_is_refused_and_the_rest_kept(read):
    rows = read("a.csv", "id,review\n1,Nice\n2,Hot, wet\n3,Bad\n4,Fine\n")
    assert (rows[0], *rows[2:]) == ("Nice", "Bad", "Fine")
    assert rows[1][1].startswith("line 3 has 3 cells, but the header has 2")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("review,comment\nNice,Thanks\n", "could be in 'review' or 'comment'.*--text-column"),
        ("id,stars\n1,5\n", "no column is clearly.*The columns are: 'id', 'stars'"),
        ("The soup was hot\nThe tea was cold\n", "no column is clearly"),
        ('id,review\n1,Nice\n2,"Open\n3,Bad\n', "line 3 has a misplaced or unclosed quotation"),
    ],
)
def test_ambiguous_tables_name_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read("a.csv", content)


def test_a_named_column(read):
    assert read("a.csv", "review,Comment\nNice,Thanks\n", text_column="comment") == ["Thanks"]
    with pytest.raises(ValueError, match=r"no column is named 'body'.*'review', 'Comment'"):
        read("a.csv", "review,Comment\nNice,Thanks\n", text_column="body")


def test_odd_json_lines_keep_their_rows(read):
    lines = ['{"id": 1}', '{"text": null}', "", '{"Text": 4.50}', '"Bare"', "{oops", '{"text": []}']
    assert read("a.jsonl", "\n".join([*lines, '{"text": "Nice"}'])) == [
        *["", "", "4.50", "Bare"],
        ("", "line 6 is not valid JSON (Expecting property name enclosed in double quotes)"),
        ("", "line 7 has a list or an object where the text should be"),
        "Nice",
    ]


def test_plain_text_is_one_review_a_line(read):
    assert read("a.txt", "Nice\r\n\r\n a\u2028b \n") == ["Nice", "", " a\u2028b "]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.txt"])
def test_an_empty_file_has_no_rows(read, name):
    assert read(name, "") == []
