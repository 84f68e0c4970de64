"""The ready-made English pipeline."""

import spacy
from spacy.language import Language
from spacy.util import get_lang_class

from spacy_absa.components import polarity, sentencizer, tagger  # noqa: F401  (they register)
from spacy_absa.errors import AbsaError
from spacy_absa.features import tokenizer as _tokenizer  # noqa: F401
from spacy_absa.pipe_names import POLARITY, SENTENCIZER, TAGGER


def blank_pipeline(lang: str) -> Language:
    """With the tokenizer for reviews, unless the language has a segmenter of its own."""
    try:
        tokenizer = get_lang_class(lang).default_config["nlp"]["tokenizer"]
        if tokenizer["@tokenizers"] == "spacy.Tokenizer.v1":
            tokenizer = {"@tokenizers": "spacy_absa.ReviewTokenizer.v1"}
        settings = {"tokenizer": tokenizer, "batch_size": 256}
        return spacy.blank(lang, config={"nlp": settings}, meta={"name": "absa"})
    except ImportError as error:
        raise AbsaError(f"spaCy cannot load the language {lang!r}: {error}") from error


def load() -> Language:
    """A tokenizer, a sentence splitter and both pipes with the bundled model. Needs no download."""
    nlp = blank_pipeline("en")
    for factory in (SENTENCIZER, TAGGER, POLARITY):
        nlp.add_pipe(factory)
    return nlp
