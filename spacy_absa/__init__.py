"""Aspect-based sentiment analysis for spaCy. Importing the package registers its components."""

from spacy_absa.annotations import Category
from spacy_absa.data import examples as _examples  # noqa: F401  (registers the corpus reader)
from spacy_absa.errors import AbsaError
from spacy_absa.output import to_dict
from spacy_absa.pipeline import load
from spacy_absa.rendering import render

__all__ = ["AbsaError", "Category", "load", "render", "to_dict"]
