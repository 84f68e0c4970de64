"""A model's soft labels, for whatever a text's own labels leave out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.util import minibatch

from spacy_absa import annotations
from spacy_absa.features.bio import PieceScores, decode_spans, soft_tags, softmax
from spacy_absa.features.opinion_heads import implicit_logits, opinion_tags
from spacy_absa.features.pieces import Floats
from spacy_absa.mentions import POLARITIES, FurtherLabels, Judgement, LabelledText, Link, Offsets
from spacy_absa.pipe_names import POLARITY, TAGGER

_BATCH = 256
# A sentence this likely to have an implicit aspect gets labels for its opinion words.
_LIKELY = 0.3


def with_soft_labels(teacher: Language, texts: Iterable[LabelledText]) -> Iterator[LabelledText]:
    """A text that has no aspects of its own, and is not complete, gets the teacher's."""
    tagger: Any = teacher.get_pipe(TAGGER)
    classifier: Any = teacher.get_pipe(POLARITY)
    for batch in minibatch(texts, _BATCH):
        docs = list(teacher.pipe([text.text for text in batch], disable=[TAGGER, POLARITY]))
        tags = tagger.predict(docs)
        for text, doc, own in zip(batch, docs, tags, strict=True):
            gold = [(mention.start, mention.end, 1.0) for mention in text.mentions]
            spans = gold if gold or text.complete else decode_spans(*own)
            annotations.set_found_aspects(doc, spans)
        logits, opinions = classifier.predict(docs)
        rows = iter(softmax(logits).tolist())
        for i, (text, doc) in enumerate(zip(batch, docs, strict=True)):
            aspects = list(map(annotations.offsets_of, annotations.get_aspects(doc)))
            judged = [j for a in aspects for j in _judge(a, classifier.labels, next(rows))]
            stated = {mention.offsets for mention in text.mentions if mention.polarity}
            further = replace(
                _with_opinions(text.further, opinions[i], aspects) if opinions else text.further,
                soft_terms=None if text.complete else tuple(soft_tags(*tags[i])),
                soft_polarities=tuple(own for own in judged if own[:2] not in stated),
            )
            yield replace(text, further=further)


def _with_opinions(
    further: FurtherLabels, scores: PieceScores, aspects: list[Offsets]
) -> FurtherLabels:
    linked = {link[:2] for link in further.links}
    targets = [(aspect, False) for aspect in aspects if aspect not in linked]
    implicit = further.implicit
    if implicit is None:
        shares = {s: softmax(logits)[1:] for s, logits in implicit_logits(scores).items()}
        implicit = tuple(j for s, own in shares.items() for j in _judge(s, POLARITIES, own))
        targets += [(sentence, True) for sentence, own in shares.items() if own.sum() > _LIKELY]
    links = list(further.links)
    for target, is_implicit in targets:
        tags = opinion_tags(scores, target, is_implicit)
        words = soft_tags(scores.pieces, tags.logits, tags.reach.start)
        links += [Link(*target, word, None, is_implicit) for word in words]
        links += [] if words else [Link(*target, None, None, is_implicit)]
    return replace(further, links=tuple(links), implicit=implicit)


def _judge(span: Offsets, labels: Sequence[str], shares: Floats | list[float]) -> list[Judgement]:
    return [Judgement(*span, label, float(p)) for label, p in zip(labels, shares, strict=True)]
