"""Train every model in Tripathi's paper, and print its figures beside the measured ones."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean, stdev
from typing import Annotated

import srsly
import typer
from convert import convert
from evaluate import score
from post_train import post_train
from project_data import checked_asset, find_corpus
from stages import POLARITY, TAGGER, Run, assemble, train_pipe

from spacy_absa.cli.console import one_line_errors

_MEASURES = {TAGGER: ["term_f"], POLARITY: ["polarity_acc", "polarity_macro_f"]}
_TITLES = {TAGGER: "term F1", POLARITY: "accuracy / macro-F1"}
_UNLABELLED = "unlabelled/amazon-electronics.txt"


@dataclass(frozen=True)
class Row:
    pipe: str
    config: str
    corpus: str
    published: str = "not run"
    post_trained: bool = False

    @property
    def name(self) -> str:
        model = self.config + ("_post_trained" if self.post_trained else "")
        return f"{self.pipe.rpartition('_')[2]}-{model}-{self.corpus}"


ROWS = [
    Row(TAGGER, "neurosyntactic", "laptops14", "81.00"),
    Row(TAGGER, "neurosyntactic", "restaurants16", "75.84"),
    Row(TAGGER, "bert", "laptops14", "79.28"),
    Row(TAGGER, "bert", "restaurants16", "74.10"),
    Row(TAGGER, "features", "laptops14", "75.25"),
    Row(TAGGER, "features", "restaurants16", "71.03"),
    Row(TAGGER, "features_last_four", "restaurants16"),
    Row(TAGGER, "neurosyntactic", "laptops14", post_trained=True),
    Row(POLARITY, "neurosyntactic", "laptops14", "76.18 / 72.17"),
    Row(POLARITY, "neurosyntactic", "restaurants14", "82.23 / 73.50"),
    Row(POLARITY, "bert", "laptops14", "75.29 / 71.91"),
    Row(POLARITY, "bert", "restaurants14", "81.54 / 71.94"),
    Row(POLARITY, "neurosyntactic_tuned", "laptops14"),
]


@dataclass(frozen=True)
class Study:
    """Each finished run leaves its scores in `folder`, and is not repeated."""

    folder: Path
    data_dir: Path
    template: Run

    def scores_file(self, row: Row, seed: int) -> Path:
        return self.folder / f"{row.name}-{seed}.json"

    def measure(self, row: Row, seed: int) -> Path:
        """Train and score a row unless that is done. Returns the folder for its pipeline."""
        scores_file = self.scores_file(row, seed)
        output = scores_file.with_suffix("")
        if scores_file.exists():
            return output / "model-best"
        run = replace(self.template, config=row.config, corpus=row.corpus, seed=seed)
        if row.post_trained:
            run = replace(run, encoder=str(self._post_trained_encoder(run)))
        tagger = None
        if row.pipe == POLARITY and row.config.startswith("neurosyntactic"):
            tagger = self.measure(Row(TAGGER, "neurosyntactic", row.corpus), seed)
        best = train_pipe(run, row.pipe, output, tagger)
        test = find_corpus(row.corpus).splits(self.data_dir)["test"]
        srsly.write_json(scores_file, score(assemble(best), test))
        # Only a tagger that two-tower models start from is worth its disk space.
        is_tower = row.pipe == TAGGER and row.config == "neurosyntactic" and not row.post_trained
        shutil.rmtree(output / "model-last" if is_tower else output)
        return best

    def summarize(self, row: Row, seeds: range) -> str:
        files = [self.scores_file(row, seed) for seed in seeds]
        runs = [srsly.read_json(file) for file in files if file.exists()]
        columns = [[run[key] for run in runs] for key in _MEASURES[row.pipe] if runs]
        cells = [f"{mean(c):.2f}" + (f" ± {stdev(c):.2f}" if len(c) > 1 else "") for c in columns]
        return f"{' / '.join(cells) or 'not run'} | {len(runs)}"

    def _post_trained_encoder(self, run: Run) -> Path:
        output = self.folder / "post-trained"
        if not (output / "tokenizer.json").exists():
            reviews = checked_asset(self.data_dir, _UNLABELLED)
            post_train(reviews, output, run.encoder, run.max_steps, gpu_id=run.gpu_id)
        return output


def reproduce(
    data_dir: Path = Path("data"),
    encoder: str = "default",
    epochs: int = 0,
    max_steps: int = 0,
    seeds: int = 5,
    gpu_id: int = -1,
    only: Annotated[str, typer.Option(help="Train only the rows whose name holds this.")] = "",
) -> None:
    """Can be stopped and started again: it goes on with the first run that has no scores."""
    template = Run("", "", encoder, epochs, max_steps, 0, gpu_id)
    settings = f"{Path(encoder).name}-epochs{epochs}-steps{max_steps}"
    study = Study(Path("training") / "reproduce" / settings, data_dir, template)
    rows = [row for row in ROWS if only in row.name]
    for corpus in sorted({row.corpus for row in rows}):
        convert(corpus, data_dir)
    for seed in range(seeds):
        for row in rows:
            study.measure(row, seed)

    print("| row | measure | paper | measured (mean ± s.d.) | seeds |\n|---|---|---|---|---|")
    for row in ROWS:
        measured = study.summarize(row, range(seeds))
        print(f"| {row.name} | {_TITLES[row.pipe]} | {row.published} | {measured} |")


if __name__ == "__main__":
    typer.run(one_line_errors()(reproduce))
