import pytest
import torch
from torch.nn import functional

from spacy_absa.nn.fast_dropout import FastDropout


@pytest.mark.parametrize("rate", [0.1, 0.5])
def test_dropout_keeps_its_rate_and_the_mean(rate):
    torch.manual_seed(0)
    layer, ones = torch.nn.Dropout(rate), torch.ones(301, 333)
    with FastDropout():
        dropped, unchanged = layer(ones), layer.eval()(ones)
    assert (dropped == 0).float().mean().item() == pytest.approx(rate, abs=0.005)
    assert dropped.mean().item() == pytest.approx(1, abs=0.01)
    assert unchanged.equal(ones)


@pytest.mark.parametrize("mask", [None, torch.arange(5) < 3, torch.arange(5.0)])
def test_attention_matches_pytorchs(mask):
    torch.manual_seed(0)
    inputs = [*torch.randn(3, 2, 2, 5, 8), mask if mask is None else mask[None]]
    with FastDropout():
        ours = functional.scaled_dot_product_attention(*inputs, dropout_p=1e-9)
    torch.testing.assert_close(ours, functional.scaled_dot_product_attention(*inputs))
