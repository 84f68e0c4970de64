"""Sentences from the unlabelled reviews, for a teacher to label."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from english_corpus import GENERAL, LAPTOPS, RESTAURANTS
from project_data import checked_asset

from spacy_absa.data.corpora import fingerprint
from spacy_absa.data.spacing import join_tokens
from spacy_absa.features.sentences import sentence_starts

_LENGTHS = range(12, 200)
_ABOUT_COMPUTERS = re.compile(
    r"\b(?:laptop|notebook|netbook|macbook|computer|pc|mac|windows|hard drive)s?\b", re.IGNORECASE
)
# For each domain, the most sentences that a file gives.
_QUOTAS = {
    LAPTOPS: {"amazon-electronics.txt": 3_000, "subjqa-electronics-1.csv": 2_000},
    RESTAURANTS: {"yelp-10k.csv.zip": 13_000},
    GENERAL: {
        "amazon-book.txt": 5_000,
        "amazon-electronics.txt": 6_000,
        "amazon-fashion.txt": 4_000,
        "amazon-grocery.txt": 10_000,
        "amazon-home.txt": 7_000,
        "apps-negative.txt": 2_000,
        "apps-positive.txt": 2_000,
        "hotels-chicago.csv": 1_500,
        "subjqa-electronics-1.csv": 2_500,
        "subjqa-tripadvisor-1.csv": 1_500,
    },
}


def unlabelled_sentences(
    data_dir: Path, domain: str, scale: float, held_out: set[str]
) -> list[str]:
    """Distinct sentences, none of whose fingerprints is in `held_out`."""
    random, chosen, seen = Random(0), [], set(held_out)
    for name, quota in _QUOTAS[domain].items():
        fresh = {
            fingerprint(sentence): sentence
            for review in read_unlabelled(checked_asset(data_dir, f"unlabelled/{name}"))
            if bool(_ABOUT_COMPUTERS.search(review)) == (domain == LAPTOPS)
            for start, end in pairwise([0, *sentence_starts(review), len(review)])
            if len(sentence := review[start:end].strip()) in _LENGTHS
        }
        keys = [key for key in fresh if key not in seen]
        chosen += [fresh[key] for key in random.sample(keys, min(len(keys), round(scale * quota)))]
        seen.update(keys)
    return chosen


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
