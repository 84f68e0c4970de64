import torch
from thinc.api import fix_random_seed
from transformers import AutoModelForMaskedLM

from spacy_absa.features.tag_pair import TagPairFeaturizer
from spacy_absa.runtime.post_training import mask_pieces, post_train
from spacy_absa.runtime.pretrained import load_pretrained
from tests.helpers import REVIEWS, made_up_syntax


def test_masking_spares_special_tokens_and_padding(tiny_encoder):
    fix_random_seed(0)
    original = torch.tensor([[101, *[2000] * 98, 102, 7, 7]]).repeat(100, 1)
    ids = original.clone()
    labels = mask_pieces(ids, original != 7, load_pretrained(tiny_encoder))
    chosen = labels != -100
    assert set(labels[chosen].tolist()) == {2000}
    assert torch.equal(ids[~chosen], original[~chosen])
    assert 0.13 < chosen.float().mean() < 0.16
    assert 0.75 < (ids[chosen] == 103).float().mean() < 0.85


def test_the_loss_falls(encoders, nlp):
    fix_random_seed(0)
    pretrained = load_pretrained(encoders("roberta"), AutoModelForMaskedLM)
    featurize = TagPairFeaturizer(pretrained.tokenizer_json, [], 64)
    docs = [made_up_syntax(nlp.make_doc(text)) for text in REVIEWS[:10]]
    windows = [window.array for doc in docs for window in featurize(doc).windows]
    losses = list(post_train(pretrained, windows, steps=40, batch_size=8, rate=0.01))
    assert max(losses[-5:]) < 0.75 * losses[0]
