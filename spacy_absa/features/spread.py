"""Wang and Liu's word weights: each word's share in a category, spread over the tree."""

import numpy as np

from spacy_absa.features.pieces import Floats
from spacy_absa.features.tree import Tree

MAX_DEVIATION = 0.3
# In a sentence of more words, each run of this many spreads within itself, to keep time linear.
_LONGEST_RUN = 1000


def spread_weights(tree: Tree, probabilities: Floats) -> Floats:
    """From a probability for each word, in text order, to weights from 0.7 to 1.3 with mean 1."""
    places = tree.tokens.argsort().argsort()
    received = np.ones(len(places))
    for first in range(0, len(places), _LONGEST_RUN):
        run = slice(first, first + _LONGEST_RUN)
        reach = np.exp(-(tree.distances(run) ** 2) / (2 * tree.height))
        received[places[run]] += probabilities[places[run]] @ reach
    deviations = received / received.mean() - 1
    shrink = MAX_DEVIATION / max(MAX_DEVIATION, np.abs(deviations).max())
    return (1 + deviations * shrink).astype(np.float32)
