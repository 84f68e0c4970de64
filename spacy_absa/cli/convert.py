"""`spacy-absa convert`."""

from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import DocBin

from spacy_absa.cli import options
from spacy_absa.cli.console import one_line_errors, stdout
from spacy_absa.cli.label_input import open_labels
from spacy_absa.data.examples import reference_docs
from spacy_absa.data.labels.polarities import Polarities
from spacy_absa.data.output_files import check_outputs, replacing
from spacy_absa.errors import AbsaError
from spacy_absa.pipeline import blank_pipeline


def convert(
    file: options.LabelsPath,
    output: Annotated[Path, typer.Argument(help="The .spacy file to write.")],
    labels: options.OwnLabels = None,
    lang: options.Lang = "en",
    skip_bad: options.SkipBad = False,
    encoding: options.Encoding = None,
) -> None:
    """Check labelled texts, and write them as a DocBin for `spacy train`."""
    with one_line_errors():
        check_outputs([output], [file])
        if output.suffix != ".spacy":
            raise AbsaError(f"{output}: spaCy reads a DocBin only if its name ends in .spacy.")
        nlp = blank_pipeline(lang)
        texts = open_labels(file, Polarities(labels), skip_bad=skip_bad, encoding=encoding)
        with replacing(output) as draft:
            DocBin(docs=reference_docs(nlp, texts)).to_disk(draft)
    stdout.print(f"The DocBin is in {output}")
