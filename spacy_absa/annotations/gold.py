"""Gold aspects on a reference Doc."""

from spacy.tokens import Doc, Span

from spacy_absa.annotations.group import (
    SPANS_KEY,
    cover,
    get_aspects,
    has_aspect_group,
    offsets_of,
    set_aspects,
)
from spacy_absa.annotations.results import UNLABELLED, get_polarity
from spacy_absa.mentions import LabelledText, Mention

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
    set_aspects(doc, spans)
    doc.spans[SPANS_KEY].attrs[_GOLD] = gold


def get_gold(doc: Doc) -> tuple[list[Mention], bool]:
    """A reference Doc's mentions, and whether they are all that its text has."""
    if not has_aspect_group(doc):
        return [], False
    spans = get_aspects(doc)
    gold = doc.spans[SPANS_KEY].attrs.get(_GOLD, {})
    complete = gold.get("complete", True)
    stored = sorted(map(tuple, gold.get("spans", ())))
    # Spans that were edited since `set_gold` outrank the offsets that it stored.
    if stored == sorted((span.start_char, span.end_char, span.label_) for span in spans):
        return [Mention(*mention) for mention in gold.get("mentions", ())], complete
    return [Mention(*offsets_of(span), _gold_polarity(span)) for span in spans], complete


def get_gold_with_polarity(doc: Doc) -> list[Mention]:
    """The gold mentions that have one polarity to learn or score."""
    return [mention for mention in get_gold(doc)[0] if mention.has_polarity]


def _gold_polarity(span: Span) -> str | None:
    return get_polarity(span) or (None if span.label_ in ("", UNLABELLED) else span.label_)
