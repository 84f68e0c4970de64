"""The package's span groups, such as `doc.spans["aspects"]`, kept true when tokens change."""

import struct
from collections.abc import Iterator
from typing import Any

import srsly
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, SpanGroup

from spacy_absa.mentions import Offsets

ASPECTS = "aspects"
IMPLICIT = "implicit_aspects"
CATEGORIES = "absa_categories"
# The id of the spans that a pipe found, as against those that something else supplied.
FOUND_ID = "absa"
_FOUND_HASH = get_string_id(FOUND_ID)
# What each group's details are called in `doc.user_data`. The suffix is the format's version.
_DETAILS = {ASPECTS: "absa_v1", IMPLICIT: "absa_implicit_v1", CATEGORIES: "absa_categories_v1"}
# How spaCy serialises a span: id, kb_id, label, token range and character range.
_STORED_SPAN = struct.Struct(">QQQllll")


class MendingGroup(SpanGroup):
    """Mends itself after retokenizing, which leaves a plain group pointing at the wrong tokens.

    spaCy cannot even serialise a Doc whose group points past its last token.
    """

    def __init__(self, doc: Doc, *, name: str, spans: list[Span], attrs: dict[str, Any]) -> None:
        super().__init__(doc, name=name, spans=spans, attrs=attrs)
        self._n_tokens = len(doc)

    def __iter__(self) -> Iterator[Span]:
        return map(super().__getitem__, range(len(self)))

    def __len__(self) -> int:
        self._follow_tokens()
        return super().__len__()

    def __getitem__(self, i: int) -> Span:
        self._follow_tokens()
        return super().__getitem__(i)

    def to_bytes(self) -> bytes:
        self._follow_tokens()
        return super().to_bytes()

    def _follow_tokens(self) -> None:
        try:
            n_tokens = len(self.doc)
        except RuntimeError:  # the Doc has been freed, which does not stop `len`
            return
        if n_tokens != self._n_tokens:
            self._n_tokens = n_tokens
            _realign(self, self.name)


def has_group(doc: Doc, key: str) -> bool:
    """Whether anything has looked for such spans, even if it found none."""
    return key in doc.spans


def count_spans(doc: Doc, key: str) -> int:
    return len(doc.spans.get(key, ()))


def get_spans(doc: Doc, key: str) -> list[Span]:
    """In text order. A plain group, as in a Doc that was loaded, is mended here."""
    group: Any = doc.spans.get(key, ())
    try:
        spans = list(group)
        is_true = all(map(_is_on_its_tokens, spans))
    except IndexError:  # a span ends past the last token
        is_true = False
    if not is_true:
        _realign(group, key)
        spans = list(group)
    return sorted(spans, key=offsets_of)


def set_spans(doc: Doc, key: str, spans: list[Span]) -> None:
    attrs = doc.spans[key].attrs if has_group(doc, key) else {}
    doc.spans[key] = MendingGroup(doc, name=key, spans=spans, attrs=attrs)


def get_aspects(doc: Doc) -> list[Span]:
    return get_spans(doc, ASPECTS)


def offsets_of(span: Span) -> Offsets:
    return span.start_char, span.end_char


def is_found(span: Span) -> bool:
    return span.id == _FOUND_HASH


def details_key(key: str, start: int, end: int) -> Any:
    """A span's key in `doc.user_data`, in the shape that `Doc.from_docs` shifts."""
    return ("._.", _DETAILS[key], start, end)


def get_details(span: Span, key: str) -> dict[str, Any]:
    return span.doc.user_data.get(details_key(key, *offsets_of(span)), {})


def set_details(span: Span, key: str, details: dict[str, Any]) -> None:
    span.doc.user_data[details_key(key, *offsets_of(span))] = details


def drop_details(span: Span, key: str) -> None:
    span.doc.user_data.pop(details_key(key, *offsets_of(span)), None)


def origin_of(span: Span, key: str) -> int:
    """The character from which offsets in a span's details count: where it began at first."""
    return span.start_char + get_details(span, key).get("shift", 0)


def cover(doc: Doc, start: int, end: int, **attributes: Any) -> Span:
    """The tokens that cover some characters."""
    span = doc.char_span(start, end, alignment_mode="expand", **attributes)
    if span is None:
        raise ValueError(f"Expected offsets within the text, found {start} to {end}.")
    return span


def _is_on_its_tokens(span: Span) -> bool:
    if span.start == span.end:
        return True
    last = span.doc[span.end - 1]
    return (span.doc[span.start].idx, last.idx + len(last)) == offsets_of(span)


def _realign(group: SpanGroup, key: str) -> None:
    """Rebuild a group in place from its character offsets, which retokenizing leaves true."""
    doc = group.doc
    spans = []
    found = set()
    moved: dict[Any, dict[str, Any]] = {}
    for stored in srsly.msgpack_loads(group.to_bytes())["spans"]:
        span_id, kb_id, label, _, _, start, end = _STORED_SPAN.unpack(stored)
        span = cover(doc, start, end, label=label, kb_id=kb_id, span_id=span_id)
        if (details := doc.user_data.pop(details_key(key, start, end), None)) is not None:
            shift = details.get("shift", 0) + start - span.start_char
            moved.setdefault(details_key(key, *offsets_of(span)), {**details, "shift": shift})
        if is_found(span):
            identity = (offsets_of(span), label if key == CATEGORIES else None)
            if identity in found:  # two finds were merged into one token
                continue
            found.add(identity)
        spans.append(span)
    doc.user_data.update(moved)
    group.from_bytes(SpanGroup(doc, name=group.name, spans=spans, attrs=group.attrs).to_bytes())
