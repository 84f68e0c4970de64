"""A second epoch reuses a frozen encoder's vectors, and gets the same outputs."""

import numpy as np
import pytest
import torch
from transformers import AutoModel

from spacy_absa.nn import frozen
from spacy_absa.nn.bilstm import BiLstmNetwork
from spacy_absa.nn.two_tower import TwoTowerNetwork
from spacy_absa.runtime.torch_runner import TorchRunner


def bilstm(folder):
    encoder = AutoModel.from_pretrained(folder)
    network = BiLstmNetwork(encoder, n_syntax_tags=2, n_outputs=3, last_layers=1)
    network.dep_vectors.normal_()
    return network, lambda *ids, tag=1: np.array([[piece, 0, 1, tag, tag] for piece in ids])


def two_towers(folder, tune_both=False):
    towers = [AutoModel.from_pretrained(folder) for _ in range(2)]
    network = TwoTowerNetwork(*towers, n_outputs=3, tune_both=tune_both)
    torch.nn.init.normal_(network.head.weight)
    return network, lambda *ids, tag=1: np.array([[i + tag, 0, i, 0, 1, 1] for i in ids])


def tuned_towers(folder):
    return two_towers(folder, tune_both=True)


@pytest.mark.parametrize(
    ("build", "room", "expected_passes"),
    [
        (bilstm, 2**20, 1),
        (bilstm, 0, 2),
        (two_towers, 2**20, 1),
        (two_towers, 0, 2),
        (tuned_towers, 2**20, 2),
    ],
)
def test_a_second_epoch(tiny_encoder, monkeypatch, build, room, expected_passes):
    monkeypatch.setattr(frozen, "_MOST_KEPT_BYTES", room)
    (network, window), passes = build(tiny_encoder), []
    network.dropout.p = 0
    network.encoder.register_forward_hook(lambda *_: passes.append(1))
    runner = TorchRunner(network)
    short = [window(5, 6), window(5, 6, tag=2), window(5), window(5, 0)]
    runner.forward([window(7, 8, 9, 10), *short])
    again = runner.forward(short)
    assert len(passes) == expected_passes
    network.eval()
    torch.testing.assert_close(again, runner.forward(short), atol=1e-4, rtol=1e-4)
