"""Where aspects live on a Doc. No other package touches `doc.spans` or the extensions."""

from spacy.tokens import Doc, Span

from spacy_absa.annotations.gold import get_gold, get_gold_with_polarity, set_gold
from spacy_absa.annotations.group import count_aspects, get_aspects, has_aspect_group, offsets_of
from spacy_absa.annotations.results import (
    UNLABELLED,
    get_mentions,
    get_polarity,
    get_polarity_scores,
    get_score,
    set_found_aspects,
    set_polarities,
    set_polarity,
)

__all__ = [
    "UNLABELLED",
    "count_aspects",
    "get_aspects",
    "get_gold",
    "get_gold_with_polarity",
    "get_mentions",
    "get_polarity",
    "get_score",
    "has_aspect_group",
    "offsets_of",
    "set_found_aspects",
    "set_gold",
    "set_polarities",
]

Doc.set_extension("aspects", getter=get_aspects, force=True)
Span.set_extension("polarity", getter=get_polarity, setter=set_polarity, force=True)
Span.set_extension("polarity_scores", getter=get_polarity_scores, force=True)
