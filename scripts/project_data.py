"""The project's corpora, its checked assets and its parser."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.cli.download import download
from spacy.language import Language
from weasel.util import get_checksum

from spacy_absa.data.corpora import hold_out_dev, read_corpus
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import LabelledText

ROOT = Path(__file__).resolve().parent.parent
PARSER = "en_core_web_sm"
PAPER_ENCODER = "google-bert/bert-base-uncased"


@dataclass(frozen=True)
class Corpus:
    train: str
    test: str
    dev: str | None = None  # without one, sentences are held out of `train`
    folder: Path | None = None  # without one, the files are assets in the data folder
    encoder: str = PAPER_ENCODER
    # For each pipe, changes to a config's [stages].
    stages: dict[str, dict[str, float]] = field(default_factory=dict)

    def read(self, name: str, data_dir: Path) -> list[LabelledText]:
        return read_corpus(self.folder / name if self.folder else checked_asset(data_dir, name))

    def splits(self, data_dir: Path) -> dict[str, list[LabelledText]]:
        texts = self.read(self.train, data_dir)
        train, dev = (texts, self.read(self.dev, data_dir)) if self.dev else hold_out_dev(texts)
        return {"train": train, "dev": dev, "test": self.read(self.test, data_dir)}


# So few sentences need more passes and a higher rate than the paper's.
_SMALL_CORPUS = {"epochs": 15, "rate": 2e-4}
CORPORA = {
    "sample": Corpus(
        "train.jsonl",
        "test.jsonl",
        dev="dev.jsonl",
        folder=ROOT / "assets" / "sample",
        encoder="sentence-transformers/all-MiniLM-L6-v2",
        stages={"absa_aspect_tagger": _SMALL_CORPUS, "absa_polarity": _SMALL_CORPUS},
    ),
    "laptops14": Corpus(
        "semeval14/laptops-train.xml",
        "semeval14/laptops-test.xml",
        stages={"absa_polarity": {"batch_size": 32}},
    ),
    "restaurants14": Corpus("semeval14/restaurants-train.xml", "semeval14/restaurants-test.xml"),
    "restaurants16": Corpus("semeval16/restaurants-train.xml", "semeval16/restaurants-test.xml"),
}


def find_corpus(name: str) -> Corpus:
    if name not in CORPORA:
        raise AbsaError(f"there is no corpus {name!r}. Choose one of: {', '.join(CORPORA)}.")
    return CORPORA[name]


def converted(corpus: str, split: str) -> Path:
    return Path("corpus") / corpus / f"{split}.spacy"


@cache
def assets() -> dict[str, dict[str, Any]]:
    """The entries of project.yml, by their path within the data folder."""
    listed = srsly.read_yaml(ROOT / "project.yml")["assets"]
    return {asset["dest"].removeprefix("data/"): asset for asset in listed}


def checked_asset(data_dir: Path, name: str) -> Path:
    """A file in the data folder. `spacy project assets` keeps a bad download, so check it here."""
    asset, path = assets()[name], data_dir / name
    fetch = "`spacy project assets" + (" --extra`" if asset.get("extra") else "`")
    if not path.is_file():
        raise AbsaError(f"{path} is missing. Run {fetch}, or set --vars.data_dir to its folder.")
    if get_checksum(path) != asset["checksum"]:
        raise AbsaError(f"{path} is corrupt: its checksum is wrong. Delete it and run {fetch}.")
    return path


def load_parser() -> Language:
    """The pipeline that supplies DEP and POS tags, downloaded if it is missing."""
    if not spacy.util.is_package(PARSER):
        try:
            download(PARSER)
        except (OSError, SystemExit) as error:
            raise AbsaError(
                f"cannot download {PARSER}. With a connection, run `python -m spacy download "
                f"{PARSER}`, or install spacy-model-{PARSER} from conda-forge."
            ) from error
    return spacy.load(PARSER, exclude=["ner", "lemmatizer", "senter"])
