"""Score a pipeline on labelled texts, on their exact character offsets."""

from pathlib import Path
from typing import Annotated

import spacy
import srsly
import typer
from project_data import find_corpus, load_parser

import spacy_absa
from spacy_absa.cli.console import one_line_errors
from spacy_absa.data.corpora import read_corpus
from spacy_absa.pipe_names import POLARITY, TAGGER
from spacy_absa.tuning.evaluating import MEASURES, score


def evaluate(
    files: Annotated[list[Path] | None, typer.Argument()] = None,
    corpus: Annotated[str | None, typer.Option(help="Score this corpus's test set.")] = None,
    data_dir: Path = Path("data"),
    model: Annotated[Path | None, typer.Option(help="In place of the bundled model.")] = None,
    parser: Annotated[bool, typer.Option(help="Run the pipes inside en_core_web_sm.")] = False,
    gpu_id: int = -1,
    output: Annotated[Path | None, typer.Option(help="Also write the scores as JSON.")] = None,
) -> None:
    """Print a Markdown table with a row for each of FILES."""
    sets = {f"{path.parent.name}/{path.stem}": read_corpus(path) for path in files or ()}
    if corpus:
        sets[corpus] = find_corpus(corpus).splits(data_dir)["test"]
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    nlp = spacy.load(model) if model else spacy_absa.load()
    if parser:
        source, nlp = nlp, load_parser()
        for name in (TAGGER, POLARITY):
            nlp.add_pipe(name, source=source)

    results = {name: score(nlp, texts) for name, texts in sets.items()}
    keys = [key for key in MEASURES if any(key in scores for scores in results.values())]
    print(f"| corpus | {' | '.join(MEASURES[key] for key in keys)} |\n|{'---|' * (len(keys) + 1)}")
    for name, scores in results.items():
        cells = [f"{scores[key]:.1f}" if key in scores else "" for key in keys]
        print(f"| {name} | {' | '.join(cells)} |")
    if output:
        srsly.write_json(output, results)


if __name__ == "__main__":
    typer.run(one_line_errors()(evaluate))
