"""Sentence boundaries in reviews, as character offsets into masked text."""

import re

_ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "vs", "approx", "appt", "esp", "incl"}
    | {"oz", "lb", "lbs", "ft", "hr", "hrs", "pkg", "ave", "dept", "www"}
)
_NOT_A_SENTENCE = r"(?:com|net|org|edu|gov|co|io|exe|pdf|jpg|png|txt|zip|js|py)\b"
_LAST_WORD = re.compile(r"(?<![\w'])[^\W\d_]+\Z")
_LONGEST_ABBREVIATION = max(map(len, _ABBREVIATIONS))

# Tried only where a run of stops begins, or a long run would cost quadratic time.
_STOP = re.compile(
    rf"""(?<![.!?…])(?P<stop>[.!?…]++)["')\]]*+(?:\s++|(?=[^\W\d_])(?!{_NOT_A_SENTENCE}))"""
)
_LINE_BREAK = re.compile(r"(?:\r\n|[\n\r\u2028\u2029])(?P<rest>\s*+)")


def sentence_starts(text: str) -> list[int]:
    """Where each sentence but the first starts."""
    stops = (match.end() for match in _STOP.finditer(text) if _ends_sentence(match))
    return sorted({*stops, *line_starts(text)} - {len(text)})


def line_starts(text: str) -> list[int]:
    """Where a paragraph or a line starts, unless the line carries on a wrapped sentence."""
    return [
        match.end()
        for match in _LINE_BREAK.finditer(text)
        if "\n" in match["rest"] or not text[match.end() : match.end() + 1].islower()
    ]


def _ends_sentence(match: re.Match[str]) -> bool:
    text, stop = match.string, match["stop"]
    if stop == ".":
        word = _LAST_WORD.search(text, max(0, match.start() - _LONGEST_ABBREVIATION), match.start())
        return not word or (len(word.group()) > 1 and word.group().lower() not in _ABBREVIATIONS)
    is_pause = not stop.strip(".…")
    return not (is_pause and text[match.end() : match.end() + 1].islower())
