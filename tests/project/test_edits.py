"""Made-up training sentences keep their labels on the right words."""

from random import Random

from contrasts import contrasts
from english_corpus import Source, to_convention
from hypothesis import given
from hypothesis import strategies as st
from typing_noise import with_noise
from word_swaps import with_swapped_words

from spacy_absa.data.tokenized import Triplet, from_tokens
from spacy_absa.mentions import Judgement

CLAIMS = [
    from_tokens(text.split(), [Triplet((1, 2), opinion, polarity)])
    for text, opinion, polarity in [
        ("The soup is very good .", (4, 5), "positive"),
        ("Our beds were hard , sadly !", (3, 4), "negative"),
    ]
]
POLARITIES = {"good": "positive", "hard": "negative"}


@given(st.integers())
def test_labels_follow_their_words(seed):
    made = list(contrasts(CLAIMS, 2, Random(seed)))
    assert len(made) == 5
    for labelled in (with_noise(text, Random(seed)) for text in made):
        text, links = labelled.text.lower(), labelled.further.links
        assert [(*link[:2], link.polarity) for link in links] == list(labelled.mentions)
        for link in links:
            *negation, adjective = text[link.opinion.start : link.opinion.end].split()
            assert text[link.start : link.end] in ("soup", "beds")
            assert negation in ([], ["not"], ["n't"])
            assert (POLARITIES[adjective] == link.polarity) != bool(negation)


def test_an_opinion_of_a_pronoun_is_an_implicit_aspect():
    labelled = from_tokens(["Love", "it"], [Triplet((1, 2), (0, 1), "positive")])
    converted = to_convention(labelled, Source("general", ""))
    assert (converted.mentions, converted.further.implicit) == ((), (Judgement(0, 7, "positive"),))
    assert [link.is_implicit for link in converted.further.links] == [True]


@given(st.integers())
def test_swapped_words_fit_between_their_neighbours(seed):
    pool = ["The soup is hot.", "The bed is hard.", "Our tea was cold"]
    variants = set(with_swapped_words(["The soup is hot."] * 60, pool, Random(seed)))
    fitting = {f"the {noun} is {word}." for noun in ("soup", "bed") for word in ("hot", "hard")}
    assert len(variants) > 1
    assert {variant.lower() for variant in variants} <= fitting
