"""A sentence's constituency tree, as other packages leave it."""

from spacy.tokens import Span

from spacy_absa.errors import AbsaError


def get_parse_string(sentence: Span) -> str:
    found = Span.has_extension("parse_string") and sentence._.parse_string
    if not found:
        raise AbsaError(
            'With tree="bracketed", each sentence needs its tree in span._.parse_string. Add a '
            'constituency parser such as benepar, or choose tree="dependency".'
        )
    return found
