"""The shape of a result: what `to_dict` returns and a JSON Lines file holds."""

from typing import NotRequired, TypedDict


class AspectRecord(TypedDict):
    text: str
    start: int
    end: int
    polarity: str | None
    score: float | None


class Record(TypedDict):
    row: NotRequired[int]
    text: str
    aspects: list[AspectRecord]
    error: NotRequired[str]
