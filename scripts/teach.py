"""A teacher's soft labels for one domain's part of the bundled model's corpus."""

from pathlib import Path
from random import Random
from typing import Annotated

import spacy
import typer
from convert import write_docs
from english_corpus import DOMAINS, GENERAL, LAPTOPS, RESTAURANTS
from project_data import TAUGHT, MixedCorpus, converted
from rich.progress import track
from thinc.util import get_torch_default_device
from typing_noise import with_noise
from unlabelled import unlabelled_sentences
from word_swaps import with_swapped_words

from spacy_absa.cli.console import one_line_errors
from spacy_absa.data.corpora import without_overlaps
from spacy_absa.data.examples import examples_for
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import LabelledText
from spacy_absa.pipe_names import POLARITY, TAGGER
from spacy_absa.runtime.precision import fast_training
from spacy_absa.tuning.calibrating import calibrate_pipes
from spacy_absa.tuning.teaching import with_soft_labels

# How many variants of the labelled sentences a domain gets. Laptops have few unlabelled reviews.
_VARIANTS = {LAPTOPS: 16_000, RESTAURANTS: 8_000, GENERAL: 4_000}


def teach(
    domain: Annotated[str, typer.Argument(help=" or ".join(DOMAINS))],
    teacher: Path,
    data_dir: Path = Path("data"),
    scale: Annotated[float, typer.Option(help="Times as many sentences without labels.")] = 1.0,
    gpu_id: int = -1,
) -> None:
    """Write a sample of DOMAIN's labelled sentences, and others with TEACHER's soft labels."""
    if domain not in DOMAINS:
        raise AbsaError(f"there is no domain {domain!r}. Choose one of: {', '.join(DOMAINS)}.")
    corpus, random = MixedCorpus("", "", domain=domain), Random(0)
    mixed = corpus.mixed(data_dir)
    sentences = unlabelled_sentences(data_dir, domain, scale, mixed.held_out)
    originals = random.choices(mixed.sentences, k=round(scale * _VARIANTS[domain]))
    sentences += with_swapped_words(originals, mixed.sentences + sentences, random)
    bare = (with_noise(LabelledText(text, (), complete=False), random) for text in sentences)
    texts = without_overlaps(bare, mixed.held_out)

    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    nlp = spacy.load(teacher, enable=[TAGGER, POLARITY])
    with fast_training(get_torch_default_device()):  # int8 would change too many of its answers
        calibrate_pipes(nlp, list(examples_for(nlp, mixed.dev)))
        taught = list(track(with_soft_labels(nlp, texts), "Labelling", len(texts)))
    for split, own in {"train": mixed.train + taught, "dev": mixed.dev}.items():
        write_docs(own, converted(TAUGHT, split) / f"{domain}.spacy", corpus.parsed_share)


if __name__ == "__main__":
    typer.run(one_line_errors()(teach))
