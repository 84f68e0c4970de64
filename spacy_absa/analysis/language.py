"""Noticing reviews that the model cannot read."""

from functools import cache
from typing import Any

from spacy_absa.features.markup import mask_markup

_ANY_LANGUAGE = ("xx", "mul")
_NO_LANGUAGE = "zxx"
_CHARACTERS_READ = 300
# Shorter texts are too often mistaken.
_FEWEST_BYTES = 15
# How many times likelier than the model's language another must be.
_ODDS = 30


def foreign_language(text: str, expected: str) -> str | None:
    """The code of the text's language, if that is clearly not the expected one."""
    if expected in _ANY_LANGUAGE:
        return None
    start = max(0, (len(text) - _CHARACTERS_READ) // 2)
    middle = mask_markup(text[start : start + _CHARACTERS_READ])
    if len("".join(filter(str.isalpha, middle)).encode()) < _FEWEST_BYTES:
        return None
    ranking = _identifier().rank(middle)
    language, probability = ranking[0]
    is_clear = language not in (expected, _NO_LANGUAGE) and probability > _ODDS * dict(ranking).get(
        expected, 1
    )
    return language if is_clear else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
