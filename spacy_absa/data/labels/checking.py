"""From drafts to labelled texts: one for each text, whatever the order of the rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from spacy_absa.data.labels.drafts import Draft, Problem
from spacy_absa.data.labels.polarities import Polarities
from spacy_absa.mentions import FurtherLabels, LabelledText

# A labelled text of more characters is refused, as spaCy would refuse it.
_LONGEST_TEXT = 1_000_000


@dataclass
class Labels:
    texts: list[LabelledText] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    n_bad: int = 0  # texts that are left out for their problems
    n_unlabelled: int = 0  # texts that were skipped, rejected or out of scope
    n_repeats: int = 0  # rows that joined an earlier one with the same text


def check(drafts: Iterable[Draft], polarities: Polarities, *, allow_overlaps: bool) -> Labels:
    labels, copies = Labels(), defaultdict(list)
    for draft in drafts:
        if draft.complete or draft.mentions or draft.categories is not None:
            copies["".join(draft.text.split()) or draft.line].append(draft)
        else:
            labels.n_unlabelled += 1
    mentions = (m for same in copies.values() for draft in same for _, m in draft.mentions)
    polarities.notice({mention.polarity for mention in mentions})
    for same in copies.values():
        draft = _merged([_with_meanings(own, polarities) for own in same])
        draft.problems += [] if allow_overlaps else _overlaps(draft)
        if len(draft.text) > _LONGEST_TEXT:
            draft.problems.append(Problem(draft.line, f"the limit is {_LONGEST_TEXT:,} characters"))
        labels.problems += draft.problems
        labels.n_repeats += len(same) - 1
        if draft.problems:
            labels.n_bad += 1
        elif draft.text.strip():
            labels.texts.append(draft.labelled())
        else:
            labels.n_unlabelled += 1
    labels.problems = sorted(set(labels.problems))
    return labels


def _with_meanings(draft: Draft, polarities: Polarities) -> Draft:
    def meant(line: int, item: Any) -> Any:
        try:
            return item._replace(polarity=polarities.meaning(item.polarity))
        except ValueError as error:
            draft.problems.append(Problem(line, str(error)))
            return item

    draft.mentions = [(line, meant(line, mention)) for line, mention in draft.mentions]
    # Implicit aspects keep the usual three labels, whatever the model's own.
    links = (own if own.is_implicit else meant(draft.line, own) for own in draft.further.links)
    draft.further = replace(draft.further, links=tuple(links))
    return draft


def _merged(same: list[Draft]) -> Draft:
    """Copies of a text, which may differ in their spaces."""
    if len(same) == 1:
        return same[0]
    merged = Draft(same[0].line, min((own.text for own in same), key=lambda t: (len(t), t)))
    places = [i for i, character in enumerate(merged.text) if not character.isspace()]
    links, implicit, categories = set(), [], []
    for own in same:

        def moved(span: Any, text: str = own.text) -> Any:
            if span is None or text == merged.text:
                return span
            first, last = (len("".join(text[:offset].split())) for offset in span[:2])
            return span._replace(start=places[first], end=places[last - 1] + 1)

        merged.problems += own.problems
        merged.mentions += [(line, moved(mention)) for line, mention in own.mentions]
        links |= {moved(link)._replace(opinion=moved(link.opinion)) for link in own.further.links}
        implicit.append(own.further.implicit and tuple(map(moved, own.further.implicit)))
        categories.append(own.categories and tuple(map(moved, own.categories)))
    merged.complete = any(own.complete for own in same)
    merged.categories = _union(categories)
    merged.further = FurtherLabels(tuple(sorted(links, key=repr)), _union(implicit))
    return merged


def _union(parts: list[tuple | None]) -> tuple | None:
    labelled = [part for part in parts if part is not None]
    return tuple(sorted(set().union(*labelled), key=repr)) if labelled else None


def _overlaps(draft: Draft) -> Iterator[Problem]:
    lines = {mention.offsets: line for line, mention in draft.mentions}
    for left, right in pairwise(sorted(lines)):
        if right[0] < left[1]:
            first, second = (draft.text[slice(*offsets)] for offsets in (left, right))
            where = "" if lines[left] == lines[right] else f" on line {lines[left]}"
            yield Problem(lines[right], f"{second!r} overlaps {first!r}{where}")
