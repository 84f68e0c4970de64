"""The pipeline's DEP and POS tags as a network reads them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import DEP, IDX, POS
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_absa.errors import AbsaError
from spacy_absa.features.pieces import Ints, Pieces


def collect_tags(docs: Iterable[Doc]) -> list[str]:
    """Every DEP and POS tag in some Docs."""
    return sorted({tag for doc in docs for token in doc for tag in (token.dep_, token.pos_) if tag})


def require_tags(doc: Doc, pieces: Pieces) -> None:
    missing = [tag for tag in ("DEP", "POS") if not doc.has_annotation(tag)]
    if missing and len(pieces):
        raise AbsaError(
            "This model reads the pipeline's DEP and POS tags, and the Doc has no "
            f"{' or '.join(missing)}. Put it after a tagger, an attribute ruler and a parser, "
            "as in en_core_web_sm. In training, list those under annotating_components."
        )


class TagIndex:
    """Numbers known tags from 1. Row 0 stands for a tag that is missing or unknown."""

    def __init__(self, tags: Sequence[str]) -> None:
        self._rows = {get_string_id(tag): row for row, tag in enumerate(tags, start=1)}

    def rows(self, doc: Doc, characters: Ints) -> Ints:
        """For each of some character offsets, the DEP and POS rows of the token there."""
        if not (doc.has_annotation("DEP") or doc.has_annotation("POS")):
            return np.zeros((len(characters), 2), dtype=np.int64)
        tokens: Any = doc.to_array([DEP, POS, IDX])
        rows = [self._rows.get(tag, 0) for tag in tokens[:, :2].ravel().tolist()]
        owners = tokens[:, 2].astype(np.int64).searchsorted(characters, side="right") - 1
        return np.array(rows, dtype=np.int64).reshape(-1, 2)[owners]
