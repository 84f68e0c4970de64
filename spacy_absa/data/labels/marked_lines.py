"""Labels in lines of text: PyABSA's three lines with `$T$`, and ASTE's triplets."""

from collections.abc import Iterator
from itertools import pairwise

from spacy_absa.data.labels.drafts import Draft, unreadable
from spacy_absa.data.tokenized import from_tokens, parse_triplets

MARK = "$T$"
TRIPLETS_AFTER = "####"


def pyabsa_drafts(content: str) -> Iterator[Draft]:
    """A sentence, its term and a polarity. Every `$T$` in the sentence is a mention of the term."""
    lines = _numbered(content)
    firsts = sorted({0, *(i for i, (_, line) in enumerate(lines) if MARK in line), len(lines)})
    for first, last in pairwise(firsts):
        (number, sentence), *rest = lines[first:last]
        if MARK not in sentence or len(rest) < 2:
            yield unreadable(number, f"expected a sentence with {MARK}, then a term and a polarity")
            continue
        (_, term), (polarity_line, polarity), *surplus = rest
        draft, start = Draft(number, sentence.replace(MARK, term)), 0
        for before in sentence.split(MARK)[:-1]:
            start += len(before)
            draft.add(polarity_line, start, start + len(term), polarity)
            start += len(term)
        yield draft
        for number, line in surplus[::3]:
            yield unreadable(number, f"expected a sentence with {MARK}", line)


def aste_drafts(content: str) -> Iterator[Draft]:
    for number, line in _numbered(content):
        sentence, cell, *_ = [*line.split(TRIPLETS_AFTER), ""]
        try:
            labelled = from_tokens(sentence.split(), parse_triplets(cell), has_implicit=False)
        except IndexError:
            yield unreadable(number, "expected the indices of the sentence's tokens")
        except (SyntaxError, TypeError, ValueError):
            yield unreadable(number, f"expected tokens{TRIPLETS_AFTER}[([1], [3], 'POS')]")
        else:
            links = labelled.further.links
            draft = Draft(number, labelled.text, further=labelled.further)
            for link in links:
                if not link.is_implicit:
                    draft.add(number, link.start, link.end, link.polarity)
            yield draft


def _numbered(content: str) -> list[tuple[int, str]]:
    return [(n, line.strip()) for n, line in enumerate(content.split("\n"), 1) if line.strip()]
