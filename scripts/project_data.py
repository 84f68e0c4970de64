"""The project's corpora, its checked assets and its parser."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import spacy
import srsly
from english_corpus import DOMAINS, GENERAL, Mix, mix
from spacy.cli.download import download
from spacy.language import Language
from weasel.util import get_checksum

from spacy_absa.data.corpora import fingerprint, hold_out_dev, read_corpus
from spacy_absa.data.labels.semeval import read_semeval_categories
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import LabelledText
from spacy_absa.pipe_names import POLARITY, TAGGER

ROOT = Path(__file__).resolve().parent.parent
PARSER = "en_core_web_sm"
VECTORS = "en_core_web_lg"
PAPER_ENCODER = "google-bert/bert-base-uncased"
TAUGHT = "english_taught"


@dataclass(frozen=True)
class Corpus:
    train: str
    test: str
    dev: str | None = None  # without one, sentences are held out of `train`
    folder: Path | None = None  # without one, the files are assets in the data folder
    encoder: str = PAPER_ENCODER
    has_categories: bool = False  # then SemEval's categories are read, and not its terms
    parsed_share: float = 1.0  # of its texts, which get DEP and POS tags
    # For each pipe, changes to a config's [stages].
    stages: dict[str, dict[str, float]] = field(default_factory=dict)

    def read(self, name: str, data_dir: Path) -> list[LabelledText]:
        path = self.folder / name if self.folder else checked_asset(data_dir, name)
        return list(read_semeval_categories(path)) if self.has_categories else read_corpus(path)

    def splits(self, data_dir: Path) -> dict[str, list[LabelledText]]:
        texts = self.read(self.train, data_dir)
        train, dev = (texts, self.read(self.dev, data_dir)) if self.dev else hold_out_dev(texts)
        return {"train": train, "dev": dev, "test": self.read(self.test, data_dir)}


@dataclass(frozen=True)
class MixedCorpus(Corpus):
    # Partly parsed, so that the joint model learns to do with and without tags.
    parsed_share: float = 0.3
    domain: str | None = None

    def mixed(self, data_dir: Path) -> Mix:
        in_test = reserved_fingerprints(data_dir)
        return mix(lambda name: self.read(name, data_dir), in_test, self.domain)

    def splits(self, data_dir: Path) -> dict[str, list[LabelledText]]:
        mixed = self.mixed(data_dir)
        return {"train": mixed.train, "dev": mixed.dev, "test": self.read(self.test, data_dir)}


# So few sentences need more passes and a higher rate than the paper's.
_SMALL_CORPUS = {"epochs": 15, "rate": 2e-4}
CORPORA = {
    "sample": Corpus(
        "train.jsonl",
        "test.jsonl",
        dev="dev.jsonl",
        folder=ROOT / "assets" / "sample",
        encoder="sentence-transformers/all-MiniLM-L6-v2",
        stages={TAGGER: _SMALL_CORPUS, POLARITY: _SMALL_CORPUS},
    ),
    "english": MixedCorpus("", "dmaste/grocery-test.txt"),
    **{
        f"english_{domain}": MixedCorpus(
            "",
            "dmaste/grocery-test.txt" if domain == GENERAL else f"semeval14/{domain}-test.xml",
            stages={TAGGER: {"epochs": 1, "rate": 0.0004}},
            domain=domain,
        )
        for domain in DOMAINS
    },
    # Written by scripts/teach.py.
    TAUGHT: MixedCorpus(
        "",
        "dmaste/grocery-test.txt",
        stages={TAGGER: {"epochs": 2, "batch_size": 64, "dropout": 0.05, "keep_last": True}},
    ),
    "laptops14": Corpus(
        "semeval14/laptops-train.xml",
        "semeval14/laptops-test.xml",
        stages={POLARITY: {"batch_size": 32}},
    ),
    "restaurants14": Corpus("semeval14/restaurants-train.xml", "semeval14/restaurants-test.xml"),
    "restaurants16": Corpus("semeval16/restaurants-train.xml", "semeval16/restaurants-test.xml"),
    **{
        f"{test}15": Corpus(
            f"semeval15/{train}-train.xml",
            f"semeval15/{test}-test.xml",
            encoder="FacebookAI/roberta-base",
            has_categories=True,
        )
        # Hotels have no training set.
        for train, test in [("laptops",) * 2, ("restaurants",) * 2, ("laptops", "hotels")]
    },
}


def find_corpus(name: str) -> Corpus:
    """One of `CORPORA`, or a folder of the user's own JSON Lines."""
    if name in CORPORA:
        return CORPORA[name]
    own = Corpus("train.jsonl", "test.jsonl", "dev.jsonl", Path(name))
    if not all((Path(name) / str(file)).is_file() for file in (own.train, own.dev, own.test)):
        raise AbsaError(
            f"there is no corpus {name!r}. Choose one of: {', '.join(CORPORA)}; or give a folder "
            "that holds train.jsonl, dev.jsonl and test.jsonl."
        )
    return own


def corpus_label(corpus: str) -> str:
    """The corpus's name as a folder or a package can have it."""
    return re.sub(r"[^a-z0-9]+", "_", Path(corpus).name.lower()).strip("_") or "own"


def converted(corpus: str, split: str) -> Path:
    return Path("corpus") / corpus_label(corpus) / f"{split}.spacy"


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


def reserved_fingerprints(data_dir: Path) -> set[str]:
    """Of every test sentence, and of every sentence in the two sets that are kept out."""
    names = [name for name in assets() if re.search(r"-test\.|dmaste/(book|grocery)", name)]
    paths = (checked_asset(data_dir, name) for name in names)
    return {fingerprint(text.text) for path in paths for text in read_corpus(path)}


def ensure_pipeline(name: str) -> str:
    """Download a spaCy pipeline unless it is installed, or is a folder."""
    if not (spacy.util.is_package(name) or Path(name).is_dir()):
        try:
            download(name)
        except (OSError, SystemExit) as error:
            raise AbsaError(
                f"cannot download {name}. With a connection, run `python -m spacy download "
                f"{name}`, or install spacy-model-{name} from conda-forge."
            ) from error
    return name


def load_parser() -> Language:
    """The pipeline that supplies DEP and POS tags."""
    return spacy.load(ensure_pipeline(PARSER), exclude=["ner", "lemmatizer", "senter"])
