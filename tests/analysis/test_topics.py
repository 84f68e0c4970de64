from collections import Counter

import pytest

from spacy_absa.data.topics_file import read_topics
from spacy_absa.reporting import Results, group_terms
from tests.helpers import record

COUNTS = {"battery": 50, "Batteries": 9, "battery life": 30, "screen": 40, "display": 5}
COUNTS |= {"price": 30, "cost": 2, "quality": 25, "zzxq": 1}


def test_like_terms_share_the_commonest_as_their_name():
    assert group_terms(COUNTS) == {
        **dict.fromkeys(["battery", "Batteries", "battery life"], "battery"),
        **dict.fromkeys(["screen", "display"], "screen"),
        **dict.fromkeys(["price", "cost"], "price"),
        **{"quality": "quality", "zzxq": "zzxq"},
    }
    assert group_terms(dict(reversed(COUNTS.items()))) == group_terms(COUNTS)


def test_seeds_take_their_own_and_leave_the_rest():
    topics = group_terms(COUNTS, {"Money": ["prices"], "Mine": ["zzxq", "price"]})
    found = [topics[term] for term in ("price", "zzxq", "battery", "screen")]
    assert found == ["Money", "Mine", "battery", "screen"]


def test_one_common_seed_does_not_take_every_term():
    topics = group_terms({"battery": 9, "screen": 1}, {"power": ["battery"]})
    assert topics == {"battery": "power", "screen": "screen"}


def test_written_topics_give_the_same_grouping(tmp_path):
    terms = [*Counter(COUNTS).elements(), "no", "4: x", "a, b", "crème"]
    records = [record(term, (term, "positive")) for term in terms]
    Results(records).write_topics(tmp_path / "topics.yml")
    assert Results(records, tmp_path / "topics.yml").tables() == Results(records).tables()


def test_topics_as_people_write_them(tmp_path):
    path = tmp_path / "topics.yml"
    path.write_text("no: [yes, 4]\nprice: cost, value\nscreen:\nno:\n  - more\n", "utf-16")
    assert read_topics(path) == {
        "no": ["yes", "4", "more"],
        "price": ["cost", "value"],
        "screen": [],
    }
    for content in ["- a", "a: {b: c}", "a: [b"]:
        path.write_text(content)
        with pytest.raises(ValueError, match='expected lines such as "battery'):
            read_topics(path)
