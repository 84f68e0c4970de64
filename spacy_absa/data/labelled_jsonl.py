"""Labelled texts in the project's own JSON Lines, which `spacy-absa analyze` also writes."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_absa.errors import AbsaError
from spacy_absa.mentions import (
    CategoryMention,
    FurtherLabels,
    Judgement,
    LabelledText,
    Link,
    Mention,
    Offsets,
    Tagged,
    merge_mentions,
)


def read_labelled_jsonl(path: Path) -> Iterator[LabelledText]:
    with path.open(encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, start=1):
            if line.strip():
                try:
                    yield _parse(line)
                except (KeyError, TypeError, ValueError) as error:
                    problem = f"{error} is missing" if isinstance(error, KeyError) else error
                    raise AbsaError(f"{path}, line {number}: {problem}.") from error


def _parse(line: str) -> LabelledText:
    record = json.loads(line)
    text, categories = record["text"], None
    if "categories" in record:
        whole = {"start": 0, "end": len(text.rstrip())}
        categories = tuple(
            CategoryMention(*_offsets(text, whole | item), item["label"], item.get("polarity"))
            for item in record["categories"]
        )
    aspects = record["aspects"] if categories is None else record.get("aspects")
    mentions = [Mention(*_offsets(text, item), item.get("polarity")) for item in aspects or ()]
    complete = aspects is not None and "error" not in record
    return LabelledText(text, merge_mentions(mentions), complete, categories, _further(record))


def _further(record: dict[str, Any]) -> FurtherLabels:
    text, implicit = record["text"], record.get("implicit_aspects")
    links = [
        Link(
            *_offsets(text, item), own and Tagged(*_offsets(text, own)), item.get("polarity"), flag
        )
        for flag, items in [(False, record.get("aspects")), (True, implicit)]
        for item in items or ()
        if "opinions" in item
        for own in item["opinions"] or [None]
    ]
    judged = tuple(Judgement(*_offsets(text, item), item["polarity"]) for item in implicit or ())
    return FurtherLabels(tuple(links), None if implicit is None or "error" in record else judged)


def _offsets(text: str, item: dict[str, Any]) -> Offsets:
    start, end = item["start"], item["end"]
    if not 0 <= start < end <= len(text):
        raise ValueError(f"expected offsets within the text, found {start} to {end}")
    if item.get("text", text[start:end]) != text[start:end]:
        raise ValueError(f"expected {item['text']!r} at {start}, found {text[start:end]!r}")
    return start, end
