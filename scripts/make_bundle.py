"""Quantise a trained joint model and make it the package's bundled model."""

from pathlib import Path

import spacy
import typer

from spacy_absa.architectures.networks import shim_of
from spacy_absa.components.polarity import PolarityClassifier
from spacy_absa.mentions import POLARITIES
from spacy_absa.runtime.checkpoint import BUNDLE_DIR
from spacy_absa.runtime.quantize import quantize


def main(pipeline: Path) -> None:
    """Replace the files in spacy_absa/bundled with PIPELINE's network in int8."""
    pipe = spacy.load(pipeline).get_pipe("absa_polarity")
    if not isinstance(pipe, PolarityClassifier) or pipe.labels != POLARITIES:
        raise typer.BadParameter(f"The bundled model must have the labels {POLARITIES}.")
    bundle = quantize(shim_of(pipe.model).checkpoint)
    bundle.write(BUNDLE_DIR)
    print(f"Wrote {sum(map(len, bundle.files.values())) / 1e6:.1f} MB to {BUNDLE_DIR}")


if __name__ == "__main__":
    typer.run(main)
