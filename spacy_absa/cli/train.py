"""`spacy-absa train`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from spacy_absa.cli import options
from spacy_absa.cli.console import one_line_errors, stderr, stdout
from spacy_absa.cli.label_input import open_labels, print_scores
from spacy_absa.data.corpora import fingerprint, without_overlaps
from spacy_absa.data.labels.polarities import Polarities
from spacy_absa.data.output_files import check_model_folder, replacing_folder
from spacy_absa.mentions import POLARITIES, LabelledText
from spacy_absa.pipeline import load
from spacy_absa.tuning.configs import Settings
from spacy_absa.tuning.evaluating import score

_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def train(
    file: options.LabelsPath,
    output: options.ModelFolder,
    dev: Annotated[
        Path | None, typer.Option(help="Labels to choose by; else some are held out.")
    ] = None,
    labels: options.OwnLabels = None,
    encoder: Annotated[
        str | None, typer.Option(help="A Hugging Face encoder to start from.")
    ] = None,
    lang: options.Lang = "en",
    skip_bad: options.SkipBad = False,
    overwrite: options.Overwrite = False,
    max_steps: Annotated[
        int | None, typer.Option(min=1, help="By default, as the data needs.")
    ] = None,
    seed: int = 0,
    gpu_id: int = -1,
    encoding: options.Encoding = None,
) -> None:
    """Fine-tune the bundled model on your own labels."""
    from spacy_absa.tuning.fine_tuning import fine_tune, hold_out, require_enough  # slow to import

    with one_line_errors():
        check_model_folder(output, [file, dev], overwrite=overwrite)
        polarities = Polarities(labels)

        def read(path: Path) -> list[LabelledText]:
            texts = open_labels(path, polarities, skip_bad=skip_bad, encoding=encoding)
            if n_categories := sum(len(text.categories or ()) for text in texts):
                stderr.print(f"Categories, which only the spaCy project trains: {n_categories:,}")
            return [replace(text, categories=None) for text in texts]

        if encoder is None and lang != "en":
            encoder = _MULTILINGUAL
            stderr.print(f"The bundled model reads English, so training starts from {encoder}")
        settings = Settings(polarities.labels, encoder, lang, max_steps, seed, gpu_id)
        texts, held_out = read(file), read(dev) if dev else []
        texts = without_overlaps(texts, {fingerprint(text.text) for text in held_out})
        require_enough(texts, settings)
        if not dev:
            texts, held_out = hold_out(texts, seed)
        stderr.print(f"Training on {len(texts):,} texts, with {len(held_out):,} held out")

        nlp = fine_tune(texts, held_out, settings, sys.stderr)
        with replacing_folder(output) as draft:
            nlp.to_disk(draft)
    before = score(load(), held_out) if lang == "en" else {}
    if not set(polarities.labels) <= set(POLARITIES):
        before = {key: value for key, value in before.items() if key.startswith("term")}
    columns = {"before": before} if before else {}
    print_scores("On the held-out texts", columns | {"after": score(nlp, held_out)})
    stdout.print("\nFor a surer score, run `spacy-absa evaluate` on further texts.")
    stdout.print(f"The pipeline is in {output}")
