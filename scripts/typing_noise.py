"""Labelled sentences as people type them. Every label follows its words."""

import re
from dataclasses import replace
from random import Random
from typing import Any

from spacy_absa.mentions import FurtherLabels, LabelledText

_DECORATIONS = [" 😍", "👍", " 😡😡", " :)", "!!!", "...", "<br />", " &nbsp;", " </p>", " lol"]
_LONG_WORD = re.compile(r"[a-z]{5,}")


def splice(labelled: LabelledText, start: int, end: int, new: str) -> LabelledText:
    """Put `new` in place of some characters. Text that is added at a span's edge stays outside."""
    growth = len(new) - (end - start)

    def moved(span: Any) -> Any:
        return span and span._replace(
            start=span.start + growth if span.start >= end else min(span.start, start),
            end=max(span.end, end) + growth if span.end > start else span.end,
        )

    further = labelled.further
    links = (moved(link)._replace(opinion=moved(link.opinion)) for link in further.links)
    return LabelledText(
        labelled.text[:start] + new + labelled.text[end:],
        tuple(map(moved, labelled.mentions)),
        labelled.complete,
        further=FurtherLabels(
            tuple(links), further.implicit and tuple(map(moved, further.implicit))
        ),
    )


def with_noise(labelled: LabelledText, random: Random) -> LabelledText:
    """Some of: a typo, a missing space, no full stop, an emoji or markup, another letter case."""
    if random.random() < 0.15 and (words := list(_LONG_WORD.finditer(labelled.text))):
        word = random.choice(words)
        i = random.randrange(word.start() + 1, word.end() - 2)
        a, b = labelled.text[i], labelled.text[i + 1]
        labelled = splice(labelled, i, i + 2, random.choice([b + a, a, a + a + b]))
    if random.random() < 0.1 and (comma := labelled.text.find(", ")) > 0:
        labelled = splice(labelled, comma + 1, comma + 2, "")
    if random.random() < 0.3:
        labelled = without_final_stop(labelled)
    if random.random() < 0.06:
        end = len(labelled.text)
        labelled = splice(labelled, end, end, random.choice(_DECORATIONS))
    text = labelled.text
    (recased,) = random.choices([text, text.lower(), text.upper(), text.title()], [80, 13, 5, 2])
    return replace(labelled, text=recased) if len(recased) == len(text) else labelled


def without_final_stop(labelled: LabelledText) -> LabelledText:
    end = len(labelled.text)
    kept = max([len(labelled.text.rstrip(" .!")), *(mention.end for mention in labelled.mentions)])
    return splice(labelled, kept or end, end, "")
