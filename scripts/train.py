"""Train a config's pipes and put them in one pipeline with the tagger and parser that they read."""

import shutil
from pathlib import Path
from typing import Annotated

import typer
from project_data import VECTORS, corpus_label
from stages import Run, assemble, load_recipe, train_pipe

from spacy_absa.cli.console import one_line_errors


def train(
    config: str,
    corpus: str,
    encoder: str = "default",
    epochs: int = 0,
    max_steps: int = 0,
    seed: int = 0,
    gpu_id: int = -1,
    vectors: str = VECTORS,
    start: Annotated[str, typer.Option(help="A trained pipeline to fine-tune.")] = "none",
    output: Path = Path("training"),
) -> None:
    """Write OUTPUT/model-best. CORPUS must have been converted."""
    source = None if start == "none" else Path(start)
    run = Run(config, corpus, encoder, epochs, max_steps, seed, gpu_id, vectors, source)
    first, *later = load_recipe(config)["stages"]
    trained = train_pipe(run, first, output / first)
    for pipe in later:
        trained = train_pipe(run, pipe, output / pipe, trained)

    nlp, label = assemble(trained), corpus_label(corpus)
    nlp.meta |= {
        "name": f"absa_{label}",
        "description": f"Aspect-based sentiment analysis: {config}, trained on {label}. "
        f"Its tagger and parser are those of {nlp.lang}_{nlp.meta['name']}.",
        **dict.fromkeys(["author", "email", "url"], ""),
        "performance": {},
    }
    shutil.rmtree(output / "model-best", ignore_errors=True)
    nlp.to_disk(output / "model-best")
    print(f"Saved {output / 'model-best'}")


if __name__ == "__main__":
    typer.run(one_line_errors()(train))
