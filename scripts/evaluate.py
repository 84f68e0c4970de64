"""Score a pipeline on public corpora, on their exact character offsets."""

from pathlib import Path

import spacy
import typer

from spacy_absa.data.corpora import read_corpus
from spacy_absa.data.examples import examples_for
from spacy_absa.job import load_model

COLUMNS = {
    "term_f": "term F1",
    "polarity_acc": "polarity accuracy",
    "polarity_macro_f": "polarity macro-F1",
    "end_to_end_f": "end-to-end F1",
}


def main(files: list[Path], model: str | None = None, parser: str | None = None) -> None:
    """Print a Markdown table with a row for each of FILES.

    Without --model, the bundled model is scored. With --parser, the two pipes run inside that
    pipeline and read its tags.
    """
    nlp = load_model(model)
    if parser:
        source, nlp = nlp, spacy.load(parser, exclude=["ner", "lemmatizer"])
        for name in ("absa_aspect_tagger", "absa_polarity"):
            nlp.add_pipe(name, source=source)
    print(f"| corpus | {' | '.join(COLUMNS.values())} |\n|{'---|' * (len(COLUMNS) + 1)}")
    for path in files:
        scores = nlp.evaluate(examples_for(nlp, read_corpus(path)))
        cells = ["" if scores[key] is None else f"{100 * scores[key]:.1f}" for key in COLUMNS]
        print(f"| {path.parent.name}/{path.stem} | {' | '.join(cells)} |")


if __name__ == "__main__":
    typer.run(main)
