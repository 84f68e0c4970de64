"""A user's file as reviews: each row's text, with its id, date, rating and group."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy_absa.data.columns import choose_text_column, named_column, usual_columns
from spacy_absa.data.table import Row, Table
from spacy_absa.data.tables import TableOptions, open_table, reading
from spacy_absa.data.values import find_day_first, parse_date, parse_rating
from spacy_absa.errors import AbsaError
from spacy_absa.records import FIELDS, Record

_TOTALS = re.compile(r"(?:grand |sub)?(?:totals?|sum|average|mean):?", re.IGNORECASE)


@dataclass(frozen=True)
class ReviewOptions(TableOptions):
    # From a role in `FIELDS` to its column's name, or to "" for none.
    columns: Mapping[str, str | None] = field(default_factory=dict)
    day_first: bool | None = None


class ReviewFile:
    """Records that have no aspects yet. The file is read through once, so its faults show early."""

    def __init__(self, table: Table, options: ReviewOptions) -> None:
        self._table = table
        self.day_first = bool(options.day_first)
        # What the user should know about the columns.
        self.notes: list[str] = []
        self.columns: dict[str, int] = {}
        sample = table.sample()
        if options.text_column is not None:
            self.columns["text"] = named_column(table.names, options.text_column)
        elif table.names:
            self.columns["text"] = choose_text_column(table.names, sample)
        for role in FIELDS:
            if name := options.columns.get(role):
                self.columns[role] = named_column(table.names, name)
            elif name is None:
                self._find_column(role, sample)
        if "date" in self.columns and options.day_first is None:
            self._find_date_order(is_required=bool(options.columns.get("date")))
        self.n_rows = self._check_rows()

    @property
    def column_names(self) -> dict[str, str]:
        return {role: self._table.names[i].strip() for role, i in self.columns.items()}

    def __iter__(self) -> Iterator[Record]:
        return map(self._record, self._table.read(), range(1, self.n_rows + 1))

    def _record(self, row: Row, number: int) -> Record:
        cells = {role: row.cell(i) for role, i in self.columns.items()}
        text = cells.pop("text", "") if row.text is None else row.text
        if not text and any(_TOTALS.fullmatch(cell or "") for cell in row.cells[:2]):
            row = row._replace(error=f"line {row.line} sums up the others")
        record: Any = {"row": number}
        for role in FIELDS:
            if role in cells:  # in a malformed row, any cell may be another column's
                record[role] = None if row.error else self._value(role, cells[role] or "")
        record |= {"text": text or "", "aspects": []}
        if row.error or text is None:
            nested = f"line {row.line} has a list or an object where the text should be"
            record["error"] = row.error or nested
        return record

    def _value(self, role: str, cell: str) -> str | float | None:
        if role == "date":
            day = parse_date(cell, self.day_first)
            return day.isoformat() if day else None
        return parse_rating(cell) if role == "rating" else cell.strip() or None

    def _find_column(self, role: str, sample: list[list[str]]) -> None:
        for named in usual_columns(role, self._table.names):
            free = [i for i in named if i not in self.columns.values()]
            found = [i for i in free if self._fits(role, sample[i])]
            if len(found) == 1:
                self.columns[role] = found[0]
            elif found:
                rivals = " or ".join(repr(self._table.names[i]) for i in found)
                self.notes.append(f"The {role} could be in {rivals}. Choose with --{role}-column.")
            if found:
                return

    def _fits(self, role: str, cells: list[str]) -> bool:
        values = [self._value(role, cell) for cell in cells if cell.strip()]
        # A "score" with many decimals is some model's, and no customer's.
        n_precise = sum(isinstance(value, float) and value != round(value, 1) for value in values)
        return 2 * (values.count(None) + n_precise) <= len(values)

    def _find_date_order(self, is_required: bool) -> None:
        cells = (row.cell(self.columns["date"]) or "" for row in self._table.read())
        self.day_first, ambiguous = find_day_first(cells)
        if ambiguous:
            problem = f"in the column {self.column_names['date']!r}, {ambiguous} could be either "
            problem += "way round. Give --day-first or --month-first."
            if is_required:
                raise AbsaError(problem)
            self.notes.append(f"Dates are left out: {problem}")
            del self.columns["date"]

    def _check_rows(self) -> int:
        counts: Counter[str] = Counter()
        examples: dict[str, str] = {}
        for row in self._table.read():
            record: Any = self._record(row, 0)
            problems = {"error": record["error"]} if "error" in record else {}
            for role in self.columns.keys() & {"date", "rating"} if not problems else ():
                if record[role] is None and (cell := row.cell(self.columns[role]) or "").strip():
                    problems[role] = f"{cell[:40]!r} on line {row.line}"
            counts.update(["rows", *problems])
            examples = problems | examples
        if counts["error"] == counts["rows"] > 0:
            raise AbsaError(f"no row can be read: {examples['error']}.")
        for role in sorted(examples.keys() - {"error"}):
            note = f"Unreadable {role}s, left blank: {counts[role]:,}, such as {examples[role]}."
            self.notes.append(note)
        return counts["rows"]


def open_reviews(path: Path, name: str | None = None, **options: Any) -> ReviewFile:
    """`options` are those of `ReviewOptions`. `name` stands for the path in messages."""
    settings = ReviewOptions(**options)
    with reading(path, name):
        return ReviewFile(open_table(path, settings), settings)
