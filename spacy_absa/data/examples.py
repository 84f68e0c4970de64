"""From labelled texts to reference Docs, and from those to training examples."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.training.corpus import FILE_TYPE, walk_corpus
from spacy.util import registry

from spacy_absa import annotations
from spacy_absa.errors import AbsaError
from spacy_absa.mentions import LabelledText


def reference_docs(nlp: Language, texts: Iterable[LabelledText]) -> Iterator[Doc]:
    """Each text as `nlp` annotates it, with its gold aspects."""
    for doc, labelled in nlp.pipe(((text.text, text) for text in texts), as_tuples=True):
        annotations.set_gold(doc, labelled)
        yield doc


def examples_for(nlp: Language, texts: Iterable[LabelledText]) -> Iterator[Example]:
    """Examples for `nlp.update` or `nlp.evaluate`."""
    for labelled in texts:
        reference = nlp.make_doc(labelled.text)
        annotations.set_gold(reference, labelled)
        yield _example(nlp.make_doc(labelled.text), reference)


def describe_gold(docs: Iterable[Doc]) -> str:
    """Counts of texts and gold spans, and of the spans that a tagger cannot get exactly right."""
    counts: Counter[str] = Counter()
    for doc in docs:
        mentions, _ = annotations.get_gold(doc)
        overlapping = {
            m
            for a, b in combinations(mentions, 2)
            if a.start < b.end and b.start < a.end
            for m in (a, b)
        }
        cutting = [m for m in mentions if doc.char_span(*m.offsets) is None]
        counts.update(texts=1, spans=len(mentions), overlap=len(overlapping), cut=len(cutting))
        counts.update(categories=annotations.count_spans(doc, annotations.CATEGORIES))
    template = "{texts} texts, {spans} spans ({overlap} overlap another, {cut} cut a token)"
    return (template + ", {categories} categories" * bool(counts["categories"])).format_map(counts)


@registry.readers("spacy_absa.TaggedCorpus.v1")
def tagged_corpus(
    path: Path | None, *, sentences: bool = True, only_with_polarity: bool = False
) -> Callable[[Language], Iterable[Example]]:
    """Reads a DocBin or a folder of them, and gives the model their DEP and POS tags as input.

    The corpus is then parsed once, when it is built, and not at every training step.

    sentences: pass on the stored tree and sentence boundaries too.
    only_with_polarity: skip the texts that have nothing to teach `absa_polarity`.
    """
    if path is None:
        raise AbsaError("The corpus has no path. Set it, as in --paths.train corpus/train.spacy.")

    @lru_cache(maxsize=1)  # spaCy reads it for each pipe, and again to train
    def read(nlp: Language) -> list[Example]:
        return [
            _example(_parsed_copy(reference, sentences), reference)
            for file in walk_corpus(path, FILE_TYPE)
            for reference in DocBin().from_disk(file).get_docs(nlp.vocab)
            if not only_with_polarity or annotations.get_gold_with_polarity(reference)
        ]

    return read


def _parsed_copy(doc: Doc, with_sentences: bool) -> Doc:
    spaces = [bool(token.whitespace_) for token in doc]
    copy = Doc(doc.vocab, words=[token.text for token in doc], spaces=spaces)
    if with_sentences:
        attributes = ["POS", "DEP", "HEAD"] if doc.has_annotation("DEP") else ["POS", "SENT_START"]
        return copy.from_array(attributes, doc.to_array(attributes))  # type: ignore[arg-type]
    for own in copy:
        own.is_sent_start = None
    for token, own in zip(doc, copy, strict=True):
        own.dep, own.pos = token.dep, token.pos  # after this, boundaries are locked
    return copy


def _example(predicted: Doc, reference: Doc) -> Example:
    annotations.set_found_aspects(predicted, [])  # so that `absa_polarity` can be scored alone
    return Example(predicted, reference)
