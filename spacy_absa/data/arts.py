"""ARTS: SemEval's test sentences with edits that flip a polarity or distract from it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from spacy_absa.mentions import LabelledText, Mention


def read_arts(path: Path) -> Iterator[LabelledText]:
    """Only one term of a sentence is labelled. Where offsets miss, the nearest copy counts."""
    for row in json.loads(path.read_bytes()).values():
        term = r"\s*".join(map(re.escape, "".join(row["term"].split())))
        places = re.finditer(term, row["sentence"], re.IGNORECASE)
        _, offsets = min((abs(place.start() - row["from"]), place.span()) for place in places)
        yield LabelledText(row["sentence"], (Mention(*offsets, row["polarity"]),), complete=False)
