"""`absa_sentencizer`: rule-based sentence boundaries for reviews."""

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from spacy_absa.features.markup import mask_markup
from spacy_absa.features.sentences import sentence_starts


@Language.component("absa_sentencizer", assigns=["token.is_sent_start", "doc.sents"])
def set_sentence_starts(doc: Doc) -> Doc:
    """Split at stops, line breaks and block markup. A Doc that has boundaries keeps them."""
    if doc.has_annotation("SENT_START"):
        return doc
    starts = doc.to_array(IDX).searchsorted(sentence_starts(mask_markup(doc.text)))
    flags = np.full(len(doc) + 1, -1, dtype=np.int64)
    flags[[0, *starts]] = 1
    return doc.from_array([SENT_START], flags[:-1].astype(np.uint64))  # type: ignore[arg-type]
