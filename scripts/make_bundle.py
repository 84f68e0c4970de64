"""Calibrate and quantise a trained joint model, and make it the package's bundled model."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import spacy
import typer
from project_data import converted
from spacy.training import Corpus

from spacy_absa.architectures.networks import shim_of
from spacy_absa.mentions import POLARITIES
from spacy_absa.pipe_names import POLARITY, TAGGER
from spacy_absa.runtime.checkpoint import BUNDLE_DIR, SPEC_FILE, checkpoint_from_files
from spacy_absa.runtime.quantize import quantize
from spacy_absa.tuning.calibrating import calibrate_pipes


def main(pipeline: Path, corpus: str = "english", output: Path = BUNDLE_DIR) -> None:
    """Write PIPELINE's network in int8, calibrated on the corpus's development set."""
    nlp = spacy.load(pipeline, enable=[TAGGER, POLARITY])
    if nlp.pipe_labels[POLARITY] != list(POLARITIES):
        raise typer.BadParameter(f"The bundled model must have the labels {POLARITIES}.")
    calibrate_pipes(nlp, list(Corpus(converted(corpus, "dev"))(nlp)))
    tagger: Any = nlp.get_pipe(TAGGER)
    trained = shim_of(tagger.model).checkpoint
    # Fine-tuning is faster if it leaves the word pieces alone, and a few labels cannot teach them.
    spec = replace(trained.spec, tune_words=False)
    bundle = quantize(checkpoint_from_files(trained.files | {SPEC_FILE: spec.to_bytes()}))
    bundle.write(output)
    print(f"Wrote {sum(map(len, bundle.files.values())) / 1e6:.1f} MB to {output}")


if __name__ == "__main__":
    typer.run(main)
