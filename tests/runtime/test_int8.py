import numpy as np
import pytest

from spacy_absa.architectures.networks import featurizer_for, shim_of
from spacy_absa.features.bio import N_TAGS, OUTSIDE, softmax
from spacy_absa.runtime.checkpoint import INT8_GRAPH_FILE, read_bundle
from spacy_absa.runtime.modules import load_module
from spacy_absa.runtime.quantize import quantize
from spacy_absa.runtime.shim import runner_for
from spacy_absa.runtime.torch_runner import TorchRunner
from tests.helpers import REVIEWS, joint_pipeline, train


def windows_for(checkpoint, nlp):
    docs = map(nlp.make_doc, [*REVIEWS, "and so on " * 100])
    windows = [w.array for doc in docs for w in featurizer_for(checkpoint)(doc).windows]
    for window in windows[::2]:
        window[1:-1, 1:] = min(3, len(checkpoint.spec.syntax_tags))
    return windows


def test_the_bundled_graph_agrees_with_its_torch_module(nlp):
    bundle = read_bundle()
    windows = windows_for(bundle, nlp)
    fast = np.concatenate(runner_for(bundle).predict(windows))
    exact = np.concatenate(TorchRunner(load_module(bundle)).predict(windows))
    in_aspects = exact[:, :N_TAGS].argmax(1) != OUTSIDE  # other pieces' polarities are never read
    assert in_aspects.sum() > 100
    polarities = slice(N_TAGS, N_TAGS + bundle.spec.n_polarities)
    opinion_tags = slice(polarities.stop, polarities.stop + N_TAGS)
    for head in (np.s_[:, :N_TAGS], np.s_[in_aspects, polarities], np.s_[:, opinion_tags]):
        assert np.abs(softmax(fast[head]) - softmax(exact[head])).mean() < 0.02
        assert (fast[head].argmax(1) == exact[head].argmax(1)).mean() > 0.97


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_quantizing_keeps_outputs_and_weights(tiny_encoder):
    nlp = train(joint_pipeline(tiny_encoder))
    original = shim_of(nlp.get_pipe("absa_polarity").model).checkpoint
    quantized = quantize(original)
    windows = windows_for(original, nlp)
    fast, exact = (np.concatenate(runner_for(c).predict(windows)) for c in (quantized, original))
    assert np.abs(fast - exact).mean() < 0.02 * np.abs(exact).mean()

    restored = load_module(quantized).state_dict()
    for name, weight in load_module(original).state_dict().items():
        assert (restored[name] - weight).abs().max() <= weight.abs().max() / 250
    assert b"site-packages" not in quantized.files[INT8_GRAPH_FILE]
