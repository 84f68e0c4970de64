"""Tables in workbooks."""

from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from spacy_absa.data.columns import names_text
from spacy_absa.data.table import SAMPLE_ROWS, Row, Table, cell_text, find_header, width
from spacy_absa.errors import AbsaError


def open_workbook(path: Path, text_column: str | None, sheet: str | None) -> Table:
    """The one visible sheet that has a text column, or else the one that has any cells."""
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            visible = [
                own.name
                for own in book.sheets_metadata
                if own.typ == SheetTypeEnum.WorkSheet and own.visible == SheetVisibleEnum.Visible
            ]
            if sheet is not None and sheet not in book.sheet_names:
                raise AbsaError(f"no sheet is named {sheet!r}. The sheets are: {visible}.")
            wanted = visible if sheet is None else [sheet]
            tables = {name: _table(book, name, text_column) for name in wanted}
    except CalamineError as error:
        raise AbsaError(f"cannot read it as a workbook ({error}).") from error
    filled = [name for name, table in tables.items() if table.names]
    named = [name for name in filled if any(names_text(n, text_column) for n in tables[name].names)]
    if len(candidates := named or filled) > 1:
        raise AbsaError(f"the reviews could be in any of {candidates}. Name one with --sheet.")
    return tables[candidates[0]] if candidates else Table([], lambda: iter(()))


def _table(book: CalamineWorkbook, name: str, text_column: str | None) -> Table:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    grid = [[cell_text(cell) or "" for cell in cells] for cells in sheet.to_python()]
    if not any(map(width, grid[:SAMPLE_ROWS])):
        return Table([], lambda: iter(()))
    header = find_header(grid[:SAMPLE_ROWS], text_column)
    first_line = (sheet.start or (0, 0))[0] + header + 2
    numbered = enumerate(grid[header + 1 :], start=first_line)
    rows = [Row(line, cells) for line, cells in numbered if width(cells) or len(cells) == 1]
    return Table(grid[header], lambda: iter(rows))
