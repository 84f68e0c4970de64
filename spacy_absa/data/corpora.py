"""The public corpora in a data folder: their readers, development splits and overlaps."""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy_absa.data.arts import read_arts
from spacy_absa.data.labels.drafts import as_they_are
from spacy_absa.data.labels.semeval import read_semeval
from spacy_absa.data.labels.span_json import json_drafts
from spacy_absa.data.tokenized import read_acos, read_aste, read_dmaste, read_memd, read_oats
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import LabelledText

DEV_SIZE = 150
_DEV_SEED = 0

# By the name of the corpus's folder.
READERS: dict[str, Callable[[Path], Iterator[LabelledText]]] = {
    "acos": read_acos,
    "arts": read_arts,
    "aste": read_aste,
    "dmaste": read_dmaste,
    "mams": read_semeval,
    "memd": read_memd,
    "oats": read_oats,
    "semeval14": read_semeval,
    "semeval15": read_semeval,
    "semeval16": read_semeval,
}


def read_corpus(path: Path) -> list[LabelledText]:
    """The project's own JSON Lines, or a public corpus in the folder that is named for it."""
    if path.suffix == ".jsonl":
        return list(as_they_are(path, json_drafts(path.read_text("utf-8-sig"))))
    if (read := READERS.get(path.parent.name)) is None:
        raise AbsaError(f"Expected {path} to be .jsonl, or in one of: {', '.join(READERS)}.")
    return list(read(path))


def hold_out_dev(texts: list[LabelledText]) -> tuple[list[LabelledText], list[LabelledText]]:
    """Training and development texts, for a corpus that comes with no development split."""
    held = set(random.Random(_DEV_SEED).sample(range(len(texts)), DEV_SIZE))
    return [t for i, t in enumerate(texts) if i not in held], [texts[i] for i in sorted(held)]


def fingerprint(text: str) -> str:
    """Equal for copies of a sentence that differ in case, spacing or punctuation."""
    return "".join(filter(str.isalnum, text.lower()))


def without_overlaps(texts: Iterable[LabelledText], held_out: set[str]) -> list[LabelledText]:
    return [text for text in texts if fingerprint(text.text) not in held_out]
