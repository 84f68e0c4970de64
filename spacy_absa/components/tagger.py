"""`absa_aspect_tagger`: finds aspect terms."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import minibatch
from thinc.api import Model

from spacy_absa import annotations
from spacy_absa.architectures.piece_pass import start_tagging
from spacy_absa.calibration import calibrate
from spacy_absa.components.base import AbsaPipe, cross_entropy
from spacy_absa.features.bio import PieceScores, decode_spans, encode_tags
from spacy_absa.features.pieces import Floats
from spacy_absa.mentions import Tagged
from spacy_absa.runtime.crew import Crew
from spacy_absa.runtime.shim import find_shim

_STARTED_TOGETHER = 16


class AspectTagger(AbsaPipe):
    """Adds aspect terms to `doc.spans["aspects"]`, around any spans that are there already."""

    def predict(self, docs: Iterable[Doc]) -> list[PieceScores]:
        return self.run_model(list(docs))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """An int8 network works on up to a batch of Docs while the other pipes have their turn."""
        self.require_language()
        shim = find_shim(self.model)
        if not (shim and shim.can_start):
            yield from super().pipe(stream, batch_size=batch_size)
            return
        waiting: deque[tuple[list[Doc], Callable]] = deque()
        size = min(batch_size, _STARTED_TOGETHER)
        with Crew() as crew:
            for docs in minibatch(stream, size):
                waiting.append((docs, self._guarded(docs, start_tagging, self.model, docs, crew)))
                if len(waiting) * size >= batch_size:
                    yield from self._finish(*waiting.popleft())
            while waiting:
                yield from self._finish(*waiting.popleft())

    def _finish(self, docs: list[Doc], wait: Callable | None) -> list[Doc]:
        def annotate(wait: Callable) -> list[Doc]:
            self.set_annotations(docs, wait())
            return docs

        return (wait and self._guarded(docs, annotate, wait)) or []

    def _guarded(self, docs: list[Doc], work: Callable, *arguments: Any) -> Any:
        """As in spaCy's own pipes, an error goes to the handler, and its Docs are dropped."""
        try:
            return work(*arguments)
        except Exception as error:
            self.get_error_handler()(self.name, self, docs, error)
            return None

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[PieceScores]) -> None:
        shim = find_shim(self.model)
        calibration = shim.origin.spec.term_calibration if shim else None
        for doc, doc_scores in zip(docs, scores, strict=True):
            found = [(s, e, calibrate(p, calibration)) for s, e, p in decode_spans(*doc_scores)]
            annotations.set_found_aspects(doc, found)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        examples = list(get_examples())
        validate_examples(examples, "AspectTagger.initialize")
        # Either side may carry the DEP and POS tags that the model will meet.
        docs = [eg.x if eg.x.has_annotation("DEP") else eg.y for eg in examples]
        self.model.initialize(X=docs)

    def training_inputs(self, examples: Sequence[Example]) -> list[Doc]:
        return [example.predicted for example in examples]

    def get_loss(
        self, examples: Iterable[Example], scores: Sequence[PieceScores]
    ) -> tuple[float, list[Floats]]:
        """Mean cross-entropy over the pieces of the texts whose aspects are all labelled."""
        total, n_pieces, gradients = 0.0, 0, []
        for example, (pieces, logits) in zip(examples, scores, strict=True):
            mentions, complete = annotations.get_gold(example.reference)
            gold = [Tagged(*mention.offsets) for mention in mentions]
            spans = (
                gold if complete else annotations.get_further_labels(example.reference).soft_terms
            )
            if spans is not None:
                loss, gradient = cross_entropy(logits, encode_tags(pieces, spans))
                total += loss
                n_pieces += len(pieces)
            else:
                gradient = np.zeros_like(logits)
            gradients.append(gradient)
        n_pieces = max(1, n_pieces)
        return total / n_pieces, [gradient / np.float32(n_pieces) for gradient in gradients]


@Language.factory(
    "absa_aspect_tagger",
    assigns=["doc.spans", "doc._.aspects"],
    default_config={
        "model": {"@architectures": "spacy_absa.BundledTagger.v1"},
        "scorer": {"@scorers": "spacy_absa.term_scorer.v1"},
    },
    default_score_weights={"term_f": 1.0, "term_p": 0.0, "term_r": 0.0},
)
def make_aspect_tagger(
    nlp: Language, name: str, model: Model, scorer: Callable[..., Any] | None
) -> AspectTagger:
    return AspectTagger(nlp.vocab, model, name, scorer=scorer)
