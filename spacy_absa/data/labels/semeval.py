"""SemEval's XML: aspect terms (2014, and MAMS), opinion targets (2015 and 2016), categories."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from spacy_absa.data.labels.drafts import Draft, as_they_are
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import CategoryMention, LabelledText


def semeval_drafts(path: Path) -> Iterator[Draft]:
    """NULL targets drop out, and out-of-scope sentences are incomplete."""
    parser: Any = XMLPullParser(["start", "end"])
    lines: dict[Element, int] = {}
    try:
        for number, line in enumerate(path.read_bytes().splitlines(keepends=True), start=1):
            parser.feed(line)
            for event, element in parser.read_events():
                lines.setdefault(element, number)
                if event == "end" and element.tag == "sentence":
                    yield _draft(element, lines)
        parser.close()
    except ParseError as error:
        raise AbsaError(f"it is not valid XML ({error}).") from error


def read_semeval(path: Path) -> Iterator[LabelledText]:
    return (replace(text, categories=None) for text in as_they_are(path, semeval_drafts(path)))


def read_semeval_categories(path: Path) -> Iterator[LabelledText]:
    """The same sentences with only their categories: one for each opinion, repeats included."""
    for text in as_they_are(path, semeval_drafts(path)):
        yield LabelledText(text.text, (), False, (text.categories or ()) if text.complete else None)


def _draft(sentence: Element, lines: dict[Element, int]) -> Draft:
    text = sentence.findtext("text", default="")
    draft = Draft(lines[sentence], text, complete=sentence.get("OutOfScope") != "TRUE")
    categories = []
    for element in sentence.iter():
        polarity = element.get("polarity")
        if (term := element.get("term", element.get("target", "NULL"))) != "NULL":
            draft.add(lines[element], element.get("from"), element.get("to"), polarity, term)
        if (label := element.get("category")) and text.strip():
            categories.append(CategoryMention(0, len(text.rstrip()), label, polarity))
    draft.categories = tuple(categories) or None
    return draft
