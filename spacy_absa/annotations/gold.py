"""Gold aspects and categories on a reference Doc."""

from dataclasses import astuple
from itertools import starmap
from typing import Any

from spacy.tokens import Doc, Span

from spacy_absa.annotations.categories import get_category_mentions
from spacy_absa.annotations.group import (
    ASPECTS,
    CATEGORIES,
    cover,
    get_aspects,
    has_group,
    offsets_of,
    set_spans,
)
from spacy_absa.annotations.results import UNLABELLED, get_polarity
from spacy_absa.mentions import (
    CategoryMention,
    FurtherLabels,
    Judgement,
    LabelledText,
    Link,
    Mention,
    Tagged,
)

# The suffix is the version of the stored format.
_GOLD = "absa_gold_v1"


def set_gold(doc: Doc, labelled: LabelledText) -> None:
    """Annotate a reference Doc. The exact offsets are kept too, as a span may cut a token."""
    spans = [
        cover(doc, mention.start, mention.end, label=mention.polarity or UNLABELLED)
        for mention in labelled.mentions
    ]
    gold = {
        "spans": [[span.start_char, span.end_char, span.label_] for span in spans],
        "mentions": [list(mention) for mention in labelled.mentions],
        "complete": labelled.complete,
        "further": _as_lists(astuple(labelled.further)),
    }
    set_spans(doc, ASPECTS, spans)
    doc.spans[ASPECTS].attrs[_GOLD] = gold
    if labelled.categories is not None:
        sentences = [
            cover(doc, *category.offsets, label=category.label, kb_id=category.polarity or "")
            for category in labelled.categories
        ]
        set_spans(doc, CATEGORIES, sentences)


def get_gold(doc: Doc) -> tuple[list[Mention], bool]:
    """A reference Doc's mentions, and whether they are all that its text has."""
    if not has_group(doc, ASPECTS):
        return [], False
    spans = get_aspects(doc)
    gold = doc.spans[ASPECTS].attrs.get(_GOLD, {})
    complete = gold.get("complete", True)
    stored = sorted(map(tuple, gold.get("spans", ())))
    # Spans that were edited since `set_gold` outrank the offsets that it stored.
    if stored == sorted((span.start_char, span.end_char, span.label_) for span in spans):
        return [Mention(*mention) for mention in gold.get("mentions", ())], complete
    return [Mention(*offsets_of(span), _gold_polarity(span)) for span in spans], complete


def get_gold_with_polarity(doc: Doc) -> list[Mention | CategoryMention]:
    """The gold mentions and categories that have one polarity to learn or score."""
    gold: list[Mention | CategoryMention] = [*get_gold(doc)[0], *get_category_mentions(doc)]
    return [mention for mention in gold if mention.has_polarity]


def get_further_labels(doc: Doc) -> FurtherLabels:
    gold = doc.spans[ASPECTS].attrs.get(_GOLD, {}) if has_group(doc, ASPECTS) else {}
    if "further" not in gold:
        return FurtherLabels()
    links, implicit, terms, polarities = gold["further"]
    return FurtherLabels(
        tuple(Link(start, end, own and Tagged(*own), *rest) for start, end, own, *rest in links),
        None if implicit is None else tuple(starmap(Judgement, implicit)),
        None if terms is None else tuple(starmap(Tagged, terms)),
        tuple(starmap(Judgement, polarities)),
    )


def _as_lists(value: Any) -> Any:
    """spaCy cannot serialise a named tuple."""
    return list(map(_as_lists, value)) if isinstance(value, tuple) else value


def _gold_polarity(span: Span) -> str | None:
    return get_polarity(span) or (None if span.label_ in ("", UNLABELLED) else span.label_)
