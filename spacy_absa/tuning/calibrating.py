"""Calibrating a joint model's probabilities on texts that it was not trained on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.training import Example

from spacy_absa import annotations
from spacy_absa.architectures.networks import shim_of
from spacy_absa.calibration import fit_calibration, fit_temperature
from spacy_absa.features.bio import decode_spans
from spacy_absa.pipe_names import POLARITY, TAGGER
from spacy_absa.runtime.modules import new_checkpoint, read_weights


def calibrate_pipes(nlp: Language, held_out: Sequence[Example]) -> None:
    """Give both pipes a calibrated network. It makes the same choices."""
    tagger: Any = nlp.get_pipe(TAGGER)
    classifier: Any = nlp.get_pipe(POLARITY)
    probabilities, is_right = [], []
    complete = [example for example in held_out if annotations.get_gold(example.reference)[1]]
    for example, scores in zip(complete, tagger.predict(eg.x for eg in complete), strict=True):
        gold = {mention.offsets for mention in annotations.get_gold(example.reference)[0]}
        for start, end, probability in decode_spans(*scores):
            probabilities.append(probability)
            is_right.append((start, end) in gold)
    gold_columns = classifier.targets(held_out).argmax(axis=1)
    temperature = fit_temperature(classifier.gold_logits(held_out), gold_columns)

    checkpoint = shim_of(classifier.model).checkpoint
    weights = read_weights(checkpoint)
    for name in ("polarity_head.weight", "polarity_head.bias"):
        weights[name] = weights[name] / temperature
    spec = replace(checkpoint.spec, term_calibration=fit_calibration(probabilities, is_right))
    calibrated = new_checkpoint(spec, checkpoint.tokenizer_json, weights)
    for pipe in (tagger, classifier):
        shim_of(pipe.model).reset(calibrated)
