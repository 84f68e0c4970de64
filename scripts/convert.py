"""Convert one of the project's corpora to DocBins, parsed once for all training runs."""

from pathlib import Path

import typer
from project_data import converted, find_corpus, load_parser
from spacy.tokens import DocBin

from spacy_absa.cli.console import one_line_errors
from spacy_absa.data.examples import describe_gold, reference_docs


def convert(corpus: str, data_dir: Path = Path("data")) -> None:
    """Write train, dev, test and all (train and dev together) to corpus/CORPUS."""
    splits = find_corpus(corpus).splits(data_dir)
    parser = load_parser()
    everything = DocBin()
    for split, texts in splits.items():
        docs, path = list(reference_docs(parser, texts)), converted(corpus, split)
        path.parent.mkdir(parents=True, exist_ok=True)
        stored = DocBin(docs=docs)
        stored.to_disk(path)
        if split != "test":
            everything.merge(stored)
        print(f"{path}: {describe_gold(docs)}")
    everything.to_disk(converted(corpus, "all"))


if __name__ == "__main__":
    typer.run(one_line_errors()(convert))
