"""Opening the labels that a command is given, and accounting for every one of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.table import Table
from spacy.language import Language

from spacy_absa.cli.console import stderr, stdout
from spacy_absa.cli.summary import printable
from spacy_absa.components.categorizer import Categorizer
from spacy_absa.components.polarity import PolarityClassifier
from spacy_absa.data.labels.formats import read_labels
from spacy_absa.data.labels.polarities import Polarities
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import POLARITIES, LabelledText
from spacy_absa.tuning.evaluating import MEASURES


def open_labels(
    path: Path, polarities: Polarities, *, skip_bad: bool, **options: Any
) -> list[LabelledText]:
    labels = read_labels(path, polarities, **options)
    for line, message in labels.problems:
        stderr.print(printable(f"{path}, line {line}: {message}"))
    if labels.problems and not (skip_bad and labels.texts):
        cure = "Correct them" + ", or give --skip-bad to leave those texts out" * bool(labels.texts)
        raise AbsaError(f"{path}: faults found: {len(labels.problems):,}. {cure}.")
    counts = Counter(m.polarity or "without polarity" for t in labels.texts for m in t.mentions)
    shares = ", ".join(f"{n:,} {polarity}" for polarity, n in counts.most_common())
    summary = f"{path}: {len(labels.texts):,} texts, {counts.total():,} aspects"
    stderr.print(printable(summary + f" ({shares})" * bool(shares)))
    for count, what in [
        (labels.n_repeats, "Rows merged with another of the same text"),
        (labels.n_unlabelled, "Texts left out as blank, skipped or not labelled"),
        (labels.n_bad, "Texts left out for their faults"),
    ]:
        if count:
            stderr.print(f"{what}: {count:,}")
    return labels.texts


def open_gold(path: Path, nlp: Language, labels: str | None, **options: Any) -> list[LabelledText]:
    """For scoring a pipeline: with its own labels, and with categories only if it finds them."""
    polarities = Polarities(labels or ",".join(polarity_labels(nlp)))
    texts = open_labels(path, polarities, allow_overlaps=True, **options)
    if any(isinstance(pipe, Categorizer) for _, pipe in nlp.pipeline):
        return [replace(text, categories=text.categories or ()) for text in texts]
    return [replace(text, categories=None) for text in texts]


def polarity_labels(nlp: Language) -> Sequence[str]:
    own = [pipe.labels for _, pipe in nlp.pipeline if isinstance(pipe, PolarityClassifier)]
    return own[0] if own and not set(own[0]) < set(POLARITIES) else POLARITIES


def print_scores(title: str, columns: Mapping[str, Mapping[str, float]]) -> None:
    table = Table(title, box=None, pad_edge=False)
    for heading in columns:
        table.add_column(heading, justify="right")
    for key, name in MEASURES.items():
        if any(key in scores for scores in columns.values()):
            table.add_row(name, *(f"{s[key]:.1f}" if key in s else "" for s in columns.values()))
    stdout.print(table)
