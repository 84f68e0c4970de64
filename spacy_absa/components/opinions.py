"""The part of `absa_polarity` that finds opinion words and implicit aspects."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from spacy_absa.annotations import ImplicitAspect
from spacy_absa.components.base import cross_entropy
from spacy_absa.features.bio import PieceScores, decode_spans, encode_tags, softmax
from spacy_absa.features.opinion_heads import (
    IMPLICIT,
    IMPLICIT_LABELS,
    implicit_logits,
    opinion_tags,
)
from spacy_absa.features.pieces import Floats
from spacy_absa.mentions import POLARITIES, FurtherLabels, Judgement, Link, Offsets, Tagged

# The weights of the mean loss over pieces and over sentences, where the tagger's is 1.
_OPINION_WEIGHT = 0.7
_IMPLICIT_WEIGHT = 0.06


def find_opinions(scores: PieceScores, target: Offsets, is_implicit: bool = False) -> list[Offsets]:
    tags = opinion_tags(scores, target, is_implicit)
    return [span[:2] for span in decode_spans(scores.pieces, tags.logits, tags.reach.start)]


def find_implicit_aspects(scores: PieceScores) -> Iterator[ImplicitAspect]:
    for sentence, logits in implicit_logits(scores).items():
        nothing, *shares = softmax(logits).tolist()
        if nothing < 0.5:
            polarities = {name: shares[i] / sum(shares) for i, name in enumerate(POLARITIES)}
            opinions = find_opinions(scores, sentence, is_implicit=True)
            yield ImplicitAspect(sentence, 1 - nothing, polarities, opinions)


def opinion_loss(
    outputs: Sequence[PieceScores], labels: Sequence[FurtherLabels]
) -> tuple[float, list[Floats]]:
    """Each head learns only from the texts that label it."""
    links = [_link_loss(scores, own.links) for scores, own in zip(outputs, labels, strict=True)]
    implicit = [_implicit_loss(s, own.implicit) for s, own in zip(outputs, labels, strict=True)]
    total, gradients = 0.0, [np.zeros_like(scores.logits) for scores in outputs]
    for weight, parts in [(_OPINION_WEIGHT, links), (_IMPLICIT_WEIGHT, implicit)]:
        scale = weight / max(1, sum(count for _, count, _ in parts))
        for gradient, (loss, _, part) in zip(gradients, parts, strict=True):
            total += scale * loss
            gradient += scale * part
    return total, gradients


def _link_loss(scores: PieceScores, links: Sequence[Link]) -> tuple[float, int, Floats]:
    gold: defaultdict[tuple[Offsets, bool], list[Tagged]] = defaultdict(list)
    for link in links:
        gold[link[:2], link.is_implicit] += [link.opinion] if link.opinion else []
    total, count, gradient = 0.0, 0, np.zeros_like(scores.logits)
    for target, spans in gold.items():
        tags = opinion_tags(scores, *target)
        loss, d_logits = cross_entropy(tags.logits, encode_tags(scores.pieces, spans, tags.reach))
        tags.backprop(d_logits, scores.logits, gradient)
        total, count = total + loss, count + len(d_logits)
    return total, count, gradient


def _implicit_loss(
    scores: PieceScores, gold: Sequence[Judgement] | None
) -> tuple[float, int, Floats]:
    """A gold span counts as a sentence, whatever the pipeline says."""
    total, gradient = 0.0, np.zeros_like(scores.logits)
    if gold is None or not len(scores.pieces):
        return total, 0, gradient
    targets: defaultdict[Offsets, Floats] = defaultdict(lambda: np.zeros(len(IMPLICIT_LABELS), "f"))
    for start, end, polarity, probability in gold:
        # A conflict, or a label of the user's own, says only that there is an opinion.
        known = [polarity] if polarity in POLARITIES else POLARITIES
        targets[start, end][[IMPLICIT_LABELS.index(p) for p in known]] += probability / len(known)
    for start, end in implicit_logits(scores):
        if not any(own.start < end and start < own.end for own in gold):
            targets[start, end][:] = 0
    for sentence, target in targets.items():
        target /= max(1.0, float(target.sum()))
        target[0] = 1 - target.sum()
        own = scores.pieces.describing(sentence)
        loss, d_mean = cross_entropy(scores.logits[own, IMPLICIT].mean(axis=0)[None], target[None])
        gradient[own, IMPLICIT] += d_mean / (own.stop - own.start)
        total += loss
    return total, len(targets), gradient
