"""New sentences from old ones, for a teacher to label."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

_WORD_OR_MARK = re.compile(r"[\w']+|\S")
_SWAP_CHANCE = 0.3


def with_swapped_words(sentences: Iterable[str], pool: Iterable[str], random: Random) -> list[str]:
    """Some words give way to others that stand between the same two neighbours in `pool`."""
    seen = defaultdict(set)
    for sentence in pool:
        for word, neighbours in _words(sentence):
            seen[neighbours].add(word[0].lower())
    fitting = {neighbours: sorted(words) for neighbours, words in seen.items()}

    def variant(sentence: str) -> str:
        free_before = len(sentence) + 2  # a swapped word's neighbours must stay
        for word, neighbours in reversed(list(_words(sentence))):
            if word.end() + 1 < free_before and random.random() < _SWAP_CHANCE:
                new = random.choice(fitting.get(neighbours, [word[0]]))
                sentence = sentence[: word.start()] + new + sentence[word.end() :]
                free_before = word.start()
        return sentence

    return list(map(variant, sentences))


def _words(sentence: str) -> Iterator[tuple[re.Match[str], tuple[str, str]]]:
    """Each word of letters, with what stands before and after it."""
    tokens = list(_WORD_OR_MARK.finditer(sentence))
    padded = ["", *(token[0].lower() for token in tokens), ""]
    for i, token in enumerate(tokens):
        if token[0].isalpha():
            yield token, (padded[i], padded[i + 2])
