"""The tokenizer of `spacy_absa.load()`: spaCy's own, with rules for text as people type it."""

import re
from collections.abc import Callable

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import registry

from spacy_absa.features.markup import ENTITY, INVISIBLE, PICTOGRAPHS

_PUNCTUATION = (
    r"!-/:-@\[-`{-~\xa1-\xa9\xab\xac\xae-\xb1\xb4\xb6-\xb8\xbb\xbf\xd7"
    r"\u2010-\u2027\u2030-\u205e\u20a0-\u20bf\u3001-\u3011\uff01-\uff0f\uff1a-\uff20"
)
_JOINER = r"[\xad\u200c\u200d]"
# What becomes a token of its own wherever it stands.
_MARK = (
    rf"(?:(?<!\.)\.\.++|{ENTITY}|[{_PUNCTUATION}{INVISIBLE}{PICTOGRAPHS}]"
    rf"|(?<!\w){_JOINER}|{_JOINER}(?!\w))"
)
_POSSESSIVE = r"['’][sS](?!\w)"
# As in 4.5, 10:30 and o'clock.
_INSIDE_WORD = r"(?<=\d)[.,:]\d|(?<=\w)['’]\w"
# spaCy peels affixes off one at a time, at quadratic cost. Longer runs are split by infix alone.
_LONGEST_PEELED = 100

_PREFIX = re.compile(rf"^(?!.{{{_LONGEST_PEELED}}}){_MARK}")
_SUFFIX = re.compile(rf"(?:{_POSSESSIVE}|{_MARK})$(?<!.{{{_LONGEST_PEELED}}})")
_INFIX = re.compile(rf"{_POSSESSIVE}|(?!{_INSIDE_WORD}){_MARK}")


@registry.tokenizers("spacy_absa.ReviewTokenizer.v1")
def review_tokenizer() -> Callable[[Language], Tokenizer]:
    """Parts words from all punctuation, markup, emoji and invisible characters."""
    return _make_tokenizer


def _make_tokenizer(nlp: Language) -> Tokenizer:
    return Tokenizer(
        nlp.vocab,
        rules=nlp.Defaults.tokenizer_exceptions,
        prefix_search=_PREFIX.search,
        suffix_search=_SUFFIX.search,
        infix_finditer=_INFIX.finditer,
    )
