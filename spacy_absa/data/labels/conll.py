"""Labels in columns, a token a line: CoNLL with any usual scheme of tags, and PyABSA's `.atepc`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from spacy_absa.data.labels.drafts import Draft, Problem
from spacy_absa.data.spacing import join_tokens
from spacy_absa.errors import AbsaError

# O, or B, I, E, S, L, U or T, with or without a label.
_TAG = re.compile(r"O|(?P<place>[BIESLUT])(?:[-_](?P<label>.+))?")
# A tag's label that says only "aspect". Its polarity, if any, is in the next column.
_NO_POLARITY = re.compile(r"(?:asp|aspect|a|t|targ|target|term)?", re.IGNORECASE)
_Line = tuple[int, list[str]]


def conll_drafts(content: str) -> Iterator[Draft]:
    lines = [(number, line.split()) for number, line in enumerate(content.split("\n"), start=1)]
    tags = Counter(i for _, cells in lines for i, c in enumerate(cells) if i and _TAG.fullmatch(c))
    if 2 * max(tags.values(), default=0) < sum(bool(cells) for _, cells in lines):
        raise AbsaError("its format is not known. `spacy-absa convert --help` lists the formats.")
    column = max(tags, key=lambda i: (tags[i], i))
    for has_cells, block in groupby(lines, key=lambda line: bool(line[1])):
        tokens = [line for line in block if has_cells and not _is_remark(line[1], column)]
        if tokens:
            yield _draft(tokens, column)


def _is_remark(cells: list[str], column: int) -> bool:
    has_tag = column < len(cells) and _TAG.fullmatch(cells[column])
    return cells[0] == "-DOCSTART-" or (cells[0] == "#" and not has_tag)


def _draft(tokens: list[_Line], column: int) -> Draft:
    text, offsets = join_tokens([cells[0] for _, cells in tokens])
    draft = Draft(tokens[0][0], text)
    spans: list[list] = []  # line, start, end, polarity
    previous = None  # what the token before says of its span, if that can go on
    for (line, cells), (start, end) in zip(tokens, offsets, strict=True):
        tag = _TAG.fullmatch("".join(cells[column : column + 1]))
        if tag is None:
            problem = f"expected a tag such as O or B-POS in column {column + 1}, found {cells}"
            draft.problems.append(Problem(line, problem))
        if tag is None or not tag["place"]:
            previous = None
            continue
        place, label, following = tag["place"], tag["label"] or "", cells[column + 1 : column + 2]
        polarity = "".join(following) if _NO_POLARITY.fullmatch(label) else label
        # With T, only a change of polarity or category parts two neighbours.
        own = [polarity, *following] if place == "T" else [polarity]
        if previous == own and place in "IELT":
            spans[-1][2] = end
        elif previous and place in "IEL":
            problem = f"a term's tokens have the polarities {previous[0]!r} and {polarity!r}"
            draft.problems.append(Problem(line, problem))
        else:
            spans.append([line, start, end, polarity])
        previous = own if place in "BIT" else None
    for span in spans:
        draft.add(*span)
    return draft
