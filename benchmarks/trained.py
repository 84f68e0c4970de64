"""Trained pipelines beside an fp32 BERT-base that tags, and then re-encodes for each aspect."""

from collections import deque
from functools import partial
from pathlib import Path

import spacy
import torch
import typer
from measuring import Case, in_turns, ratios, spread
from spacy.language import Language
from spacy.util import minibatch

from spacy_absa.data.labels.semeval import read_semeval
from spacy_absa.mentions import LabelledText
from spacy_absa.runtime.pretrained import load_pretrained

_BASELINE = "plain BERT-base"
_BATCH = 16


def plain_bert(texts: list[LabelledText]) -> Case:
    """Only the encoder passes, for the gold aspects, in batches of similar length."""
    model, tokenizer = load_pretrained("google-bert/bert-base-uncased")
    sentences = sorted((text.text for text in texts), key=len)
    pairs = [(text.text, text.text[m.start : m.end]) for text in texts for m in text.mentions]
    pairs.sort(key=lambda pair: len("".join(pair)))

    @torch.no_grad()
    def work() -> None:
        for batch in [*minibatch(sentences, _BATCH), *minibatch(pairs, _BATCH)]:
            model(**tokenizer(batch, padding=True, return_tensors="pt"))

    return lambda: work


def main(file: Path, models: list[Path], sentences: int = 200, rounds: int = 3) -> None:
    """Time MODELS on the first sentences of FILE, which is SemEval XML."""
    texts = list(read_semeval(file))[:sentences]

    def case(nlp: Language) -> Case:
        nlp(texts[0].text)
        return lambda: partial(deque, nlp.pipe(text.text for text in texts), maxlen=0)

    cases = {_BASELINE: plain_bert(texts), **{str(path): case(spacy.load(path)) for path in models}}
    timings = in_turns(cases, rounds)
    print(f"| | sentences a second | times {_BASELINE} |\n|---|---|---|")
    for name, seconds in timings.items():
        rates, gains = [len(texts) / s for s in seconds], ratios(timings, _BASELINE, name)
        print(f"| {name} | {spread(rates)} | {spread(gains, '.2f')} |")


if __name__ == "__main__":
    typer.run(main)
