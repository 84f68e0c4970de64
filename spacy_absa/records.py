"""The shape of a result: what `to_dict` returns and a JSON Lines file holds."""

from typing import NotRequired, TypedDict


class AspectRecord(TypedDict):
    text: str
    start: int
    end: int
    polarity: str | None
    score: float | None


class CategoryRecord(TypedDict):
    """The text and offsets are the sentence's."""

    text: str
    start: int
    end: int
    label: str
    score: float | None
    polarity: str | None


class Record(TypedDict):
    row: NotRequired[int]
    text: str
    aspects: list[AspectRecord]
    categories: NotRequired[list[CategoryRecord]]
    error: NotRequired[str]
