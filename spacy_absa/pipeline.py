"""The ready-made English pipeline."""

import spacy
from spacy.language import Language

from spacy_absa.components import polarity, sentencizer, tagger  # noqa: F401  (they register)
from spacy_absa.features import tokenizer  # noqa: F401


def load() -> Language:
    """A tokenizer, a sentence splitter and both pipes with the bundled model. Needs no download."""
    settings = {"tokenizer": {"@tokenizers": "spacy_absa.ReviewTokenizer.v1"}, "batch_size": 256}
    nlp = spacy.blank("en", config={"nlp": settings}, meta={"name": "absa"})
    for factory in ("absa_sentencizer", "absa_aspect_tagger", "absa_polarity"):
        nlp.add_pipe(factory)
    return nlp
