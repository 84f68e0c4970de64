"""SemEval's XML: aspect terms (2014, and MAMS), opinion targets (2015 and 2016), categories."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from spacy_absa.errors import AbsaError
from spacy_absa.mentions import CategoryMention, LabelledText, Mention, merge_mentions


def read_semeval(path: Path) -> Iterator[LabelledText]:
    """One text a sentence. NULL targets drop out, and out-of-scope sentences are incomplete."""
    for number, sentence in enumerate(ElementTree.parse(path).iter("sentence"), start=1):
        text = sentence.findtext("text", default="")
        mentions = []
        for element in [*sentence.iter("aspectTerm"), *sentence.iter("Opinion")]:
            term = element.get("term", element.get("target", "NULL"))
            if term == "NULL":
                continue
            start, end = int(element.attrib["from"]), int(element.attrib["to"])
            if text[start:end].split() != term.split():
                raise AbsaError(
                    f"{path}, sentence {number}: expected {term!r} at {start} to {end}, "
                    f"found {text[start:end]!r}."
                )
            mentions.append(Mention(start, end, element.get("polarity")))
        in_scope = sentence.get("OutOfScope") != "TRUE"
        yield LabelledText(text, merge_mentions(mentions), complete=in_scope)


def read_semeval_categories(path: Path) -> Iterator[LabelledText]:
    """The same sentences with only their categories: one for each opinion, repeats included."""
    for sentence in ElementTree.parse(path).iter("sentence"):
        text = sentence.findtext("text", default="")
        categories = tuple(
            CategoryMention(
                0, len(text.rstrip()), element.attrib["category"], element.get("polarity")
            )
            for element in [*sentence.iter("aspectCategory"), *sentence.iter("Opinion")]
        )
        in_scope = sentence.get("OutOfScope") != "TRUE"
        yield LabelledText(text, (), complete=False, categories=categories if in_scope else None)
