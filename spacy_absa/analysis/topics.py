"""Grouping terms into named topics."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import snowballstemmer

from spacy_absa.features.markup import mask_markup
from spacy_absa.runtime.word_vectors import term_vector, unit, words_in

OTHER_TERMS = "(other terms)"
# From a topic's name to its seed words.
Seeds = Mapping[str, Sequence[str]]

_MOST_TOPICS = 200
# How alike a term must be to join a topic. The more it is mentioned, the more it needs its own.
_RARE_LIKENESS, _COMMON_LIKENESS, _PER_LOG_COUNT = 0.28, 0.6, 0.1
# Seeded topics ask this much less if they are a full list: this many, covering this share.
_LENIENCE, _FULL_LIST, _FULL_COVERAGE = 0.4, 5, 0.3
# Of two similar topics the larger wins, by this much for each log of its size.
_SIZE_BONUS = 0.04
_MEMBER_WEIGHT = 0.4


@lru_cache(maxsize=100_000)
def plain_term(text: str) -> str:
    """Without the case, spacing and markup that do not tell terms apart."""
    return " ".join(mask_markup(text).lower().split()) or text


def group_terms(counts: Mapping[str, int], seeds: Seeds | None = None) -> dict[str, str]:
    """From each term's number of mentions to its topic. A topic's commonest term names it."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for term, count in counts.items():
        spellings[_stem(term)][plain_term(term)] += count
    totals = {stem: own.total() for stem, own in spellings.items()}
    topics = _Topics(seeds or {}, totals)
    for stem in sorted(totals, key=lambda stem: (-totals[stem], stem)):
        commonest = min(spellings[stem], key=lambda term: (-spellings[stem][term], term))
        topics.place(stem, commonest, totals[stem])
    return {term: topics.by_stem[_stem(term)] for term in counts}


class _Topics:
    def __init__(self, seeds: Seeds, totals: Mapping[str, int]) -> None:
        owners: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for name, words in seeds.items():
            for rank, word in enumerate(words):
                owners[_stem(word)].setdefault(name, rank)
        # A seed of several topics goes to the one that lists it earliest, and describes none.
        self.by_stem = {stem: min(own, key=own.__getitem__) for stem, own in owners.items()}
        self._names = [name for name in seeds if name != OTHER_TERMS]
        self._n_seeded = len(self._names)
        self._sums = np.zeros((self._n_seeded + _MOST_TOPICS, len(term_vector(""))))
        self._sizes = np.ones(len(self._sums))
        for i, name in enumerate(self._names):
            own = [word for word in seeds[name] if len(owners[_stem(word)]) == 1]
            self._sums[i] = sum(map(term_vector, own or [name]))
            self._sizes[i] += sum(totals.get(stem, 0) for stem in set(map(_stem, own)))
            self.by_stem.setdefault(_stem(name), name)
        self._centres = unit(self._sums)
        coverage = sum(totals.get(stem, 0) for stem in self.by_stem) / max(1, sum(totals.values()))
        fullness = min(1, coverage / _FULL_COVERAGE, (self._n_seeded / _FULL_LIST) ** 2)
        self._lenience = _LENIENCE * fullness

    def place(self, stem: str, term: str, count: int) -> None:
        if stem in self.by_stem:
            return
        vector, n_topics = term_vector(term), len(self._names)
        likeness = self._centres[:n_topics] @ vector
        needed = min(_COMMON_LIKENESS, _RARE_LIKENESS + _PER_LOG_COUNT * math.log(max(1, count)))
        fitting = np.flatnonzero(likeness[: self._n_seeded] > needed - self._lenience)
        fitting = fitting if len(fitting) else np.flatnonzero(likeness > needed)
        if len(fitting):
            fits = likeness[fitting] + _SIZE_BONUS * np.log(self._sizes[fitting])
            i = int(fitting[np.argmax(fits)])
            self._sums[i] += _MEMBER_WEIGHT * vector
        elif n_topics < len(self._sums):
            i = n_topics
            self._names.append(term)
            self._sums[i] = vector
        else:
            self.by_stem[stem] = OTHER_TERMS
            return
        self.by_stem[stem] = self._names[i]
        self._sizes[i] += count
        self._centres[i] = unit(self._sums[i])


@lru_cache(maxsize=100_000)
def _stem(term: str) -> str:
    """Equal for "Batteries" and "battery"."""
    plain = plain_term(term)
    return " ".join(snowballstemmer.stemmer("english").stemWords(words_in(plain))) or plain
