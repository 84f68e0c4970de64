"""Labelled texts in the project's own JSON Lines, which `spacy-absa analyze` also writes."""

import json
from collections.abc import Iterator
from pathlib import Path

from spacy_absa.errors import AbsaError
from spacy_absa.mentions import LabelledText, Mention, merge_mentions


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
    text, mentions = record["text"], []
    for aspect in record["aspects"]:
        start, end = aspect["start"], aspect["end"]
        if not 0 <= start < end <= len(text):
            raise ValueError(f"expected offsets within the text, found {start} to {end}")
        if aspect.get("text", text[start:end]) != text[start:end]:
            raise ValueError(f"expected {aspect['text']!r} at {start}, found {text[start:end]!r}")
        mentions.append(Mention(start, end, aspect.get("polarity")))
    return LabelledText(text, merge_mentions(mentions), complete="error" not in record)
