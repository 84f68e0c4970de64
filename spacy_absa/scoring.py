"""Offsets in, figures out. Each argument has one entry per text; scores run from 0 to 1."""

from collections.abc import Iterable, Sequence

from spacy.scorer import PRFScore

from spacy_absa.mentions import CategoryMention, Link, Mention, Offsets

Scores = dict[str, float | None]
MentionLists = Sequence[Sequence[Mention]]
CategoryLists = Sequence[Sequence[CategoryMention]]


def score_sets(prefix: str, sets: Iterable[tuple[set, set]]) -> Scores:
    """Micro-averaged precision, recall and F1 over each text's gold and predicted sets."""
    counts, n_texts = PRFScore(), 0
    for expected, found in sets:
        counts.score_set(found, expected)
        n_texts += 1
    return {f"{prefix}_{name}": v if n_texts else None for name, v in counts.to_dict().items()}


def score_terms(gold: MentionLists, predicted: MentionLists) -> Scores:
    """On exact offsets."""
    texts = zip(gold, predicted, strict=True)
    return score_sets("term", (({m.offsets for m in g}, {m.offsets for m in p}) for g, p in texts))


def score_end_to_end(gold: MentionLists, predicted: MentionLists) -> Scores:
    """On offsets and polarity together, apart from gold spans without one polarity."""
    sets = []
    for expected, found in zip(gold, predicted, strict=True):
        left_out = {m.offsets for m in expected if not m.has_polarity}
        kept = {m for m in found if m.offsets not in left_out}
        sets.append(({m for m in expected if m.has_polarity}, kept))
    return score_sets("end_to_end", sets)


def score_triplets(texts: Iterable[tuple[Sequence[Link], Sequence[Link]]]) -> Scores:
    """On a term's offsets, an opinion's and the polarity, from gold and predicted links."""
    sets = (({g for g in gold if g.opinion and not g.is_implicit}, set(p)) for gold, p in texts)
    return score_sets("triplet", sets)


def score_categories(gold: CategoryLists, predicted: CategoryLists) -> Scores:
    """On a set of labels for each gold sentence, and one for the rest of each text."""
    sets = (
        ({(m.offsets, m.label) for m in own}, {(_gold_sentence(m, own), m.label) for m in found})
        for own, found in zip(gold, predicted, strict=True)
    )
    return score_sets("category", sets)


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
