import csv
from pathlib import Path

import spacy
from hypothesis import strategies as st
from spacy.language import Language
from thinc.api import Adam, fix_random_seed
from typer.testing import CliRunner

import spacy_absa
from spacy_absa.cli.main import app
from spacy_absa.data.examples import examples_for
from spacy_absa.mentions import LabelledText, Mention

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "assets" / "reviews.csv"
with SAMPLE.open(encoding="utf-8", newline="") as _file:
    REVIEWS = [row["review"] for row in csv.DictReader(_file)]

FRAGMENTS = [
    *["The ", "pizza", " was great", "staff", " were rude", "battery life", "crème", "e\u0301"],
    *[" ", "  ", "\n", "\r\n", "\t", "\xa0", ".", "...", "!", ",", "’s", '"', "Dr.", "4.5", "İ"],
    *[
        "😍",
        "👨‍👩‍👧",
        "\u200b",
        "\ufeff",
        "\xad",
        "\x00",
        "[SEP]",
        "<br />",
        "<b>",
        "&amp;",
        "&#39;",
    ],
]
messy_text = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=30).map("".join)


def labelled(text, **polarities):
    """`labelled("Nice wine list", wine_list="positive")`"""
    terms = {name.replace("_", " "): polarity for name, polarity in polarities.items()}
    mentions = [Mention(text.index(t), text.index(t) + len(t), p) for t, p in terms.items()]
    return LabelledText(text, tuple(mentions))


def record(text, *aspects, **fields):
    """`record("Bad tea", ("tea", "negative", "Bad"), rating=1)`"""

    def span(words):
        start = text.rindex(words)
        return {"text": words, "start": start, "end": start + len(words)}

    found = [
        {**span(term), "polarity": polarity, "score": 0.9, "opinions": list(map(span, opinions))}
        for term, polarity, *opinions in aspects
    ]
    return {**fields, "text": text, "aspects": found}


TRAINING_TEXTS = [
    labelled("The soup was lovely but the waiter was rude.", soup="positive", waiter="negative"),
    labelled("Awful battery life. I charged it twice.", battery_life="negative"),
    labelled("They serve gnocchi on Mondays.", gnocchi="neutral"),
    labelled("We went home."),
]


def run(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def pairs(doc):
    return [(aspect.text, aspect._.polarity) for aspect in doc._.aspects]


def gold_pairs(text):
    return [(text.text[m.start : m.end], m.polarity) for m in text.mentions]


def results(docs):
    """Everything that the pipes predicted."""
    return [
        (spacy_absa.to_dict(doc), [aspect._.polarity_scores for aspect in doc._.aspects])
        for doc in docs
    ]


@Language.component("made_up_syntax")
def made_up_syntax(doc):
    """Stands in for a tagger and a parser."""
    for token in doc:
        token.dep_, token.pos_ = "dep", ["NOUN", "VERB", "X"][len(token) % 3]
    return doc


def pipeline_of(tagger, polarity, syntax=True):
    nlp = spacy.blank("en")
    if syntax:
        nlp.add_pipe("made_up_syntax")
    nlp.add_pipe("absa_aspect_tagger", config={"model": tagger})
    nlp.add_pipe("absa_polarity", config={"model": polarity})
    return nlp


def joint_pipeline(encoder, **settings):
    names = ("spacy_absa.JointTagger.v1", "spacy_absa.JointPolarity.v1")
    models = ({"@architectures": name, "encoder": encoder, **settings} for name in names)
    return pipeline_of(*models, syntax=False)


def train(nlp, texts=TRAINING_TEXTS, steps=60, rate=0.03, optimizer=None):
    fix_random_seed(0)
    examples = list(examples_for(nlp, texts))
    if nlp.has_pipe("made_up_syntax"):
        for example in examples:
            made_up_syntax(example.predicted)
    optimizer = optimizer or nlp.initialize(lambda: examples, sgd=Adam(rate, use_averages=False))
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp
