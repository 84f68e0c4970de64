"""Build the table of word vectors that groups terms into topics."""

from collections import Counter
from pathlib import Path

import numpy as np
import torch
import typer
from project_data import assets, checked_asset
from unlabelled import read_unlabelled

from spacy_absa.runtime.pretrained import load_pretrained
from spacy_absa.runtime.word_vectors import VECTORS_FILE, words_in

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_N_WORDS = 32_000
_WIDTH = 128
_BATCH = 256


def main(data_dir: Path = Path("data"), output: Path = VECTORS_FILE) -> None:
    """The commonest words in the unlabelled reviews, each as a sentence encoder reads it alone."""
    counts: Counter[str] = Counter()
    for name in assets():
        if name.startswith("unlabelled/"):
            reviews = set(read_unlabelled(checked_asset(data_dir, name)))
            counts.update(word for review in reviews for word in set(words_in(review)))
    words = sorted(sorted(counts, key=lambda word: (-counts[word], word))[:_N_WORDS], key=len)

    model, tokenizer = load_pretrained(_ENCODER)
    batches = []
    with torch.no_grad():
        for first in range(0, len(words), _BATCH):
            inputs = tokenizer(words[first : first + _BATCH], padding=True, return_tensors="pt")
            hidden = model(**inputs).last_hidden_state * inputs.attention_mask[..., None]
            batches.append(torch.nn.functional.normalize(hidden.sum(dim=1)).numpy())
    vectors = np.concatenate(batches)
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -_WIDTH:]
    rows = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    np.savez_compressed(output, words=np.frombuffer(" ".join(words).encode(), np.uint8), rows=rows)


if __name__ == "__main__":
    typer.run(main)
