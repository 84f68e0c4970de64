"""SetFit's table: a row of `text`, `span`, `label` and `ordinal` for each aspect."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from spacy_absa.data.columns import normalize
from spacy_absa.data.labels.drafts import Draft, unreadable
from spacy_absa.data.table import Table
from spacy_absa.errors import AbsaError


def setfit_drafts(table: Table) -> Iterator[Draft]:
    names = list(map(normalize, table.names))
    if not {"text", "span", "label"} <= set(names):
        raise AbsaError(f"expected the columns text, span, label and ordinal, found {table.names}.")
    for row in table.read():
        cells = {name: row.cell(i) or "" for i, name in enumerate(names)}
        yield unreadable(row.line, row.error) if row.error else setfit_draft(row.line, cells)


def setfit_draft(line: int, row: Mapping[str, Any]) -> Draft:
    """As in SetFit, the ordinal counts every copy of the span, even one inside another word."""
    draft, span = Draft(line, row["text"]), row["span"] or ""
    if not span.strip() and not row.get("label"):
        return draft
    starts = [match.start() for match in re.finditer(f"(?={re.escape(span)})", draft.text)]
    ordinal = re.sub(r"^None$|[.,]0+$", "", str(row.get("ordinal")).strip())
    if not (starts and span):
        return unreadable(line, f"{span!r} is not in its text", draft.text)
    ordinal = ordinal or "0" * (len(starts) == 1)
    if not (ordinal.isdecimal() and int(ordinal) < len(starts)):
        expected = f"expected an ordinal from 0 to {len(starts) - 1} for {span!r}"
        return unreadable(line, f"{expected}, found {ordinal!r}", draft.text)
    draft.add(line, starts[int(ordinal)], starts[int(ordinal)] + len(span), row["label"])
    return draft
