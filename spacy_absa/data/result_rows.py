"""Between a record and its rows in a flat table: one for each mention, and at least one."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from spacy_absa.records import FIELDS, Record, without_surrogates

COLUMNS: dict[str, type] = {
    **{"row": int, "id": str, "date": str, "rating": float, "group": str},
    **{"kind": str, "topic": str, "aspect": str, "polarity": str, "score": float, "opinions": str},
    **{"start": int, "end": int, "opinion_offsets": str},
    **{"text": str, "language": str, "error": str},
}
_KINDS = {"term": "aspects", "implicit": "implicit_aspects", "category": "categories"}
_OF_REVIEW = ("row", *FIELDS, "text", "language", "error")
# The most that a spreadsheet's cell holds. A longer text stands only in its review's first row.
_LONGEST_REPEATED = 32_767


def to_rows(record: Any, topic_of: Callable[[str], str]) -> Iterator[dict[str, Any]]:
    review = _storable({name: record.get(name) for name in _OF_REVIEW})
    mentions = [(kind, found) for kind, key in _KINDS.items() for found in record.get(key, ())]
    if not mentions:
        yield review
    for kind, found in mentions:
        opinions = found.get("opinions", ())
        own = {
            "kind": kind,
            "topic": topic_of(found["text"]) if kind == "term" else found.get("label"),
            "aspect": found["text"] if kind == "term" else None,
            "opinions": "; ".join(opinion["text"] for opinion in opinions),
            "opinion_offsets": json.dumps([[own["start"], own["end"]] for own in opinions]),
            **{name: found[name] for name in ("polarity", "score", "start", "end")},
        }
        yield review | _storable(own)
        if len(review["text"] or "") > _LONGEST_REPEATED:
            review["text"] = None


def from_rows(rows: Iterable[dict[str, Any]]) -> Iterator[Record]:
    seen = set()
    for number, group in groupby(rows, key=itemgetter("row")):
        if number in seen:
            raise ValueError(f"the rows of review {number} are apart; sort the table by `row`")
        seen.add(number)
        own = list(group)
        text = next((row["text"] for row in own if row["text"]), "")
        record: Any = {name: own[0][name] for name in _OF_REVIEW if own[0].get(name) is not None}
        record |= {"text": text, "aspects": []}
        for row in own:
            if row["kind"]:
                record.setdefault(_KINDS[row["kind"]], []).append(_mention(row, text))
        yield record


def _mention(row: dict[str, Any], text: str) -> dict[str, Any]:
    def span(start: int, end: int) -> dict[str, Any]:
        return {"text": text[start:end], "start": start, "end": end}

    found = span(row["start"], row["end"]) | {name: row[name] for name in ("polarity", "score")}
    if row["kind"] == "term" and found["text"] != row["aspect"]:
        raise ValueError(f"in review {row['row']}, {row['aspect']!r} is not at its offsets")
    if row["kind"] == "category":
        return found | {"label": row["topic"]}
    return found | {"opinions": [span(*offsets) for offsets in json.loads(row["opinion_offsets"])]}


def _storable(cells: dict[str, Any]) -> dict[str, Any]:
    return {k: without_surrogates(v) if isinstance(v, str) else v for k, v in cells.items()}
