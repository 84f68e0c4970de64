"""Sentences from the unlabelled reviews, for a teacher to label."""

import csv
import io
import zipfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from project_data import assets, checked_asset, reserved_fingerprints

from spacy_absa.data.corpora import fingerprint
from spacy_absa.data.spacing import join_tokens
from spacy_absa.features.sentences import sentence_starts
from spacy_absa.mentions import LabelledText

_LENGTHS = range(12, 250)


def unlabelled_sentences(data_dir: Path, n: int, dev: list[LabelledText]) -> list[LabelledText]:
    """As many from each file. None is in a test set, in `dev`, or in a set that is kept out."""
    names = [name for name in assets() if name.startswith("unlabelled/")]
    seen = reserved_fingerprints(data_dir) | {fingerprint(text.text) for text in dev}
    random, chosen = Random(0), []
    for name in names:
        fresh = {
            fingerprint(sentence): sentence
            for review in read_unlabelled(checked_asset(data_dir, name))
            for start, end in pairwise([0, *sentence_starts(review), len(review)])
            if len(sentence := review[start:end].strip()) in _LENGTHS
        }
        keys = [key for key in fresh if key not in seen]
        chosen += [fresh[key] for key in random.sample(keys, min(len(keys), n // len(names)))]
        seen.update(keys)
    return [LabelledText(sentence, (), complete=False) for sentence in chosen]


def read_unlabelled(path: Path) -> Iterator[str]:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            content = archive.read(archive.namelist()[0]).decode()
    else:
        content = path.read_text("utf-8", errors="replace")
    if path.suffix != ".txt":
        for row in csv.DictReader(io.StringIO(content)):
            yield (row.get("text") or row["review"]).removesuffix("ANSWERNOTFOUND")
    else:
        for line in content.splitlines():
            _, is_tokenized, tokens = line.partition("####")
            yield join_tokens(tokens.split())[0] if is_tokenized else line
