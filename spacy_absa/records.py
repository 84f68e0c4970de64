"""The shape of a result: what `to_dict` returns and a JSON Lines file holds."""

import re
from typing import NotRequired, TypedDict

# What a record takes from its row, beside the text.
FIELDS = ("id", "date", "rating", "group")
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


class SpanRecord(TypedDict):
    text: str
    start: int
    end: int


class AspectRecord(SpanRecord):
    """For an implicit aspect, the text and offsets are the sentence's."""

    polarity: str | None
    score: float | None
    opinions: NotRequired[list[SpanRecord]]


class CategoryRecord(SpanRecord):
    """The text and offsets are the sentence's."""

    label: str
    score: float | None
    polarity: str | None


class Record(TypedDict):
    row: NotRequired[int]
    id: NotRequired[str | None]
    date: NotRequired[str | None]
    rating: NotRequired[float | None]
    group: NotRequired[str | None]
    text: str
    aspects: list[AspectRecord]
    implicit_aspects: NotRequired[list[AspectRecord]]
    categories: NotRequired[list[CategoryRecord]]
    language: NotRequired[str]  # only where it is not the model's
    error: NotRequired[str]


def without_surrogates(text: str) -> str:
    """Half an emoji, as left by exports that cut text short, becomes one replacement character."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
