"""Opening a file of labels in any format."""

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_absa import annotations
from spacy_absa.data.labels.checking import Labels, check
from spacy_absa.data.labels.conll import conll_drafts
from spacy_absa.data.labels.drafts import Draft
from spacy_absa.data.labels.marked_lines import MARK, TRIPLETS_AFTER, aste_drafts, pyabsa_drafts
from spacy_absa.data.labels.polarities import Polarities
from spacy_absa.data.labels.semeval import semeval_drafts
from spacy_absa.data.labels.setfit import setfit_drafts
from spacy_absa.data.labels.span_json import json_drafts
from spacy_absa.data.tables import TableOptions, open_table, reading
from spacy_absa.data.text_file import text_file
from spacy_absa.errors import AbsaError

_BINARY_TABLES = (".xlsx", ".xlsm", ".xls", ".ods", ".parquet")


def read_labels(
    path: Path, polarities: Polarities, *, encoding: str | None = None, allow_overlaps: bool = False
) -> Labels:
    with reading(path):
        labels = check(_drafts(path, encoding), polarities, allow_overlaps=allow_overlaps)
        if not (labels.texts or labels.problems):
            raise AbsaError("it holds no labelled text.")
    return labels


def _drafts(path: Path, encoding: str | None) -> Iterator[Draft]:
    """Several formats share an ending such as .txt, so there the first line decides."""
    suffix, options = path.suffix.lower(), TableOptions(text_column="text", encoding=encoding)
    if suffix == ".spacy":
        return _docbin_drafts(path)
    if suffix == ".xml":
        return semeval_drafts(path)
    if suffix in (".csv", *_BINARY_TABLES):
        return setfit_drafts(open_table(path, options))
    with text_file(path, encoding).open() as file:
        content = file.read()
    first_line = content.lstrip().partition("\n")[0]
    if suffix in (".json", ".jsonl", ".ndjson") or not first_line:
        return json_drafts(content)
    if TRIPLETS_AFTER in first_line:
        return aste_drafts(content)
    if MARK in content:
        return pyabsa_drafts(content)
    if suffix == ".tsv" and "span" in first_line.lower().split():
        return setfit_drafts(open_table(path, options))
    return conll_drafts(content)


def _docbin_drafts(path: Path) -> Iterator[Draft]:
    try:
        docs = DocBin().from_disk(path).get_docs(Vocab())
    except ValueError as error:
        raise AbsaError("cannot read it as a DocBin.") from error
    for number, doc in enumerate(docs, start=1):
        mentions, complete = annotations.get_gold(doc)
        categories = tuple(annotations.get_category_mentions(doc)) or None
        numbered, further = [(number, m) for m in mentions], annotations.get_further_labels(doc)
        yield Draft(number, doc.text, numbered, complete, categories, further)
