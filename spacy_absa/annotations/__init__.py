"""Where results live on a Doc. No other package touches `doc.spans` or the extensions."""

from spacy.tokens import Doc, Span

from spacy_absa.annotations.categories import (
    Category,
    get_categories,
    get_category_mentions,
    get_word_weights,
    set_categories,
    set_category_polarities,
    set_found_categories,
)
from spacy_absa.annotations.gold import (
    get_further_labels,
    get_gold,
    get_gold_with_polarity,
    set_gold,
)
from spacy_absa.annotations.group import (
    ASPECTS,
    CATEGORIES,
    IMPLICIT,
    count_spans,
    get_aspects,
    has_group,
    offsets_of,
)
from spacy_absa.annotations.parse import get_parse_string
from spacy_absa.annotations.results import (
    UNLABELLED,
    ImplicitAspect,
    find_opinions,
    get_implicit_aspects,
    get_links,
    get_mentions,
    get_opinions,
    get_polarity,
    get_polarity_scores,
    get_score,
    set_found_aspects,
    set_implicit_aspects,
    set_polarities,
    set_polarity,
)

__all__ = [
    "ASPECTS",
    "CATEGORIES",
    "IMPLICIT",
    "UNLABELLED",
    "Category",
    "ImplicitAspect",
    "count_spans",
    "find_opinions",
    "get_aspects",
    "get_categories",
    "get_category_mentions",
    "get_further_labels",
    "get_gold",
    "get_gold_with_polarity",
    "get_implicit_aspects",
    "get_links",
    "get_mentions",
    "get_opinions",
    "get_parse_string",
    "get_polarity",
    "get_score",
    "get_word_weights",
    "has_group",
    "offsets_of",
    "set_category_polarities",
    "set_found_aspects",
    "set_found_categories",
    "set_gold",
    "set_implicit_aspects",
    "set_polarities",
]

Doc.set_extension("aspects", getter=get_aspects, force=True)
Doc.set_extension("implicit_aspects", getter=get_implicit_aspects, force=True)
Doc.set_extension("categories", getter=get_categories, setter=set_categories, force=True)
Span.set_extension("polarity", getter=get_polarity, setter=set_polarity, force=True)
Span.set_extension("polarity_scores", getter=get_polarity_scores, force=True)
Span.set_extension("opinions", getter=get_opinions, force=True)
