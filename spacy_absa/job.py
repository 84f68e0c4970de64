"""Reviews in, records out: one for each row, in order."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext

import spacy
from spacy.language import Language

from spacy_absa.analysis.language import foreign_language
from spacy_absa.components.base import AbsaPipe
from spacy_absa.components.categorizer import Categorizer
from spacy_absa.components.polarity import PolarityClassifier
from spacy_absa.errors import AbsaError
from spacy_absa.output import record_of
from spacy_absa.pipeline import load
from spacy_absa.records import Record, without_surrogates
from spacy_absa.runtime.shim import find_shim

_BATCH_CHARACTERS = 400_000
# What a row counts for on top of its text, so that a batch of blank ones has an end.
_ROW_CHARACTERS = 100
# Past this many words, a batch's new ones are forgotten, which keeps memory flat.
_LARGEST_VOCABULARY = 100_000


def load_model(name: str | None, *, needs_polarity: bool = True) -> Language:
    """The bundled pipeline, or one given by its package name or folder."""
    if name is None:
        return load()
    try:
        nlp = spacy.load(name)
    except OSError as error:
        problem = "it is neither an installed spaCy pipeline nor a folder that holds one"
        raise AbsaError(f"cannot load the model {name!r}: {problem}.") from error
    needed = (PolarityClassifier, Categorizer) if needs_polarity else AbsaPipe
    if not any(isinstance(pipe, needed) for _, pipe in nlp.pipeline):
        raise AbsaError(
            f"the model {name!r} has no absa_polarity pipe. Add absa_aspect_tagger and "
            "absa_polarity to it, or leave out --model."
        )
    return nlp


def describe_model(nlp: Language) -> list[str]:
    """Equal for two pipelines when they have the same pipes and networks."""
    shims = [find_shim(pipe.model) for _, pipe in nlp.pipeline if hasattr(pipe, "model")]
    return [*nlp.pipe_names, *(shim.origin.digest for shim in shims if shim)]


def analyze(nlp: Language, reviews: Iterable[Record]) -> Iterator[Record]:
    for batch in batches(reviews):
        with nlp.memory_zone() if len(nlp.vocab) > _LARGEST_VOCABULARY else nullcontext():
            records = _analyze_batch(nlp, batch)
        yield from records


def batches(reviews: Iterable[Record]) -> Iterator[list[Record]]:
    batch, size = [], 0
    for review in reviews:
        batch.append(review)
        size += len(review["text"]) + _ROW_CHARACTERS
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _analyze_batch(nlp: Language, reviews: list[Record]) -> list[Record]:
    for review in reviews:
        if (length := len(review["text"])) > nlp.max_length:
            review["error"] = f"the text has {length:,} characters; the limit is {nlp.max_length:,}"
    # Exports repeat their short reviews many times over.
    texts = list(dict.fromkeys(review["text"] for review in reviews if "error" not in review))
    found = {}
    for text, doc in zip(texts, nlp.pipe(map(without_surrogates, texts)), strict=True):
        found[text] = record_of(doc, text)
        if language := foreign_language(without_surrogates(text), nlp.lang or "xx"):
            found[text]["language"] = language
    return [review if "error" in review else review | found[review["text"]] for review in reviews]
