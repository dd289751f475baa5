"""Turns the cells below a sheet's header into rows of our columns, as its layout says."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem
from gamemanager.core.records import gm_only_text
from gamemanager.core.records.kinds import SPREADSHEET_KINDS
from gamemanager.core.text import shortened
from gamemanager.formats import limits
from gamemanager.formats.spreadsheet.columns import KIND, NAME, NOTES, SECRET, ColumnSet
from gamemanager.formats.spreadsheet.grid import Grid
from gamemanager.formats.spreadsheet.guessing import header_row, vocabulary
from gamemanager.formats.spreadsheet.import_rows import ImportRow, RowFault
from gamemanager.formats.spreadsheet.row_kinds import kind_called
from gamemanager.formats.spreadsheet.sheet_layout import (
    GM_NOTES,
    LEFT_OUT,
    SheetColumn,
    SheetLayout,
)

TOTALS = ("total", "totals", "grandtotal", "sum")


class SheetRow(NamedTuple):
    where: str
    cells: dict[SheetColumn, str]  # none is empty


def check_size(grid: Grid) -> None:
    for number, row in enumerate(grid.rows, 1):
        if any(row[limits.COLUMNS :]):
            raise Problem(f"Row {number} has over {limits.COLUMNS} columns.")
        if row and max(map(len, row)) > limits.CELL_CHARACTERS:
            raise Problem(f"Row {number} has a cell of over {limits.CELL_CHARACTERS:,} letters.")


class SheetReader:
    """Reads one sheet. What it passes over is left in `remarks` and `faults`."""

    def __init__(
        self, file: str, grid: Grid, layout: SheetLayout, step: Callable[[], None]
    ) -> None:
        self._file, self._grid, self._layout, self._step = file, grid, layout, step
        self._place = f"sheet “{shortened(grid.title)}”, " if grid.title else ""
        self.remarks: list[str] = []
        self.faults: list[RowFault] = []
        self.filled: set[int] = set()  # the places of the columns that hold anything
        self.count = 0

    def rows(self) -> Iterator[SheetRow]:
        """Yields each row that stands for a record, a page or a result."""
        layout = self._layout
        header = dict(header_row.top_rows(self._grid.rows)).get(layout.header_row, [])
        by_place = {column.place: column for column in layout.columns}
        name = next(iter(layout.going_to(NAME)), None)
        left_out = layout.going_to(LEFT_OUT)
        kind = next(iter(layout.going_to(KIND)), None)
        for number, row in header_row.filled_rows(self._grid.rows, layout.header_row):
            self._step()
            if row == header:
                continue
            cells = {by_place.get(n) or _extra(n): cell for n, cell in enumerate(row) if cell}
            called = cells.get(name, "") if name else ""
            if kind not in cells and (what := self._not_a_record(called, row)):
                self.remarks.append(f"Row {number} is taken as {what}, and left out.")
                continue
            for column in left_out:
                cells.pop(column, None)
            where = f"{self._place}row {number}"
            if self._grid.is_delimited and header and any(row[len(header) :]):
                cause = (
                    f"Row {number} has more cells than the header. Put quotation marks round any "
                    "cell that has the separator in it."
                )
                self.faults.append(RowFault(self._file, where, called, cause))
            elif cells:
                self.filled.update(column.place for column in cells)
                self.count += 1
                yield SheetRow(where, cells)

    def _not_a_record(self, name: str, row: list[str]) -> str:
        first = name or next(filter(None, row))
        if first[0] in "TtGgSs" and len(first) < 20 and spreadsheet_cells.key(first) in TOTALS:
            return "a row of totals" if self._layout.going_to(NAME) else ""
        is_alone = len(self._layout.columns) > 2 and len({*row} - {""}) == 1
        if not (is_alone and self._layout.is_foreign and self._layout.going_to(NAME)):
            return ""
        last = first.split()[-1]
        is_heading = not any(map(str.isalnum, name)) or (
            last.lower().endswith("s") and vocabulary.kind_in(last)
        )
        return f"a heading, “{shortened(first)}”" if is_heading else ""

    def records(self, columns: ColumnSet) -> list[ImportRow]:
        layout = self._layout
        headers = _cell_headers(layout, columns)
        all_headers = (*headers.values(),)
        kind = layout.kind if layout.kind in SPREADSHEET_KINDS else ""
        firm, likely = (kind, "") if layout.is_firm else ("", kind)
        kinds = next(iter(layout.going_to(KIND)), None)
        takes_any_word = bool(kinds and (not kinds.is_ours or (firm and not layout.reason)))
        lines = []
        for where, cells in self.rows():
            own: dict[str, str] = {}
            notes, secrets, labels = list[str](), list[str](), list[str]()
            for column, cell in cells.items():
                is_other_word = column is kinds and takes_any_word and not kind_called(cell)
                if column.place in headers and not is_other_word:
                    own[headers[column.place]] = cell
                elif column.target == SECRET:
                    secrets.append(f"{column.label}: {cell}")
                elif column.target == NOTES:
                    notes.append(f"{column.label}: {cell}")
                    labels.append(f"{column.label}: ")
                else:
                    notes.append(gm_only_text.marked(f"{column.label}: {cell}"))
            is_bare = layout.is_foreign and len(cells) == 1 and len(layout.columns) > 3
            lines.append(
                ImportRow(
                    where,
                    own,
                    all_headers,
                    self._grid.title,
                    notes=(*notes,),
                    secrets=(*secrets,),
                    labels=(*labels,),
                    remarks=("Its row has nothing but a name.",) if is_bare else (),
                    kind=firm,
                    likely_kind=likely,
                )
            )
        return lines


def _extra(place: int) -> SheetColumn:
    """Returns a column that has no header, and whose first cell comes late in the sheet."""
    return SheetColumn(place, f"Column {place + 1}", GM_NOTES)


def _cell_headers(layout: SheetLayout, columns: ColumnSet) -> dict[int, str]:
    """Returns, by place, the columns that set a part of the record. The others add lines to it."""
    headers = {}
    for column in layout.columns:
        if column.target == GM_NOTES and not columns.called(column.label):
            headers[column.place] = column.label
        elif column.target not in (GM_NOTES, LEFT_OUT, NOTES, SECRET):
            headers[column.place] = column.target
    for target in (NOTES, SECRET):
        whole = [
            c for c in layout.going_to(target) if c.is_ours or vocabulary.synonym(c.label) == target
        ]
        exact = spreadsheet_cells.key(target)
        whole.sort(key=lambda c: (spreadsheet_cells.key(c.label) != exact, not c.is_ours))
        headers |= {column.place: target for column in whole[:1]}
    return headers
