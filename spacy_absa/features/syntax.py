"""The pipeline's DEP and POS tags as embedding rows for word pieces."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.attrs import DEP, IDX, POS
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_absa.features.pieces import Ints, Pieces


def collect_tags(docs: Iterable[Doc]) -> list[str]:
    """Every DEP and POS tag in some Docs."""
    return sorted({tag for doc in docs for token in doc for tag in (token.dep_, token.pos_) if tag})


class TagIndex:
    """Numbers known tags from 1. Row 0 stands for a tag that is missing or unknown."""

    def __init__(self, tags: Sequence[str]) -> None:
        self._rows = {get_string_id(tag): row for row, tag in enumerate(tags, start=1)}

    def rows(self, doc: Doc, pieces: Pieces) -> Ints:
        """The DEP and POS rows, shape (pieces, 2), of the token in which each piece starts."""
        if not (doc.has_annotation("DEP") or doc.has_annotation("POS")):
            return np.zeros((len(pieces), 2), dtype=np.int64)
        tokens = doc.to_array([DEP, POS, IDX])
        rows = [self._rows.get(tag, 0) for tag in tokens[:, :2].ravel().tolist()]
        owners = tokens[:, 2].astype(np.int64).searchsorted(pieces.starts, side="right") - 1
        return np.array(rows, dtype=np.int64).reshape(-1, 2)[owners]
