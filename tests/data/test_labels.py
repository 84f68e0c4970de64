"""Every format of labels gives back the spans that were written in it."""

import csv
import io
import json
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_absa.data.labels.formats import read_labels
from spacy_absa.data.labels.polarities import Polarities
from spacy_absa.mentions import POLARITIES, LabelledText, Mention
from tests.helpers import gold_pairs

WORDS = st.sampled_from(["tea", "teapot", "te", "crème", "😍", "O", "a&b", "<i>", "4", "é\u0301"])
RUNS = st.tuples(st.lists(WORDS, min_size=1, max_size=3), st.sampled_from([None, *POLARITIES]))


@st.composite
def annotated(draw):
    """Different texts, each with at least one aspect."""
    texts = []
    for number in range(draw(st.integers(1, 3))):
        text, mentions = f"Text{number}", []
        for words, polarity in [*draw(st.lists(RUNS, max_size=4)), (["tea"], "neutral")]:
            start, text = len(text) + 1, " ".join([text, *words])
            mentions += [Mention(start, len(text), polarity)] if polarity else []
        texts.append(LabelledText(text, tuple(mentions)))
    return texts


def spans(text):
    return [(start, end, polarity, text.text[start:end]) for start, end, polarity in text.mentions]


def indices(text, start, end):
    return list(range(text.text[:start].count(" "), text.text[:end].count(" ") + 1))


def lines(make):
    return lambda texts: "\n".join(json.dumps({"text": t.text, **make(spans(t))}) for t in texts)


def semeval(tag, attribute):
    def write(texts):
        root = Element("sentences")
        for text in texts:
            sentence = SubElement(root, "sentence")
            SubElement(sentence, "text").text = text.text
            for start, end, polarity, term in spans(text):
                own = {attribute: term, "from": str(start), "to": str(end), "polarity": polarity}
                SubElement(sentence, tag, own)
        return tostring(root, "unicode")

    return write


def three_lines(texts):
    rows = [
        (t.text[:s] + "$T$" + t.text[e:], term, p.title())
        for t in texts
        for s, e, p, term in spans(t)
    ]
    return "\n".join(line for row in rows for line in row)


def columns(text, tag, outside):
    tags = {
        i: tag(n, len(own), p)
        for s, e, p in text.mentions
        for own in [indices(text, s, e)]
        for n, i in enumerate(own)
    }
    return "".join(f"{word} {tags.get(i, outside)}\n" for i, word in enumerate(text.text.split()))


def conll(tag):
    return lambda texts: "\n".join(columns(text, tag, "O") for text in texts)


def atepc(texts):
    """A copy of the text for each aspect, with only that one's polarity."""
    copies = [
        LabelledText(
            t.text, tuple(m if m == own else m._replace(polarity=-100) for m in t.mentions)
        )
        for t in texts
        for own in t.mentions
    ]
    return "\n".join(columns(t, lambda n, _, p: f"{'BI'[n > 0]}-ASP {p}", "O -100") for t in copies)


def setfit(texts):
    content = io.StringIO()
    writer = csv.writer(content)
    writer.writerow(["text", "span", "label", "ordinal"])
    for t in texts:
        for start, _, polarity, term in reversed(spans(t)):
            writer.writerow(
                [t.text, term, polarity, sum(t.text.startswith(term, i) for i in range(start))]
            )
    return content.getvalue()


def aste(texts):
    return "\n".join(
        f"{t.text}####{[(indices(t, s, e), [0], p[:3].upper()) for s, e, p in t.mentions]}"
        for t in texts
    )


def label_studio(texts):
    tasks = []
    for text in texts:
        values = [
            {"start": s, "end": e, "text": term, "labels": [p]} for s, e, p, term in spans(text)
        ]
        done = {"result": [{"to_name": "text", "type": "labels", "value": v} for v in values]}
        skipped = {"result": [], "was_cancelled": True}
        tasks.append({"data": {"id": "7", "review": text.text}, "annotations": [skipped, done]})
    return json.dumps(tasks, indent=1)


