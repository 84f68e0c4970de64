"""Aspect-based sentiment analysis for spaCy. Importing the package registers its components."""

from spacy_absa.data import examples as _examples  # noqa: F401  (registers the corpus reader)
from spacy_absa.errors import AbsaError
from spacy_absa.output import render, to_dict
from spacy_absa.pipeline import load

__all__ = ["AbsaError", "load", "render", "to_dict"]
