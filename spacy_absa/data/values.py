"""Dates and ratings as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_RATING = re.compile(rf"\D*?({_NUMBER.pattern})\s*(?:(?:/|of|out of)\s*\d+)?\D*")
_YEAR_LAST = re.compile(r"(?<![\d/.:-])(\d\d?)[/. -]+(\d\d?)[/., -]+\d\d(?:\d\d)?(?![\d:])")
_CLOCK = re.compile(r"(?<=\d{4}-\d\d-\d\d)[T ].*")
_UNSTATED = datetime(1, 1, 1)
# The numbers that count days for a spreadsheet, or seconds and their fractions for a computer.
_SERIALS = (20_000, 80_000)
_EPOCHS = (10**8, 5 * 10**9)


def parse_rating(cell: str) -> float | None:
    """From "4", "4,5", "4/5", "4.0 out of 5 stars" or "★★★★☆"."""
    cell = unicodedata.normalize("NFKC", cell).replace("\u2212", "-")
    if match := _RATING.fullmatch(cell):
        rating = float(match[1].replace(",", "."))
        return rating if abs(rating) <= 100 and not cell.startswith("#") else None
    return float(cell.count("★") + cell.count("⭐")) or None


def parse_date(cell: str, day_first: bool) -> date | None:
    """The day as it is written, whatever the time zone. Counts of seconds are in UTC."""
    return _parse_day(_CLOCK.sub("", cell.strip()), day_first)


def find_day_first(cells: Iterable[str]) -> tuple[bool, str | None]:
    """Whether a column's dates put the day first; and if they do not say, one that needs it."""
    orders, ambiguous = set(), None
    for match in filter(None, map(_YEAR_LAST.search, cells)):
        first, second = int(match[1]), int(match[2])
        if max(first, second) > 12:
            orders.add(first > second)
        elif first != second:
            ambiguous = ambiguous or match[0]
    return orders == {True}, None if len(orders) == 1 else ambiguous


@lru_cache(maxsize=10_000)
def _parse_day(cell: str, day_first: bool) -> date | None:
    if _NUMBER.fullmatch(cell) and not re.fullmatch(r"(19|20)\d{6}", cell):
        number = float(cell.replace(",", "."))
        if _SERIALS[0] < number < _SERIALS[1]:
            return date(1899, 12, 30) + timedelta(days=number)
        seconds = [s for p in (0, 3, 6, 9) if _EPOCHS[0] < (s := number / 10**p) < _EPOCHS[1]]
        return next((date(1970, 1, 1) + timedelta(seconds=s) for s in seconds), None)
    try:
        day_first = day_first and bool(_YEAR_LAST.search(cell))
        found = parser.parse(cell, default=_UNSTATED, dayfirst=day_first, ignoretz=True)
    except (ValueError, OverflowError):
        return None
    return found.date() if found.year > 1900 else None
