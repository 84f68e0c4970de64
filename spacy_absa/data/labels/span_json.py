"""Labels in JSON and JSON Lines: the project's own, Label Studio's, Prodigy's and Doccano's."""

import json
import re
from collections.abc import Iterator
from typing import Any

from spacy_absa.data.labels.drafts import Draft, checked_offsets, unreadable
from spacy_absa.data.labels.label_studio import label_studio_drafts
from spacy_absa.data.labels.setfit import setfit_draft
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import CategoryMention, FurtherLabels, Judgement, Link, Offsets, Tagged
from spacy_absa.records import without_surrogates

_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_SPAN_KEYS = ("aspects", "spans", "entities", "label", "labels")


def json_drafts(content: str) -> Iterator[Draft]:
    is_list = content.lstrip().startswith("[")
    for line, record in _items(content) if is_list else _lines(content):
        try:
            if isinstance(record, json.JSONDecodeError):
                raise ValueError(f"it is not valid JSON ({record.msg})")
            yield from _drafts(line, record)
        except KeyError as error:
            yield unreadable(line, f"{error} is missing")
        except (AttributeError, IndexError, TypeError):
            yield unreadable(line, "expected an object with a text and a list of spans")
        except ValueError as error:
            yield unreadable(line, str(error))


def _lines(content: str) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(content.split("\n"), start=1):
        try:
            yield from [(number, json.loads(line))] if line.strip() else []
        except json.JSONDecodeError as error:
            yield number, error


def _items(content: str) -> Iterator[tuple[int, Any]]:
    """A list's items, each with the line on which it starts."""
    decoder, end = json.JSONDecoder(), content.index("[") + 1
    line, counted = 1, 0
    while (gap := _BETWEEN_ITEMS.match(content, end)) and not content.startswith("]", gap.end()):
        line, counted = line + content.count("\n", counted, gap.end()), gap.end()
        try:
            item, end = decoder.raw_decode(content, gap.end())
        except json.JSONDecodeError as error:
            raise AbsaError(f"line {error.lineno} is not valid JSON ({error.msg}).") from error
        yield line, item


def _drafts(line: int, record: dict[str, Any]) -> list[Draft]:
    if isinstance(record.get("data"), dict):
        return label_studio_drafts(line, record)
    if "span" in record:
        return [setfit_draft(line, record)]
    draft = Draft(line, without_surrogates(record.get("data") or record["text"]))
    if "error" in record or record.get("answer", "accept") != "accept":
        return [Draft(line, draft.text, complete=False)]
    if "categories" in record:
        whole = {"start": 0, "end": len(draft.text.rstrip())}
        draft.categories = tuple(
            CategoryMention(*_offsets(draft, whole | item), item["label"], item.get("polarity"))
            for item in record["categories"]
        )
    key = next((key for key in _SPAN_KEYS if key in record), None)
    # Prodigy and Label Studio's short form leave the key out where there are no spans.
    draft.complete = key is not None or "answer" in record or "annotation_id" in record
    if not draft.complete and draft.categories is None:
        raise KeyError("aspects")
    for span in record[key] if key else ():
        draft.add(line, *_parts(span))
    if key == "aspects" and not draft.problems:
        draft.further = _further(draft, record)
    return [draft]


def _parts(span: Any) -> tuple[Any, Any, Any, Any]:
    """Start, end, polarity and term."""
    if isinstance(span, list):
        return span[0], span[1], span[2], None
    start, end = (span[f"{n}_offset" if f"{n}_offset" in span else n] for n in ("start", "end"))
    polarity = span.get("polarity", span.get("label", "+".join(span.get("labels", ()))))
    return start, end, polarity, _term(span)


def _further(draft: Draft, record: dict[str, Any]) -> FurtherLabels:
    implicit, links = record.get("implicit_aspects"), []
    for is_implicit, items in [(False, record["aspects"]), (True, implicit or ())]:
        for item in items:
            if "opinions" in item:
                opinions: list = [Tagged(*_offsets(draft, own)) for own in item["opinions"]]
                target, polarity = _offsets(draft, item), item.get("polarity")
                links += [Link(*target, own, polarity, is_implicit) for own in opinions or [None]]
    judged = tuple(Judgement(*_offsets(draft, item), item["polarity"]) for item in implicit or ())
    return FurtherLabels(tuple(links), None if implicit is None else judged)


def _offsets(draft: Draft, item: dict[str, Any]) -> Offsets:
    return checked_offsets(draft.text, item["start"], item["end"], _term(item))


def _term(item: dict[str, Any]) -> str | None:
    return item.get("text") and without_surrogates(item["text"])
