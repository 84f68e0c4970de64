"""The shape of a result: what `to_dict` returns and a JSON Lines file holds."""

from typing import NotRequired, TypedDict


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
    text: str
    aspects: list[AspectRecord]
    implicit_aspects: NotRequired[list[AspectRecord]]
    categories: NotRequired[list[CategoryRecord]]
    error: NotRequired[str]
