from functools import cache
from importlib.util import find_spec

import numpy as np
import pytest
import spacy
from hypothesis import settings

import spacy_absa
from tests.encoders import save_tiny_encoder

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--gpu-id", type=int, default=-1, help="Run the pipes on this CUDA device.")


def pytest_configure(config):
    if (gpu_id := config.getoption("--gpu-id")) >= 0:
        spacy.require_gpu(gpu_id)


@pytest.fixture(scope="session")
def nlp():
    """The bundled pipeline. Tests must not change it."""
    return spacy_absa.load()


@pytest.fixture
def english():
    """spaCy's small English pipeline, with both pipes."""
    pytest.importorskip("en_core_web_sm", reason="run: python -m spacy download en_core_web_sm")
    pipeline = spacy.load("en_core_web_sm")
    pipeline.add_pipe("absa_aspect_tagger")
    pipeline.add_pipe("absa_polarity")
    return pipeline


@pytest.fixture(scope="session")
def encoders(tmp_path_factory):
    """From a family's name to the folder of a tiny encoder."""
    return cache(lambda family: save_tiny_encoder(family, tmp_path_factory.mktemp(family)))


@pytest.fixture(scope="session")
def tiny_encoder(encoders):
    return encoders("bert")


@pytest.fixture
def tag_vectors(monkeypatch):
    """Random vectors stand in for word2vec where gensim cannot be installed."""

    def random_vectors(sequences, tags, width):
        return np.random.default_rng(0).normal(0, 0.1, (len(tags) + 1, width)).astype("f")

    if not find_spec("gensim"):
        monkeypatch.setattr("spacy_absa.architectures.bilstm.train_tag_vectors", random_vectors)
