"""Gold aspects and categories on a reference Doc."""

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
from spacy_absa.mentions import CategoryMention, LabelledText, Mention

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


def _gold_polarity(span: Span) -> str | None:
    return get_polarity(span) or (None if span.label_ in ("", UNLABELLED) else span.label_)
