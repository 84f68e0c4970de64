"""Train every model in the two papers, and print their figures beside the measured ones."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, stdev
from typing import Annotated, Any

import srsly
import typer
from convert import convert
from english_corpus import RESTAURANTS
from post_train import post_train
from project_data import find_corpus
from stages import Run, assemble, train_pipe
from unlabelled import unlabelled_sentences

from spacy_absa.cli.console import one_line_errors
from spacy_absa.data.corpora import fingerprint
from spacy_absa.features.tag_vectors import NEEDS_GENSIM
from spacy_absa.pipe_names import CATEGORIZER, POLARITY, TAGGER
from spacy_absa.tuning.evaluating import score

_TERMS = {"term_f": "term F1"}
_POLARITY = {"polarity_acc": "accuracy", "polarity_macro_f": "macro-F1"}
_CATEGORIES = {"category_p": "P", "category_r": "R", "category_f": "F1"}
_CATEGORY_POLARITY = {"polarity_acc": "accuracy", "hotels_acc": "on hotels"}
# The configs whose polarity model starts from a pipe that is trained before it.
_STARTS_FROM = {
    "neurosyntactic": (TAGGER, "neurosyntactic"),
    "neurosyntactic_tuned": (TAGGER, "neurosyntactic"),
    "categories_cnn": (CATEGORIZER, "categories_cnn"),
}
_POST_TRAINED = "post_trained"


@dataclass(frozen=True)
class Row:
    pipe: str
    config: str
    corpus: str
    published: str = "not run"
    variant: str = ""
    overrides: Mapping[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        model = "_".join(filter(None, [self.config, self.variant]))
        return f"{self.pipe.rpartition('_')[2]}-{model}-{self.corpus}"

    @property
    def measures(self) -> dict[str, str]:
        if find_corpus(self.corpus).has_categories:
            return _CATEGORY_POLARITY if self.pipe == POLARITY else _CATEGORIES
        return _POLARITY if self.pipe == POLARITY else _TERMS


_PER_CATEGORY = {f"components.{CATEGORIZER}.per_category": True}
_UNSCALED = {f"components.{POLARITY}.model.rescale": False}
ROWS = [
    Row(TAGGER, "neurosyntactic", "laptops14", "81.00"),
    Row(TAGGER, "neurosyntactic", "restaurants16", "75.84"),
    Row(TAGGER, "bert", "laptops14", "79.28"),
    Row(TAGGER, "bert", "restaurants16", "74.10"),
    Row(TAGGER, "features", "laptops14", "75.25"),
    Row(TAGGER, "features", "restaurants16", "71.03"),
    Row(TAGGER, "features_last_four", "restaurants16"),
    Row(TAGGER, "neurosyntactic", "restaurants16", variant=_POST_TRAINED),
    Row(POLARITY, "neurosyntactic", "laptops14", "76.18 / 72.17"),
    Row(POLARITY, "neurosyntactic", "restaurants14", "82.23 / 73.50"),
    Row(POLARITY, "bert", "laptops14", "75.29 / 71.91"),
    Row(POLARITY, "bert", "restaurants14", "81.54 / 71.94"),
    Row(POLARITY, "neurosyntactic_tuned", "laptops14"),
    Row(CATEGORIZER, "categories_cnn", "laptops15", "52.6 / 50.1 / 51.3"),
    Row(
        CATEGORIZER, "categories_cnn", "laptops15", variant="per_category", overrides=_PER_CATEGORY
    ),
    Row(CATEGORIZER, "categories_transformer", "laptops15"),
    Row(POLARITY, "categories_cnn", "laptops15", "78.3 / 80.2"),
    Row(POLARITY, "categories_cnn", "laptops15", variant="unscaled", overrides=_UNSCALED),
    Row(POLARITY, "categories_cnn", "restaurants15"),
    Row(POLARITY, "categories_transformer", "laptops15"),
    Row(POLARITY, "categories_transformer", "restaurants15"),
]


@dataclass(frozen=True)
class Study:
    """Each finished run leaves its scores in `folder`, and is not repeated."""

    folder: Path
    data_dir: Path
    template: Run
    tagger_epochs: int = 0
    post_steps: int = 0

    def scores_file(self, row: Row, seed: int) -> Path:
        return self.folder / f"{row.name}-{seed}.json"

    def measure(self, row: Row, seed: int) -> Path:
        """Train and score a row unless that is done. Returns the folder for its pipeline."""
        scores_file = self.scores_file(row, seed)
        output = scores_file.with_suffix("")
        if scores_file.exists():
            return output / "model-best"
        earlier = None
        if row.pipe == POLARITY and row.config in _STARTS_FROM:
            earlier = self.measure(Row(*_STARTS_FROM[row.config], row.corpus), seed)
        best = train_pipe(self._run(row, seed), row.pipe, output, earlier)
        nlp = assemble(best)
        scores = score(nlp, find_corpus(row.corpus).splits(self.data_dir)["test"])
        if "hotels_acc" in row.measures:
            hotels = find_corpus("hotels15").splits(self.data_dir)["test"]
            scores["hotels_acc"] = score(nlp, hotels)["polarity_acc"]
        srsly.write_json(scores_file, scores)
        # Only a pipe that others start from is worth its disk space.
        if row.variant or (row.pipe, row.config) not in _STARTS_FROM.values():
            shutil.rmtree(output)
        return best

    def summarize(self, row: Row, seeds: range) -> str:
        files = [self.scores_file(row, seed) for seed in seeds]
        runs = [srsly.read_json(file) for file in files if file.exists()]
        columns = [[run[key] for run in runs] for key in row.measures if runs]
        cells = [f"{mean(c):.2f}" + (f" ± {stdev(c):.2f}" if len(c) > 1 else "") for c in columns]
        return f"{' / '.join(cells) or 'not run'} | {len(runs)}"

    def _run(self, row: Row, seed: int) -> Run:
        run = replace(
            self.template, config=row.config, corpus=row.corpus, seed=seed, overrides=row.overrides
        )
        if find_corpus(row.corpus).has_categories:
            return replace(run, epochs=0)
        if row.pipe == TAGGER:
            run = replace(run, epochs=self.tagger_epochs or run.epochs)
        if row.variant == _POST_TRAINED:
            return replace(run, encoder=str(self._post_trained_encoder(run)))
        return run

    def _post_trained_encoder(self, run: Run) -> Path:
        encoder, reviews = self.folder / "post-trained", self.folder / "unlabelled.jsonl"
        if not (encoder / "tokenizer.json").exists():
            test = find_corpus(run.corpus).splits(self.data_dir)["test"]
            in_test = {fingerprint(text.text) for text in test}
            sentences = unlabelled_sentences(self.data_dir, RESTAURANTS, 1.0, in_test)
            self.folder.mkdir(parents=True, exist_ok=True)
            srsly.write_jsonl(reviews, ({"text": sentence} for sentence in sentences))
            steps = self.post_steps or run.max_steps
            post_train(reviews, encoder, run.encoder, steps, gpu_id=run.gpu_id)
        return encoder


def reproduce(
    data_dir: Path = Path("data"),
    encoder: str = "default",
    epochs: Annotated[int, typer.Option(help="For Tripathi's rows.")] = 0,
    tagger_epochs: Annotated[int, typer.Option(help="Outranks --epochs for his taggers.")] = 0,
    post_steps: Annotated[int, typer.Option(help="For post-training.")] = 0,
    max_steps: int = 0,
    seeds: int = 5,
    gpu_id: int = -1,
    only: Annotated[str, typer.Option(help="Train only the rows whose name holds this.")] = "",
) -> None:
    """Can be stopped and started again: it goes on with the first run that has no scores."""
    template = Run("", "", encoder, epochs, max_steps, 0, gpu_id)
    settings = f"{Path(encoder).name}-epochs{epochs}-steps{max_steps}"
    if tagger_epochs or post_steps:
        settings += f"-tagger{tagger_epochs}-post{post_steps}"
    folder = Path("training") / "reproduce" / settings
    study = Study(folder, data_dir, template, tagger_epochs, post_steps)
    rows = [row for row in ROWS if only in row.name]
    without_gensim = [row for row in rows if not row.config.startswith("features")]
    if rows != without_gensim and not find_spec("gensim"):
        print(f"Leaving out the feature-based rows. {NEEDS_GENSIM}")
        rows = without_gensim
    for corpus in sorted({row.corpus for row in rows}):
        convert(corpus, data_dir)
    for seed in range(seeds):
        for row in rows:
            study.measure(row, seed)

    print("| row | measure | paper | measured (mean ± s.d.) | seeds |\n|---|---|---|---|---|")
    for row in ROWS:
        measures, measured = " / ".join(row.measures.values()), study.summarize(row, range(seeds))
        print(f"| {row.name} | {measures} | {row.published} | {measured} |")


if __name__ == "__main__":
    typer.run(one_line_errors()(reproduce))
