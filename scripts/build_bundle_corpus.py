"""Build the bundled model's training and development DocBins from a folder of public corpora."""

from dataclasses import dataclass, replace
from pathlib import Path

import typer
from project_data import assets, checked_asset, load_parser
from spacy.tokens import DocBin

from spacy_absa.cli.console import one_line_errors
from spacy_absa.data.corpora import (
    DEV_SIZE,
    fingerprint,
    hold_out_dev,
    read_corpus,
    without_overlaps,
)
from spacy_absa.data.examples import describe_gold, reference_docs
from spacy_absa.mentions import LabelledText

# Some corpora mark these as targets. They tell a reader nothing about what was praised.
PRONOUNS = frozenset(["he", "her", "him", "it", "she", "them", "these", "they", "this", "those"])


@dataclass(frozen=True)
class Source:
    train: str
    dev: str | None = None  # without one, sentences are held out of `train`
    repeats: int = 1
    # Off where another source covers the same domain and disagrees on what an aspect is.
    teaches_terms: bool = True
    # Off where so many terms go unmarked that sentences without any would cost recall.
    teaches_absence: bool = True


SOURCES = [
    Source("semeval14/laptops-train.xml", repeats=5),
    Source("semeval14/restaurants-train.xml", repeats=4),
    Source("mams/atsa-train.xml", "mams/atsa-val.xml"),
    *(
        Source(f"memd/{name}-train.json", f"memd/{name}-dev.json", teaches_terms=False)
        for name in ("laptop", "restaurant")
    ),
    *(
        Source(f"memd/{name}-train.json", f"memd/{name}-dev.json")
        for name in ("books", "clothing", "hotel")
    ),
    *(
        Source(f"dmaste/{name}-train.txt", f"dmaste/{name}-dev.txt", teaches_absence=False)
        for name in ("beauty", "electronics", "fashion", "home")
    ),
    *(
        Source(f"oats/{name}-train.txt", f"oats/{name}-dev.txt", teaches_absence=False)
        for name in ("amazon_ff", "coursera", "hotels")
    ),
]


def prepare(texts: list[LabelledText], source: Source) -> list[LabelledText]:
    """Drop pronouns, and the texts from which neither pipe would learn."""
    prepared = []
    for text in texts:
        terms = tuple(
            m for m in text.mentions if text.text[m.start : m.end].lower() not in PRONOUNS
        )
        complete = text.complete and source.teaches_terms
        if terms or (complete and source.teaches_absence):
            prepared.append(replace(text, mentions=terms, complete=complete))
    return prepared


def main(data_dir: Path, output_dir: Path) -> None:
    """Write train.spacy and dev/*.spacy."""

    def read(name: str) -> list[LabelledText]:
        return read_corpus(checked_asset(data_dir, name))

    splits = {}
    for source in SOURCES:
        texts = read(source.train)
        splits[source] = (texts, read(source.dev)) if source.dev else hold_out_dev(texts)
    in_test = {
        fingerprint(text.text) for name in assets() if "-test." in name for text in read(name)
    }
    held_out = in_test | {fingerprint(text.text) for _, dev in splits.values() for text in dev}

    nlp = load_parser()
    (output_dir / "dev").mkdir(parents=True, exist_ok=True)
    train = DocBin()
    for source, (texts, dev) in splits.items():
        unseen = without_overlaps(texts, held_out)
        docs = list(reference_docs(nlp, prepare(unseen, source)))
        for doc in docs * source.repeats:
            train.add(doc)
        dev = prepare(without_overlaps(dev, in_test), source)[:DEV_SIZE]
        name = source.train.replace("/", "-").split("-train")[0]
        DocBin(docs=reference_docs(nlp, dev)).to_disk(output_dir / "dev" / f"{name}.spacy")
        print(f"{name}: {describe_gold(docs)}; {len(texts) - len(unseen)} held-out texts dropped")
    train.to_disk(output_dir / "train.spacy")
    print(f"{len(train)} training sentences, repeats included")


if __name__ == "__main__":
    typer.run(one_line_errors()(main))
