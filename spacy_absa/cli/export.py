"""`spacy-absa export`."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_absa import job
from spacy_absa.cli import options
from spacy_absa.cli.console import one_line_errors, stdout
from spacy_absa.cli.label_input import open_gold, print_scores
from spacy_absa.data.output_files import check_model_folder, replacing_folder
from spacy_absa.errors import AbsaError
from spacy_absa.tuning.evaluating import score


def export(
    model: Annotated[str, typer.Argument(help="A trained pipeline's name or folder.")],
    gold: options.LabelsPath,
    output: options.ModelFolder,
    overwrite: options.Overwrite = False,
    labels: options.OwnLabels = None,
    skip_bad: options.SkipBad = False,
) -> None:
    """Give a trained pipeline the int8 fast path, and show what that does to its scores on GOLD."""
    from spacy_absa.tuning.exporting import to_int8  # slow to import

    with one_line_errors():
        check_model_folder(output, [gold, Path(model)], overwrite=overwrite)
        nlp = job.load_model(model, needs_polarity=False)
        texts = open_gold(gold, nlp, labels, skip_bad=skip_bad)
        before = score(nlp, texts)
        is_int8 = to_int8(nlp)
        if not any(is_int8.values()):
            raise AbsaError(f"no pipe of {model} has an architecture that can be exported.")
        after = score(nlp, texts)
        with replacing_folder(output) as draft:
            nlp.to_disk(draft)
    change = {key: after[key] - before[key] for key in after.keys() & before.keys()}
    print_scores("", {"float": before, "int8": after, "change": change})
    for name in (name for name, done in is_int8.items() if not done):
        stdout.print(f"{name} stays in float: its architecture cannot be exported.")
    stdout.print(f"The pipeline is in {output}")