WRITERS = {
    "own.jsonl": lines(
        lambda own: {"aspects": [{"start": s, "end": e, "polarity": p} for s, e, p, _ in own]}
    ),
    "prodigy.jsonl": lines(
        lambda own: {"spans": [{"start": s, "end": e, "label": p.upper()} for s, e, p, _ in own]}
    ),
    "doccano.jsonl": lines(lambda own: {"label": [span[:3] for span in own]}),
    "2014.xml": semeval("aspectTerm", "term"),
    "2016.xml": semeval("Opinion", "target"),
    "pyabsa.seg": three_lines,
    "pyabsa.atepc": atepc,
    "bio.conll": conll(lambda n, _, p: f"{'BI'[n > 0]}-{p[:3].upper()}"),
    "bioes.txt": conll(
        lambda n, size, p: f"{'S' if size == 1 else 'E' if n == size - 1 else 'BI'[n > 0]}-{p}"
    ),
    "setfit.csv": setfit,
    "aste.txt": aste,
    "studio.json": label_studio,
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(name, content, labels=None):
        path = tmp_path_factory.getbasetemp() / name
        path.write_text(content, encoding="utf-8")
        return read_labels(path, Polarities(labels), encoding="utf-8")

    return read


@pytest.mark.parametrize("name", WRITERS)
@given(texts=annotated())
def test_spans_come_back(read, name, texts):
    labels = read(name, WRITERS[name](texts))
    assert labels.problems == []
    assert [(t.text, t.mentions) for t in labels.texts] == [(t.text, t.mentions) for t in texts]


def test_every_fault_is_reported_with_its_line(read):
    rows = [
        [{"start": 0, "end": 3, "text": "tea"}],
        [{"start": 4, "end": 7, "polarity": "postive"}],
        [{"start": 0, "end": 7}, {"start": 4, "end": 7}],
        [{"start": 0, "end": 3, "text": "soup"}],
        [{"start": 4, "end": 7, "polarity": "2"}],
        [{"start": 4, "end": 7, "polarity": "POS"}],
    ]
    content = [json.dumps({"text": f"Hot tea {i}", "aspects": row}) for i, row in enumerate(rows)]
    labels = read("a.jsonl", "\n".join([*content, "{", "[]"]))
    expected = [
        *[
            "expected 'tea' at 0, found 'Hot'",
            "did you mean 'positive'?",
            "'tea' overlaps 'Hot tea'",
        ],
        *[
            "'soup' is not in its text",
            "--labels 2=negative",
            "not valid JSON",
            "expected an object",
        ],
    ]
    assert [line for line, _ in labels.problems] == [1, 2, 3, 4, 5, 7, 8]
    assert all(
        part in problem.message for part, problem in zip(expected, labels.problems, strict=True)
    )
    assert list(map(gold_pairs, labels.texts)) == [[("tea", "positive")]]


@pytest.mark.parametrize(
    ("name", "content", "line", "message"),
    [
        (
            "a.xml",
            '<s>\n<sentence><text>tea</text>\n<term term="te" from="1" to="3"/></sentence></s>',
            3,
            "expected 'te'",
        ),
        (
            "a.seg",
            "$T$ is hot\ntea\n$T$ is cold\nsoup\n1\n$T$ ok\nx\n-1",
            1,
            "then a term and a polarity",
        ),
        ("a.conll", "Hot O\ntea B-POS\npot I-NEG\n", 3, "have the polarities"),
        ("a.conll", "Hot O\ntea B-POS\npot\n", 3, "expected a tag"),
        ("a.csv", "text,span,label,ordinal\ntea,tea,positive,1\n", 2, "ordinal from 0 to 0"),
        ("a.txt", "a b####[([0], [1], 'POS')]\nc d####[([5], [1], 'POS')]", 2, "indices"),
        ("a.json", '[\n{"text": "a", "spans": []},\n{"text": "b"}]', 3, "'aspects' is missing"),
    ],
)
def test_lines_in_other_formats(read, name, content, line, message):
    (problem,) = read(name, content).problems
    assert problem.line == line
    assert message in problem.message


def test_copies_merge_whatever_their_order_and_spacing(read):
    rows = [
        "Hot $T$ , bad soup\ntea\n1\n",
        "Hot tea, bad $T$\nsoup\n-1\n",
        "Hot $T$, bad soup\ntea\n0\n",
    ]
    (forward,), (backward,) = (read("a.seg", "".join(own)).texts for own in (rows, rows[::-1]))
    assert forward == backward
    assert gold_pairs(forward) == [("tea", "conflict"), ("soup", "negative")]


def test_a_repeated_mark(read):
    (text,) = read("a.seg", "$T$ and more $T$\ntea\nPositive").texts
    assert (text.text, len(text.mentions)) == ("tea and more tea", 2)


def test_neighbours_in_the_t_scheme(read):
    (text,) = read("a.conll", "vino\tT-POS\tA\ntinto\tT-POS\tA\npan\tT-POS\tB\n").texts
    assert gold_pairs(text) == [("vino tinto", "positive"), ("pan", "positive")]


def test_own_labels_and_spellings(read):
    rows = "$T$ a\ntea\nYum\n$T$ b\ntea\n0\n"
    assert [t.mentions[0].polarity for t in read("a.seg", rows, "yum,0=yuck").texts] == [
        "yum",
        "yuck",
    ]


def test_only_what_a_person_submitted_counts(read):
    guess = {"result": [{"value": {"start": 0, "end": 3, "labels": ["positive"]}}]}
    region = {"id": "r", "value": {"start": 0, "end": 3, "labels": ["Aspect"]}}
    choice = {"id": "r", "value": {"start": 0, "end": 3, "choices": ["Negative"]}}
    tasks = [
        {"data": {"text": "tea a"}, "predictions": [guess]},
        {"data": {"text": "tea b"}, "annotations": [{"result": [region, choice]}]},
        {"data": {"text": "tea c"}, "annotations": [{"result": []}]},
        {"text": "tea d", "spans": [], "answer": "ignore"},
    ]
    labels = read("a.json", json.dumps(tasks))
    assert (list(map(gold_pairs, labels.texts)), labels.n_unlabelled) == (
        [[("tea", "negative")], []],
        2,
    )
