"""The English corpora as one, under one convention, without their overlaps with any test set."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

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


@dataclass(frozen=True)
class Source:
    train: str
    dev: str | None = None
    repeats: int = 1
    # How many of each kind of made-up contrast it gives.
    n_contrasts: int = 0
    # Off where SemEval-2014 covers the same domain, and disagrees on what an aspect is.
    teaches_terms: bool = True
    # The share that is kept of its sentences without any opinion. Many only lack their labels.
    empty_share: float = 1.0


# A short final pass leans on SemEval-2014, whose convention the larger corpora wear away.
_FINAL_SHARES, _FINAL_SHARE = {"semeval14": 0.5, "aste": 0.35, "mams": 0.1}, 0.15
_HELD_OUT = ["semeval14/laptops-train.xml", "semeval14/restaurants-train.xml"]
SOURCES = [
    Source(_HELD_OUT[0], repeats=4, n_contrasts=1200),
    Source(_HELD_OUT[1], repeats=3, n_contrasts=1200),
    Source("mams/atsa-train.xml", "mams/atsa-val.xml"),
    Source("semeval16/restaurants-train.xml", teaches_terms=False),
    Source("aste/14lap-train.txt", repeats=4, n_contrasts=700, teaches_terms=False),
    Source("aste/14res-train.txt", repeats=3, n_contrasts=700, teaches_terms=False),
    Source("aste/14lap-dev.txt", repeats=4, teaches_terms=False),
    Source("aste/14res-dev.txt", repeats=3, teaches_terms=False),
    Source("acos/rest16-train.tsv", teaches_terms=False),
    *(
        Source(f"memd/{name}-train.json", f"memd/{name}-dev.json", 1, 400, teaches_terms=False)
        for name in ("laptop", "restaurant")
    ),
    *(
        Source(f"memd/{name}-train.json", f"memd/{name}-dev.json", 1, 200)
        for name in ("books", "clothing", "hotel")
    ),
    *(
        Source(f"dmaste/{name}-train.txt", f"dmaste/{name}-dev.txt", 2, 300, empty_share=0.4)
        for name in ("beauty", "electronics", "fashion", "home")
    ),
    *(
        Source(f"oats/{name}-train.txt", f"oats/{name}-dev.txt", 1, 150, empty_share=0.25)
        for name in ("amazon_ff", "coursera", "hotels")
    ),
]


def mix(
    read: Callable[[str], list[LabelledText]], in_test: set[str], is_final: bool
) -> tuple[list[LabelledText], list[LabelledText]]:
    """Training texts, each repeat with noise of its own, and development texts."""
    dev = [text for name in _HELD_OUT for text in hold_out_dev(read(name))[1]]
    for source in SOURCES:
        if source.dev:
            texts = without_overlaps(read(source.dev), in_test)[:DEV_SIZE]
            dev += [to_convention(text, source) for text in texts]
    in_dev = _fingerprints(dev) - in_test
    random, train, held_out = Random(0), [], in_test | in_dev
    for source in SOURCES:
        texts = [to_convention(text, source) for text in read(source.train)]
        if source.train.startswith("aste"):  # its labels for SemEval's held-out sentences
            dev += [text for text in texts if fingerprint(text.text) in in_dev]
        texts = without_overlaps(texts, held_out)
        copies = [*_useful(texts * source.repeats, source, random)]
        copies += without_overlaps(contrasts(texts, source.n_contrasts, random), held_out)
        if is_final:
            share = _FINAL_SHARES.get(source.train.partition("/")[0], _FINAL_SHARE)
            copies = random.sample(copies, round(share * len(copies)))
        train += [with_noise(text, random) for text in copies]
    return train, without_overlaps(dev, in_test)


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
