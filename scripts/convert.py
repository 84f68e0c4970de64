"""Convert one of the project's corpora to DocBins, parsed once for all training runs."""

from pathlib import Path
from random import Random

import typer
from project_data import TAUGHT, converted, find_corpus, load_parser
from spacy.tokens import DocBin

from spacy_absa.cli.console import one_line_errors
from spacy_absa.data.examples import describe_gold, reference_docs
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import LabelledText


def convert(corpus: str, data_dir: Path = Path("data")) -> None:
    """Write train, dev, test and all (train and dev together) to corpus/CORPUS."""
    if corpus == TAUGHT:
        raise AbsaError(f"a teacher writes the corpus {TAUGHT!r}. Run `spacy project run teach`.")
    found, everything = find_corpus(corpus), DocBin()
    for split, texts in found.splits(data_dir).items():
        stored = write_docs(texts, converted(corpus, split), found.parsed_share)
        if split != "test":
            everything.merge(stored)
    everything.to_disk(converted(corpus, "all"))


def write_docs(texts: list[LabelledText], path: Path, parsed_share: float) -> DocBin:
    parser, n_parsed = load_parser(), round(parsed_share * len(texts))
    if n_parsed < len(texts):
        texts = Random(0).sample(texts, len(texts))
    docs = list(reference_docs(parser, texts[:n_parsed]))
    with parser.select_pipes(enable=[]):
        docs += reference_docs(parser, texts[n_parsed:])
    stored = DocBin(docs=docs)
    path.parent.mkdir(parents=True, exist_ok=True)
    stored.to_disk(path)
    print(f"{path}: {describe_gold(docs)}")
    return stored


if __name__ == "__main__":
    typer.run(one_line_errors()(convert))
