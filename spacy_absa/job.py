"""Reviews in, records out: one for each row, in order."""

import re
from collections.abc import Iterable, Iterator

import spacy
from spacy.language import Language

from spacy_absa.components.categorizer import Categorizer
from spacy_absa.components.polarity import PolarityClassifier
from spacy_absa.data.review_source import Review
from spacy_absa.errors import AbsaError
from spacy_absa.output import record_of
from spacy_absa.pipeline import load
from spacy_absa.records import Record

# Half an emoji, as left by exports that cut text short. spaCy cannot store one.
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


def load_model(name: str | None) -> Language:
    """The bundled pipeline, or one given by its package name or folder."""
    if name is None:
        return load()
    try:
        nlp = spacy.load(name)
    except OSError as error:
        problem = "it is neither an installed spaCy pipeline nor a folder that holds one"
        raise AbsaError(f"cannot load the model {name!r}: {problem}.") from error
    if not any(isinstance(pipe, PolarityClassifier | Categorizer) for _, pipe in nlp.pipeline):
        raise AbsaError(
            f"the model {name!r} has no absa_polarity pipe. Add absa_aspect_tagger and "
            "absa_polarity to it, or leave out --model."
        )
    return nlp


def analyze(nlp: Language, reviews: Iterable[Review]) -> Iterator[Record]:
    checked = (_within_limit(review, nlp.max_length) for review in reviews)
    texts = (("" if r.error else _LONE_SURROGATE.sub("\ufffd", r.text), r) for r in checked)
    for row, (doc, review) in enumerate(nlp.pipe(texts, as_tuples=True), start=1):
        record: Record = {"row": row, **record_of(doc, review.text)}
        if review.error:
            record["error"] = review.error
        yield record


def _within_limit(review: Review, limit: int) -> Review:
    if len(review.text) <= limit:
        return review
    return Review(
        review.text, f"the text has {len(review.text):,} characters; the limit is {limit:,}"
    )
