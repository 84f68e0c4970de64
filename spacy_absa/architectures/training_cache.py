"""Inputs that are computed once for all epochs, as they cost more than a small network's step."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from spacy_absa.mentions import Target
from spacy_absa.runtime.checkpoint import Checkpoint


class TrainingCache[T]:
    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Doc, tuple[object, T]] = WeakKeyDictionary()

    def get(
        self,
        origin: Checkpoint,
        doc: Doc,
        targets: list[Target],
        compute: Callable[[Doc, list[Target]], T],
        is_train: bool,
    ) -> T:
        """`compute(doc, targets)` for a network that starts from `origin`."""
        key = (origin.digest, targets)
        if not is_train:
            return compute(doc, targets)
        if doc not in self._known or self._known[doc][0] != key:
            self._known[doc] = (key, compute(doc, targets))
        return self._known[doc][1]
