"""From labelled texts to reference Docs, and from those to training examples."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Corpus, Example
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
        yield Example(nlp.make_doc(labelled.text), reference)


@registry.readers("spacy_absa.TaggedCorpus.v1")
def tagged_corpus(path: Path | None) -> Callable[[Language], Iterator[Example]]:
    """Like `spacy.Corpus.v1`, but the model also gets the stored DEP and POS tags as input.

    The corpus is then parsed once, when it is built, and not at every training step.
    """
    if path is None:
        raise AbsaError("The corpus has no path. Set it, as in --paths.train corpus/train.spacy.")

    def read(nlp: Language) -> Iterator[Example]:
        for reference in Corpus(path).read_docbin(nlp.vocab, [Path(path)]):
            spaces = [bool(token.whitespace_) for token in reference]
            tagged = Doc(nlp.vocab, words=[token.text for token in reference], spaces=spaces)
            for token, tagged_token in zip(reference, tagged, strict=True):
                tagged_token.dep, tagged_token.pos = token.dep, token.pos
            yield Example(tagged, reference)

    return read
