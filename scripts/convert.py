"""Convert one of the project's corpora to DocBins, parsed once for all training runs."""

from pathlib import Path

import typer
from project_data import converted, find_corpus, load_parser
from spacy.tokens import DocBin

from spacy_absa.cli.console import one_line_errors
from spacy_absa.data.examples import describe_gold, reference_docs


def convert(corpus: str, data_dir: Path = Path("data")) -> None:
    """Write train.spacy, dev.spacy and test.spacy to corpus/CORPUS."""
    splits = find_corpus(corpus).splits(data_dir)
    parser = load_parser()
    for split, texts in splits.items():
        docs, path = list(reference_docs(parser, texts)), converted(corpus, split)
        path.parent.mkdir(parents=True, exist_ok=True)
        DocBin(docs=docs).to_disk(path)
        print(f"{path}: {describe_gold(docs)}")


if __name__ == "__main__":
    typer.run(one_line_errors()(convert))
