"""A constituency tree over some words, projected from the parse or read from brackets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from spacy_absa import annotations
from spacy_absa.errors import AbsaError
from spacy_absa.features.pieces import Ints

# A tree is walked as a series of steps: into a phrase, out of it, or past the token of an index.
_OPEN, _CLOSE = -1, -2
_BRACKETED_STEP = re.compile(r"(?P<word>\([^\s()]+\s+[^\s()]+\s*\))|[()]")


class Tree(NamedTuple):
    """The leaves from left to right, and all that their distances depend on."""

    tokens: Ints
    depths: Ints
    # The depth of the lowest phrase that holds both a leaf and the one before it.
    forks: Ints

    @property
    def height(self) -> int:
        return int(self.depths.max())

    def distances(self, leaves: slice) -> Ints:
        """The number of edges between each two of a run of leaves."""
        depths, forks = self.depths[leaves], self.forks[leaves]
        is_later = np.arange(len(depths)) > np.arange(len(depths))[:, None]
        shared = np.minimum.accumulate(np.where(is_later, forks, self.height), axis=1)
        upper = np.where(is_later, depths + depths[:, None] - 2 * shared, 0)
        return upper + upper.T


def project_tree(doc: Doc, words: Sequence[int]) -> Tree:
    """A head and its dependents form a phrase."""
    if not doc.has_annotation("DEP"):
        raise AbsaError(
            "The tree-weighted CNN reads the dependency parse, and the Doc has none. Put it after "
            "a parser, as in en_core_web_lg. In training, list that under annotating_components."
        )
    return _walk(_dependency_steps(doc[words[0] : words[-1] + 1]), words)


def read_tree(doc: Doc, words: Sequence[int]) -> Tree:
    """From `span._.parse_string`. A word and its tag, as in `(NN screen)`, are one leaf."""
    span: Any = doc[words[0] : words[-1] + 1]
    sentences = span.sents if doc.has_annotation("SENT_START") else [doc[:]]
    return _walk((step for sentence in sentences for step in _bracketed_steps(sentence)), words)


TREES = {"dependency": project_tree, "bracketed": read_tree}


def _dependency_steps(span: Span) -> Iterator[int]:
    dependents: dict[int, list[int]] = {token.i: [] for token in span}
    roots: list[int] = []
    for token in span:
        has_head = token.head.i != token.i and token.head.i in dependents
        (dependents[token.head.i] if has_head else roots).append(token.i)
    waiting = roots[::-1]
    while waiting:
        step = waiting.pop()
        if own := dependents.pop(step, None):
            waiting += [_CLOSE, *sorted([step, *own], reverse=True), _OPEN]
        else:
            yield step


def _bracketed_steps(sentence: Span) -> Iterator[int]:
    tree = annotations.get_parse_string(sentence)
    matches = list(_BRACKETED_STEP.finditer(tree))
    n_leaves = sum(bool(match["word"]) for match in matches)
    tokens = [token.i for token in sentence if n_leaves == len(sentence) or not token.is_space]
    if n_leaves != len(tokens) or tree.count("(") != tree.count(")"):
        raise AbsaError(
            f"Expected a bracketed tree with a (TAG word) for each of the {len(tokens)} tokens of "
            f"{sentence.text[:60]!r}, found {tree[:60]!r} with {n_leaves}."
        )
    leaves = iter(tokens)
    for match in matches:
        yield next(leaves) if match["word"] else _OPEN if match[0] == "(" else _CLOSE


def _walk(steps: Iterable[int], words: Sequence[int]) -> Tree:
    """Several sentences hang from one new root. The root is the lowest phrase over all words."""
    wanted, leaves = set(words), []
    depth = fork = 0
    for step in steps:
        depth += (step == _OPEN) - (step == _CLOSE)
        fork = min(fork, depth)
        if step in wanted:
            leaves.append((step, depth + 1, fork))
            fork = depth
    tokens, depths, forks = np.array(leaves, dtype=np.int64).T
    root = forks[1:].min(initial=depths[0] - 1)
    return Tree(tokens, depths - root, forks - root)
