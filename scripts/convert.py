"""Convert one of the project's corpora to DocBins, parsed once for all training runs."""

from pathlib import Path
from random import Random
from typing import Annotated

import spacy
import typer
from project_data import converted, find_corpus, load_parser
from rich.progress import track
from spacy.tokens import DocBin
from unlabelled import unlabelled_sentences

from spacy_absa.cli.console import one_line_errors
from spacy_absa.data.examples import describe_gold, reference_docs
from spacy_absa.tuning.teaching import with_soft_labels


def convert(
    corpus: str,
    data_dir: Path = Path("data"),
    teacher: Annotated[Path | None, typer.Option(help="A pipeline that adds soft labels.")] = None,
    n_unlabelled: Annotated[int, typer.Option(help="Further sentences for the teacher.")] = 150_000,
    gpu_id: int = -1,
) -> None:
    """Write train, dev, test and all (train and dev together) to corpus/CORPUS."""
    found = find_corpus(corpus)
    splits = found.splits(data_dir)
    if teacher:
        if gpu_id >= 0:
            spacy.require_gpu(gpu_id)
        texts = splits["train"] + unlabelled_sentences(data_dir, n_unlabelled, splits["dev"])
        nlp = spacy.load(teacher, enable=["absa_aspect_tagger", "absa_polarity"])
        splits["train"] = list(track(with_soft_labels(nlp, texts), "Labelling", len(texts)))
    parser, everything = load_parser(), DocBin()
    for split, texts in splits.items():
        n_parsed = round(found.parsed_share * len(texts))
        if n_parsed < len(texts):
            Random(0).shuffle(texts)
        docs = list(reference_docs(parser, texts[:n_parsed]))
        with parser.select_pipes(enable=[]):
            docs += reference_docs(parser, texts[n_parsed:])
        stored, path = DocBin(docs=docs), converted(corpus, split)
        path.parent.mkdir(parents=True, exist_ok=True)
        stored.to_disk(path)
        if split != "test":
            everything.merge(stored)
        print(f"{path}: {describe_gold(docs)}")
    everything.to_disk(converted(corpus, "all"))


if __name__ == "__main__":
    typer.run(one_line_errors()(convert))
