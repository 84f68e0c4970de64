"""The report in a real browser."""

import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from spacy_absa.analysis import quotes
from spacy_absa.reporting import Results
from tests.helpers import record

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="install Chromium")

HOSTILE = "</script><img src=x onerror='document.title=1'> $x^$ {{7}}"
RECORDS = [
    *[
        record(
            "Hi.<br />😍 A weak battery. Bye",
            ("battery", "negative", "weak"),
            group="A",
            date="2026-01-05",
            rating=1,
        )
    ]
    * 30,
    *[
        record(
            "A bright screen",
            ("screen", "positive", "bright"),
            group="B",
            date="2026-02-05",
            rating=5,
        )
    ]
    * 20,
    record("A dim screen", ("screen", "negative", "dim"), group="A", date="2026-03-05"),
    record(HOSTILE, (HOSTILE, "negative", HOSTILE), group=HOSTILE, language="es"),
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_report(browser, tmp_path):
    problems, page = [], browser.new_page(offline=True)
    page.on("pageerror", problems.append)
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda r: r.url.endswith("report.html") or problems.append(r.url))

    def open_report(records):
        Results(records).write_report(tmp_path / "report.html", HOSTILE)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_report
    assert problems == []


def test_numbers_lead_to_highlighted_quotes(open_report):
    page = open_report(RECORDS)
    page.get_by_role("button", name="weak 30").click()
    assert page.inner_text("#count") == "30 quotes with “weak”"
    first = page.locator("blockquote").first
    assert [first.locator(tag).inner_text() for tag in ("mark", "b")] == ["battery", "weak"]
    assert first.inner_text().startswith("A weak battery.")
    assert all(page.is_visible(part) for part in ("#trends svg", "#groups", "#ratings"))
    assert "1 reviews are mostly not English" in page.inner_text("main")


def test_search_filter_and_sort(open_report):
    page = open_report(RECORDS)
    page.select_option("[name=topic]", "screen")
    page.fill("[name=search]", "DIM")
    assert page.inner_text("#count") == "1 quote"
    page.click("[data-sort=net]")
    assert page.locator("#topics tbody b").first.inner_text() == "screen"
    page.fill("#topic-search", "batt")
    assert page.locator("#topics tbody b:visible").all_inner_texts() == ["battery"]


def test_review_text_stays_text(open_report):
    page = open_report(RECORDS)
    page.select_option("[name=group]", HOSTILE)
    assert "</script>" in page.inner_text("blockquote")
    assert page.locator("img").count() == 0
    assert page.title().startswith(HOSTILE)


def test_a_sample_says_so_and_has_quotes_for_every_number(open_report, monkeypatch):
    monkeypatch.setattr(quotes, "_SAMPLE", 0)
    page = open_report(RECORDS)
    assert "The quotes are a sample: 6 of 52 mentions" in page.inner_text("aside")
    for button in page.locator("[data-show]").all():
        if json.loads(button.get_attribute("data-show")).get("total"):
            button.dispatch_event("click")
            assert page.locator("blockquote").count() > 0


def test_nothing_to_report(open_report):
    assert "No aspects were found" in open_report([record("")]).inner_text("main")
