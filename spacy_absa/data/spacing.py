"""Natural spacing for corpora that are stored as tokens, with each token's offsets."""

import re
from collections.abc import Sequence

from spacy_absa.mentions import Offsets

_TREEBANK = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}
_CLITICS = "s|t|m|d|re|ve|ll"
_JOINS_LEFT = re.compile(rf"[.,;:!?%)\]]+|n't|'(?:{_CLITICS})|[-/]\w.*|[-/]|\.\w.*", re.IGNORECASE)
_JOINS_RIGHT = frozenset("([$#-/")
_CLITIC = re.compile(_CLITICS, re.IGNORECASE)


def join_tokens(tokens: Sequence[str]) -> tuple[str, list[Offsets]]:
    """Turn `is n't ( very ) good .` into `isn't (very) good.`"""
    tokens = [_TREEBANK.get(token, token) for token in tokens]
    text, offsets = "", []
    joins_next, in_quotes = True, False
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        is_apostrophe = token == "'" and bool(_CLITIC.fullmatch(following))
        closes_quotes = token.endswith('"') and in_quotes
        joins_previous = is_apostrophe or (closes_quotes and token == '"')
        if not (joins_next or joins_previous or _JOINS_LEFT.fullmatch(token)):
            text += " "
        offsets.append((len(text), len(text) + len(token)))
        text += token
        in_quotes ^= token.count('"') % 2 == 1
        joins_next = is_apostrophe or token in _JOINS_RIGHT or (token == '"' and in_quotes)
    return text, offsets
