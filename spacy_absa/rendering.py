"""A Doc's results as HTML."""

import html
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from spacy import displacy
from spacy.displacy.templates import TPL_PAGE
from spacy.tokens import Doc, Span

from spacy_absa import annotations
from spacy_absa.errors import AbsaError
from spacy_absa.features.spread import MAX_DEVIATION

_COLOURS = {"positive": "#a8e6b0", "negative": "#ffb3ab", "neutral": "#dde1e6"}
_OPINION, _OPINION_COLOUR = "opinion", "#fff1b8"
_BLOCK_TOKENS = 500
_SHADED_WORD = '<span title="{:.2f}" style="background: rgba(255, 179, 0, {:.2f})">{}</span>'
_SHADED_TEXT = '<div style="line-height: 2; white-space: pre-wrap">{}</div>'


class _Mark(NamedTuple):
    span: Span
    label: str
    polarity: str | None


def render(doc: Doc, *, page: bool = False, category: str | None = None) -> str:
    """displaCy HTML with each result coloured by its polarity: a fragment, or a whole `page`.

    With `category`, each word is shaded by the weight that it had for that category.
    """
    if category is None:
        return _render_marks(doc, _marks(doc), page)
    shaded = _render_weights(doc, category)
    return TPL_PAGE.format(content=shaded, lang=doc.lang_ or "en", dir="ltr") if page else shaded


def _marks(doc: Doc) -> list[_Mark]:
    """An implicit aspect is shown on its opinion words, or on its sentence if it has none."""
    marks, opinions = [], []
    for aspect in annotations.get_aspects(doc):
        polarity = annotations.get_polarity(aspect)
        marks.append(_Mark(aspect, polarity or annotations.UNLABELLED, polarity))
        opinions += [_Mark(span, _OPINION, None) for span in annotations.get_opinions(aspect)]
    for sentence in annotations.get_implicit_aspects(doc):
        polarity = annotations.get_polarity(sentence)
        spans = annotations.get_opinions(sentence) or [sentence]
        marks += [_Mark(span, f"implicit: {polarity}", polarity) for span in spans]
    taken = {token.i for mark in marks for token in mark.span}
    for opinion in opinions:
        if taken.isdisjoint(tokens := range(opinion.span.start, opinion.span.end)):
            taken.update(tokens)
            marks.append(opinion)
    for category in annotations.get_categories(doc):
        label = ": ".join(filter(None, [category.label, category.polarity]))
        marks.append(_Mark(category.sentence, label, category.polarity))
    return sorted(marks, key=lambda mark: mark.span.start)


def _render_marks(doc: Doc, marks: list[_Mark], page: bool) -> str:
    marks = [mark._replace(label=html.escape(mark.label)) for mark in marks]
    if any(left.span.end > right.span.start for left, right in pairwise(marks)):
        style, parsed = "span", list(_underlined(doc, marks))  # highlights cannot overlap
    else:
        ents = [{"start": s.start_char, "end": s.end_char, "label": label} for s, label, _ in marks]
        style, parsed = "ent", [{"text": doc.text, "title": None, "ents": ents}]
    colours = {mark.label: _COLOURS[mark.polarity] for mark in marks if mark.polarity in _COLOURS}
    options = {"colors": {_OPINION: _OPINION_COLOUR, **colours}}
    return displacy.render(parsed, style, page=page, jupyter=False, options=options, manual=True)


def _underlined(doc: Doc, marks: list[_Mark]) -> Iterator[dict[str, Any]]:
    """In blocks, as displaCy takes time for each token with each span."""
    blocks: list[tuple[int, list[_Mark]]] = [(0, [])]
    reached = 0
    for mark in marks:
        if mark.span.start >= max(reached, blocks[-1][0] + _BLOCK_TOKENS):
            blocks.append((mark.span.start, []))
        blocks[-1][1].append(mark)
        reached = max(reached, mark.span.end)
    for (first, own), (last, _) in pairwise([*blocks, (len(doc), [])]):
        spans = [
            {"start_token": span.start - first, "end_token": span.end - first, "label": label}
            for span, label, _ in own
        ]
        yield {"text": "", "tokens": [token.text for token in doc[first:last]], "spans": spans}


def _render_weights(doc: Doc, category: str) -> str:
    sentences = annotations.get_word_weights(doc, category)
    if None in sentences:
        raise AbsaError(
            f"The Doc has no word weights for {category!r}. They come from absa_polarity with "
            "the architecture spacy_absa.TreeCnnPolarity.v1."
        )
    text, parts, written = doc.text, [], 0
    for start, end, weight in sorted(word for words in sentences for word in words or ()):
        if start >= written:
            opacity = (weight - 1 + MAX_DEVIATION) / (2 * MAX_DEVIATION)
            word = _SHADED_WORD.format(weight, opacity, html.escape(text[start:end]))
            parts += [html.escape(text[written:start]), word]
            written = end
    return _SHADED_TEXT.format("".join(parts) + html.escape(text[written:]))
