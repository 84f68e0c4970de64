"""Made-up sentences in which a polarity holds for one aspect and not for its neighbour."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from random import Random
from typing import NamedTuple

from typing_noise import splice, without_final_stop

from spacy_absa.mentions import FurtherLabels, LabelledText, Link, Mention, Tagged

_OPPOSITE = {"positive": "negative", "negative": "positive"}
_COPULA = re.compile(r" (is|are|was|were) (?:(?:very|really|so|pretty|quite|just) )?")
_CONTRASTS = [" but ", ", but ", ", but ", ", though ", ", however ", ", ", ", ", " and ", "; "]
_ADDITIONS = [" and ", ", and ", ", ", ", ", " ", " & "]
_SHORT = 90


class _Claim(NamedTuple):
    """A sentence that says "ASPECT is ADJECTIVE"."""

    labelled: LabelledText
    link: Link
    adjective: str
    copula: str


def contrasts(texts: Sequence[LabelledText], n: int, random: Random) -> Iterator[LabelledText]:
    """Up to `n` each of joined sentences, negated sentences and lists of short claims."""
    by_polarity = defaultdict(list)
    for text in texts:
        polarities = {mention.polarity for mention in text.mentions}
        if len(polarities) == 1 and len(text.text) < _SHORT:
            by_polarity[polarities.pop()].append(text)
    for _ in range(n if all(by_polarity[polarity] for polarity in _OPPOSITE) else 0):
        own, other = random.sample(list(_OPPOSITE), 2)
        mixes = [[own, other]] * 3 + [[own, own], [own, own, other]]
        mixes += [["neutral", own], ["neutral", own, own]] if by_polarity["neutral"] else []
        parts = [random.choice(by_polarity[polarity]) for polarity in random.choice(mixes)]
        yield _joined(random.sample(parts, len(parts)), random)

    claims = list(_claims(texts))
    for claim in random.sample(claims, min(n, len(claims)) // 2):
        yield _negated(claim, random)
    adjectives = _adjectives(claims)
    for _ in range(n if len(adjectives) == len(_OPPOSITE) else 0):
        attributive = random.random() < 0.4
        chosen = random.choices(claims, k=random.choice([1, 2, 2, 3, 3]))
        yield _joined([_restated(c, adjectives, attributive, random) for c in chosen], random)


def _claims(texts: Sequence[LabelledText]) -> Iterator[_Claim]:
    for text in texts:
        links = text.further.links
        for link in links:
            if link.opinion and link.polarity in _OPPOSITE and not link.is_implicit:
                copula = _COPULA.fullmatch(text.text, link.end, link.opinion.start)
                adjective = text.text[link.opinion.start : link.opinion.end].lower()
                n_shared = sum(o[:2] == link[:2] or o.opinion == link.opinion for o in links)
                if copula and adjective.isalpha() and n_shared == 1:
                    yield _Claim(text, link, adjective, copula[1])


def _adjectives(claims: Sequence[_Claim]) -> dict[str, list[str]]:
    """By polarity, those that never have the other one. Rare ones count as much as common ones."""
    seen = {(claim.adjective, str(claim.link.polarity)) for claim in claims}
    adjectives = defaultdict(list)
    for adjective, polarity in sorted(seen):
        if (adjective, _OPPOSITE[polarity]) not in seen:
            adjectives[polarity].append(adjective)
    return adjectives


def _negated(claim: _Claim, random: Random) -> LabelledText:
    """From "is very good" to "is not good" or "isn't good", with the opposite polarity."""
    labelled, link, _, copula = claim
    assert link.opinion is not None
    index, polarity = labelled.further.links.index(link), _OPPOSITE[str(link.polarity)]
    start, negation = link.end + 1 + len(copula), random.choice([" not ", "n't "])
    labelled = splice(labelled, start, link.opinion.start, negation)
    opinion = Tagged(start + (negation == " not "), start + len(negation) + len(claim.adjective))
    links = list(labelled.further.links)
    links[index] = link._replace(opinion=opinion, polarity=polarity)
    flipped = Mention(*link[:2], polarity)
    mentions = (flipped if m.offsets == flipped.offsets else m for m in labelled.mentions)
    further = replace(labelled.further, links=tuple(links))
    return replace(labelled, mentions=tuple(mentions), further=further)


def _restated(
    claim: _Claim, adjectives: dict[str, list[str]], attributive: bool, random: Random
) -> LabelledText:
    """The claim's aspect with any adjective, before it or after it."""
    aspect = claim.labelled.text[claim.link.start : claim.link.end].lower()
    polarity = random.choice(list(_OPPOSITE))
    adjective = random.choice(adjectives[polarity])
    if attributive:
        lead = random.choice(["", "", "", "very ", "a " if claim.copula in ("is", "was") else ""])
        text = f"{lead}{adjective} {aspect}"
        start, opinion = len(text) - len(aspect), Tagged(len(lead), len(lead + adjective))
    else:
        lead = random.choice(["the ", "the ", ""])
        text = f"{lead}{aspect} {claim.copula} {adjective}"
        start, opinion = len(lead), Tagged(len(text) - len(adjective), len(text))
    link = Link(start, start + len(aspect), opinion, polarity)
    further = FurtherLabels((link,), implicit=())
    restated = LabelledText(text, (Mention(*link[:2], polarity),), further=further)
    if attributive or random.random() > 0.3:
        return restated
    negated = _negated(_Claim(restated, link, adjective, claim.copula), random)
    return replace(negated, text=negated.text + random.choice(["", "", " at all", " either"]))


def _joined(parts: Sequence[LabelledText], random: Random) -> LabelledText:
    def join(left: LabelledText, right: LabelledText) -> LabelledText:
        agree = left.mentions[-1].polarity == right.mentions[0].polarity
        left = without_final_stop(left)
        if right.text[1:2].islower():
            right = replace(right, text=right.text[0].lower()[0] + right.text[1:])
        right = splice(right, 0, 0, left.text + random.choice(_ADDITIONS if agree else _CONTRASTS))
        links = (link for link in left.further.links + right.further.links if not link.is_implicit)
        implicit = () if left.further.implicit == right.further.implicit == () else None
        mentions, complete = left.mentions + right.mentions, left.complete and right.complete
        further = FurtherLabels(tuple(links), implicit)
        return LabelledText(right.text, mentions, complete, further=further)

    joined = without_final_stop(reduce(join, parts))
    return replace(joined, text=joined.text[0].upper()[0] + joined.text[1:] + ".")
