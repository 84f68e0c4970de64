"""Post-train an encoder on unlabelled reviews, given as tag and sentence pairs."""

import re
from itertools import islice
from pathlib import Path

import spacy
import typer
from project_data import PAPER_ENCODER, load_parser
from rich.progress import Progress
from transformers import AutoModelForMaskedLM

from spacy_absa.cli.console import one_line_errors
from spacy_absa.data.reviews import open_reviews
from spacy_absa.data.spacing import join_tokens
from spacy_absa.errors import AbsaError
from spacy_absa.features.tag_pair import TagPairFeaturizer
from spacy_absa.runtime.post_training import post_train as train_masked
from spacy_absa.runtime.pretrained import load_pretrained

# DMASTE's unlabelled files hold a rating and then tokens.
_RATED_TOKENS = re.compile(r"\d #### (.*)")
_WINDOW = 256
_STEPS = 500


def post_train(
    reviews: Path,
    output: Path,
    encoder: str = "default",
    max_steps: int = 0,
    batch_size: int = 16,
    rate: float = 3e-5,
    seed: int = 0,
    gpu_id: int = -1,
) -> None:
    """Write an encoder folder for --vars.encoder. REVIEWS is any file that `analyze` reads."""
    rows = open_reviews(reviews)
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    spacy.util.fix_random_seed(seed)
    steps = max_steps or _STEPS
    pretrained = load_pretrained(
        PAPER_ENCODER if encoder == "default" else encoder, AutoModelForMaskedLM
    )
    featurize = TagPairFeaturizer(pretrained.tokenizer_json, [], pretrained.fit_window(_WINDOW))
    docs = load_parser().pipe(_natural(row["text"]) for row in rows if "error" not in row)
    all_windows = (window.array for doc in docs for window in featurize(doc).windows)
    windows = list(islice(all_windows, 2 * steps * batch_size))  # parsing more would be wasted
    if not windows:
        raise AbsaError(f"{reviews} holds no text.")

    with Progress() as progress:
        task = progress.add_task("Post-training", total=steps)
        for loss in train_masked(
            pretrained, windows, steps=steps, batch_size=batch_size, rate=rate
        ):
            progress.update(task, advance=1, description=f"Post-training, loss {loss:.2f}")
    pretrained.model.save_pretrained(output)
    pretrained.tokenizer.save_pretrained(output)
    print(f"Saved {output}")


def _natural(text: str) -> str:
    rated = _RATED_TOKENS.fullmatch(text)
    return join_tokens(rated[1].split())[0] if rated else text


if __name__ == "__main__":
    typer.run(one_line_errors()(post_train))
