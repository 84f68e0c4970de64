"""A pipeline's scores on labelled texts, and its mistakes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.training import Example

from spacy_absa import annotations
from spacy_absa.analysis.pages import render_page
from spacy_absa.data.examples import examples_for
from spacy_absa.mentions import LabelledText, Mention

MEASURES = {
    "term_p": "term precision",
    "term_r": "term recall",
    "term_f": "term F1",
    "category_p": "category precision",
    "category_r": "category recall",
    "category_f": "category F1",
    "polarity_acc": "polarity accuracy",
    "polarity_macro_f": "polarity macro-F1",
    "end_to_end_f": "end-to-end F1",
    "triplet_f": "triplet F1",
    "implicit_f": "implicit F1",
    "polarity_ece": "polarity ECE",
    "end_to_end_ece": "score ECE",
}
NO_TERM, NO_POLARITY = "(no term)", "(no polarity)"


class Mistake(NamedTuple):
    text: str
    gold: Sequence[Mention]
    found: Sequence[Mention]
    kinds: list[str]


@dataclass(frozen=True)
class Comparison:
    # By gold and then predicted polarity, for exact offsets.
    confusion: dict[str, dict[str, int]]
    mistakes: list[Mistake]


def score(nlp: Language, texts: Iterable[LabelledText]) -> dict[str, float]:
    return score_predictions(nlp, predict(nlp, texts))


def predict(nlp: Language, texts: Iterable[LabelledText]) -> list[Example]:
    examples = list(examples_for(nlp, texts))
    docs = nlp.pipe(example.predicted for example in examples)
    return [Example(doc, example.reference) for doc, example in zip(docs, examples, strict=True)]


def score_predictions(nlp: Language, examples: list[Example]) -> dict[str, float]:
    """Percentages, for the measures that apply to the pipeline and the texts."""
    scores = Scorer(nlp).score(examples)
    return {key: 100 * float(scores[key]) for key in MEASURES if scores.get(key) is not None}


def compare(texts: Sequence[LabelledText], examples: Sequence[Example]) -> Comparison:
    counts, mistakes = Counter[tuple[str, str]](), []
    for labelled, example in zip(texts, examples, strict=True):
        mentions = annotations.get_mentions(example.predicted)
        gold = {m.offsets: m.polarity or NO_POLARITY for m in labelled.mentions}
        found = {m.offsets: m.polarity or NO_POLARITY for m in mentions}
        offsets = gold.keys() | found.keys() if labelled.complete else gold.keys()
        counts.update((gold.get(own, NO_TERM), found.get(own, NO_TERM)) for own in offsets)
        stated = [m for m in labelled.mentions if m.has_polarity and m.offsets in found]
        kinds = {
            "missed term": gold.keys() - found.keys(),
            "extra term": offsets - gold.keys(),
            "wrong polarity": [m for m in stated if found[m.offsets] != m.polarity],
        }
        if made := [kind for kind, cases in kinds.items() if cases]:
            mistakes.append(Mistake(labelled.text, labelled.mentions, mentions, made))
    rows, columns = (sorted({pair[i] for pair in counts}, reverse=True) for i in (0, 1))
    return Comparison({row: {c: counts[row, c] for c in columns} for row in rows}, mistakes)


def render_mistakes(title: str, scores: dict[str, float], comparison: Comparison) -> str:
    named = {MEASURES[key]: value for key, value in scores.items()}
    return render_page(
        "mistakes.html", title=title, scores=named, marked=_marked, **vars(comparison)
    )


def _marked(text: str, mentions: Sequence[Mention]) -> list[tuple[str, Any]]:
    """Runs of text, each with its mention's polarity or None."""
    runs: list[tuple[str, Any]] = []
    written = 0
    for start, end, polarity in mentions:
        runs += [(text[written:start], None), (text[start:end], polarity or NO_POLARITY)]
        written = max(written, end)
    return [*runs, (text[written:], None)]
