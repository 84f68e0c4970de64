from random import Random

import pytest

from spacy_absa.analysis.estimates import Sentiment
from spacy_absa.reporting import Results
from tests.helpers import record

BAD = record("weak battery", ("battery", "negative", "weak"), date="2026-01-05", group="A")
GOOD = record("fine batteries", ("batteries", "positive", "fine"), date="2026-01-06", group="B")


def test_figures():
    rated = [BAD | {"rating": n} for n in (1, 1, 2, 3, 3, 2)] + [GOOD | {"rating": 5}] * 2
    tables = Results([*rated, *[record("", rating=5)] * 3, record("Hola", language="es")]).tables()
    (topic,) = tables.topics
    assert (topic["topic"], topic["mentions"], topic["negative"], topic["net"]) == (
        "battery",
        8,
        6,
        -0.5,
    )
    assert tables.opinions[0] == {
        "topic": "battery",
        "polarity": "negative",
        "opinion": "weak",
        "mentions": 6,
    }
    assert [(r["period"], r["net"]) for r in tables.trends if r["topic"]] == [
        ("2026-01-05", -1),
        ("2026-01-06", 1),
    ]
    assert [(r["group"], r["mentions"]) for r in tables.groups if r["topic"]] == [
        ("A", 6),
        ("B", 2),
    ]
    (link,) = tables.ratings
    assert (link["rating_if_praised"], link["rating_if_criticised"], link["gap"]) == (5, 2, -3)
    assert link["gap_high"] == pytest.approx(-3 + 2.776 * (0.8 / 6) ** 0.5, abs=0.01)
    overview = tables.overview
    assert (overview["reviews"], overview["blank"], overview["other_languages"]) == (
        12,
        3,
        {"es": 1},
    )


@pytest.mark.parametrize("n_reviews", [3, 40])
def test_the_interval_holds_the_truth_when_a_reviews_mentions_agree(n_reviews):
    random, n_held = Random(0), 0
    for _ in range(400):
        sentiment = Sentiment()
        for _ in range(n_reviews):
            polarity = "positive" if random.random() < 0.7 else "negative"
            sentiment.add_review([polarity] * random.randint(1, 3))
        figures = sentiment.figures()
        n_held += figures["net_low"] <= 0.4 <= figures["net_high"]
    assert n_held > 0.9 * 400
