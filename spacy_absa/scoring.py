"""Offsets in, figures out. Each argument has one entry per text; scores run from 0 to 1."""

from collections.abc import Sequence

from spacy.scorer import PRFScore

from spacy_absa.mentions import CategoryMention, Mention, Offsets

Scores = dict[str, float | None]
MentionLists = Sequence[Sequence[Mention]]
CategoryLists = Sequence[Sequence[CategoryMention]]


def score_terms(gold: MentionLists, predicted: MentionLists) -> Scores:
    """Micro-averaged precision, recall and F1 on exact offsets."""
    counts = PRFScore()
    for expected, found in zip(gold, predicted, strict=True):
        counts.score_set({m.offsets for m in found}, {m.offsets for m in expected})
    return _named("term", counts, len(gold))


def score_end_to_end(gold: MentionLists, predicted: MentionLists) -> Scores:
    """The same on offsets and polarity together, apart from gold spans without one polarity."""
    counts = PRFScore()
    for expected, found in zip(gold, predicted, strict=True):
        left_out = {m.offsets for m in expected if not m.has_polarity}
        counts.score_set(
            {m for m in found if m.offsets not in left_out},
            {m for m in expected if m.offsets not in left_out},
        )
    return _named("end_to_end", counts, len(gold))


def score_categories(gold: CategoryLists, predicted: CategoryLists) -> Scores:
    """The same on a set of labels for each gold sentence, and one for the rest of each text."""
    counts = PRFScore()
    for expected, found in zip(gold, predicted, strict=True):
        counts.score_set(
            {(_gold_sentence(m, expected), m.label) for m in found},
            {(m.offsets, m.label) for m in expected},
        )
    return _named("category", counts, len(gold))


def score_polarity(gold: Sequence[str | None], predicted: Sequence[str]) -> Scores:
    """Accuracy and macro-F1. Here each argument has one entry per gold span."""
    if not gold:
        return {"polarity_acc": None, "polarity_macro_f": None}
    f_scores = []
    for label in {*gold, *predicted}:
        counts = PRFScore()
        counts.score_set(
            {i for i, found in enumerate(predicted) if found == label},
            {i for i, expected in enumerate(gold) if expected == label},
        )
        f_scores.append(counts.fscore)
    right = sum(expected == found for expected, found in zip(gold, predicted, strict=True))
    return {"polarity_acc": right / len(gold), "polarity_macro_f": sum(f_scores) / len(f_scores)}


def _gold_sentence(found: CategoryMention, gold: Sequence[CategoryMention]) -> Offsets | None:
    return next((m.offsets for m in gold if m.start < found.end and found.start < m.end), None)


def _named(prefix: str, counts: PRFScore, n_texts: int) -> Scores:
    return {
        f"{prefix}_{name}": value if n_texts else None for name, value in counts.to_dict().items()
    }
