"""The English corpora as one, under one convention, without their overlaps with any test set."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from typing import NamedTuple

from contrasts import contrasts
from typing_noise import with_noise

from spacy_absa.data.corpora import DEV_SIZE, fingerprint, hold_out_dev, without_overlaps
from spacy_absa.mentions import Judgement, LabelledText

# Some corpora mark these as targets. They name nothing, so their opinions are implicit aspects.
PRONOUNS = frozenset(
    {"he", "her", "him", "it", "she", "them", "these", "they", "this", "those", "this one"}
)
# The whole of a laptop or a restaurant, which SemEval-2014 does not count as a term.
WHOLES = frozenset({"laptop", "computer", "chromebook", "machine", "notebook", "restaurant"})


# SemEval-2014 sets the convention for the first two. Each has a teacher of its own.
DOMAINS = LAPTOPS, RESTAURANTS, GENERAL = "laptops", "restaurants", "general"


@dataclass(frozen=True)
class Source:
    domain: str
    train: str
    dev: str | None = None
    repeats: int = 1
    # How many of each kind of made-up contrast it gives.
    n_contrasts: int = 0
    # The share that is kept of its sentences without any opinion. Many only lack their labels.
    empty_share: float = 1.0

    @property
    def folder(self) -> str:
        return self.train.partition("/")[0]

    @property
    def teaches_terms(self) -> bool:
        """Not where SemEval-2014 covers the same domain, and disagrees on what an aspect is."""
        return self.domain == GENERAL or self.folder in ("semeval14", "mams")


# One domain's corpus is short, and leans on SemEval-2014, whose convention the others wear away.
_DOMAIN_SHARES, _DOMAIN_SHARE = {"semeval14": 0.5, "aste": 0.25, "dmaste": 0.25, "mams": 0.1}, 0.15
SOURCES = [
    Source(LAPTOPS, "semeval14/laptops-train.xml", repeats=4, n_contrasts=1200),
    Source(RESTAURANTS, "semeval14/restaurants-train.xml", repeats=3, n_contrasts=1200),
    Source(RESTAURANTS, "mams/atsa-train.xml", "mams/atsa-val.xml"),
    Source(RESTAURANTS, "semeval16/restaurants-train.xml"),
    Source(LAPTOPS, "aste/14lap-train.txt", repeats=4, n_contrasts=700),
    Source(RESTAURANTS, "aste/14res-train.txt", repeats=3, n_contrasts=700),
    Source(LAPTOPS, "aste/14lap-dev.txt", repeats=4),
    Source(RESTAURANTS, "aste/14res-dev.txt", repeats=3),
    Source(RESTAURANTS, "acos/rest16-train.tsv"),
    Source(LAPTOPS, "memd/laptop-train.json", "memd/laptop-dev.json", 1, 400),
    Source(RESTAURANTS, "memd/restaurant-train.json", "memd/restaurant-dev.json", 1, 400),
    *(
        Source(GENERAL, f"memd/{name}-train.json", f"memd/{name}-dev.json", 1, 200)
        for name in ("books", "clothing", "hotel")
    ),
    *(
        Source(GENERAL, f"dmaste/{name}-train.txt", f"dmaste/{name}-dev.txt", 2, 300, 0.4)
        for name in ("beauty", "electronics", "fashion", "home")
    ),
    *(
        Source(GENERAL, f"oats/{name}-train.txt", f"oats/{name}-dev.txt", 1, 150, 0.25)
        for name in ("amazon_ff", "coursera", "hotels")
    ),
]
Reader = Callable[[str], list[LabelledText]]


class Mix(NamedTuple):
    train: list[LabelledText]  # each repeat has noise of its own
    dev: list[LabelledText]
    sentences: list[str]  # of the training sets, once each and unchanged
    held_out: set[str]  # the fingerprints of what no training text may be


def mix(read: Reader, in_test: set[str], domain: str | None) -> Mix:
    """All of the corpora, or a sample of one domain's."""
    devs = {source: without_overlaps(_dev(read, source), in_test)[:DEV_SIZE] for source in SOURCES}
    in_dev = _fingerprints(chain(*devs.values()))
    random, mixed = Random(0), Mix([], [], [], in_test | in_dev)
    for source in (source for source in SOURCES if domain in (None, source.domain)):
        texts = [to_convention(text, source) for text in read(source.train)]
        mixed.dev.extend(to_convention(text, source) for text in devs[source])
        if source.folder == "aste":  # its labels for SemEval's held-out sentences
            mixed.dev.extend(text for text in texts if fingerprint(text.text) in in_dev)
        texts = without_overlaps(texts, mixed.held_out)
        mixed.sentences.extend(text.text for text in texts if source.folder != "aste")
        copies = [*_useful(texts * source.repeats, source, random)]
        copies += without_overlaps(contrasts(texts, source.n_contrasts, random), mixed.held_out)
        if domain:
            share = _DOMAIN_SHARES.get(source.folder, _DOMAIN_SHARE)
            copies = random.sample(copies, round(share * len(copies)))
        mixed.train.extend(with_noise(text, random) for text in copies)
    return mixed


def _dev(read: Reader, source: Source) -> list[LabelledText]:
    if source.folder == "semeval14":
        return hold_out_dev(read(source.train))[1]
    return read(source.dev) if source.dev else []


def to_convention(labelled: LabelledText, source: Source) -> LabelledText:
    text, further = labelled.text, labelled.further
    unnamed = PRONOUNS if source.teaches_terms else PRONOUNS | WHOLES
    dropped = [m for m in labelled.mentions if text[m.start : m.end].lower() in unnamed]
    if dropped and further.implicit is not None:
        offsets = {mention.offsets for mention in dropped}
        links = (
            link._replace(start=0, end=len(text), is_implicit=True) if link[:2] in offsets else link
            for link in further.links
        )
        implicit = [*further.implicit, *(Judgement(0, len(text), str(m.polarity)) for m in dropped)]
        further = replace(further, links=tuple(links), implicit=tuple(dict.fromkeys(implicit)))
    mentions = tuple(mention for mention in labelled.mentions if mention not in dropped)
    return LabelledText(text, mentions, labelled.complete and source.teaches_terms, None, further)


def _useful(texts: list[LabelledText], source: Source, random: Random) -> Iterator[LabelledText]:
    for text in texts:
        has_opinion = text.mentions or text.further.implicit
        if has_opinion or (text.complete and random.random() < source.empty_share):
            yield text


def _fingerprints(texts: Iterable[LabelledText]) -> set[str]:
    return {fingerprint(text.text) for text in texts}
