"""The report's quotes: all of them, or a sample with some behind every number that is shown."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby
from random import Random
from typing import Any

from spacy_absa.analysis.findings import Finding, Grouping
from spacy_absa.features.markup import mask_markup
from spacy_absa.features.sentences import sentence_starts
from spacy_absa.records import Record

_SAMPLE = 9000
_FOR_EACH_NUMBER = 2
# The most characters on either side of an aspect, and of a sentence without one.
_REACH, _LONGEST = 130, 260
_PLAIN, _ASPECT, _OPINION = range(3)
_SPACES = re.compile(r"\s+")


def choose_quotes(
    records: Iterable[Record],
    grouping: Grouping,
    n_findings: int,
    numbers_for: Callable[[Record, Finding], Iterable[Hashable]],
) -> Iterator[list[Any]]:
    """`numbers_for` names the numbers on the page that a finding counts towards."""
    random, quoted = Random(0), Counter[Hashable]()
    for record in records:
        for finding in grouping.findings(record):
            numbers = list(numbers_for(record, finding))
            is_needed = any(quoted[number] < _FOR_EACH_NUMBER for number in numbers)
            if is_needed or random.random() * n_findings < _SAMPLE:
                quoted.update(numbers)
                yield [
                    *(finding.topic, finding.polarity, finding.opinions),
                    *(record.get("group"), grouping.periods.get(record.get("date"))),
                    *(record.get("row"), record.get("date"), record.get("rating")),
                    _segments(record["text"], finding),
                ]


def _segments(text: str, finding: Finding) -> list[tuple[str, int]]:
    """Runs of plain text, aspect and opinion words, since a browser counts offsets differently."""
    start, end = finding.found["start"], finding.found["end"]
    end = min(end, start + _LONGEST)
    first, last = max(0, start - _REACH), min(len(text), end + _REACH)
    # Masked with a margin, so that no tag is cut in two.
    origin = max(0, first - _REACH)
    masked = mask_markup(text[origin : last + _REACH])
    bounds = [0, *(origin + bound for bound in sentence_starts(masked)), len(text)]
    opening = max(bound for bound in bounds if bound <= start)
    closing = min(bound for bound in bounds if bound >= end)
    first, last = max(first, opening), min(last, closing)

    marks = [_PLAIN] * (last - first)
    spans = [(_OPINION, own) for own in finding.found.get("opinions", ())]
    for mark, span in spans + [(_ASPECT, finding.found)] * bool(finding.term):
        for i in range(max(first, span["start"]), min(last, span["end"])):
            marks[i - first] = mark
    segments, place = [("…", _PLAIN)] * (first > opening), first - origin
    for mark, run in groupby(marks):
        length = len(list(run))
        segments.append((_SPACES.sub(" ", masked[place : place + length]), mark))
        place += length
    return segments + [("…", _PLAIN)] * (last < closing)
