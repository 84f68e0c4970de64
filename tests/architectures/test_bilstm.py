import numpy as np
import pytest
import torch
from transformers import AutoModel

from spacy_absa.nn import bilstm
from spacy_absa.runtime.torch_runner import TorchRunner


def window(*ids, tag=1):
    return np.array([[piece, 0, 1, tag, tag] for piece in ids])


@pytest.mark.parametrize(("room", "expected_passes"), [(2**20, 1), (0, 2)])
def test_a_second_epoch_reuses_the_encoders_vectors(
    tiny_encoder, monkeypatch, room, expected_passes
):
    monkeypatch.setattr(bilstm, "_MOST_KEPT_BYTES", room)
    encoder, passes = AutoModel.from_pretrained(tiny_encoder), []
    network = bilstm.BiLstmNetwork(encoder, n_syntax_tags=2, n_outputs=3, last_layers=1)
    network.dep_vectors.normal_()
    encoder.register_forward_hook(lambda *_: passes.append(1))
    runner, short = TorchRunner(network), [window(5, 6), window(5, 6, tag=2), window(5)]
    runner.forward([window(7, 8, 9, 10), *short])
    again = runner.forward(short)
    assert len(passes) == expected_passes
    network.eval()
    torch.testing.assert_close(again, runner.forward(short))
