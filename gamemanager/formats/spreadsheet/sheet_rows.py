"""Turns the cells below a sheet's header into rows of our columns, as its layout says."""

from collections.abc import Callable, Iterator
from itertools import compress, count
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
        is_long = len("".join(row)) > limits.CELL_CHARACTERS  # which is quicker to find
        if is_long and max(map(len, row)) > limits.CELL_CHARACTERS:
            raise Problem(f"Row {number} has a cell of over {limits.CELL_CHARACTERS:,} letters.")


class SheetReader:
    """Reads one sheet. What it passes over is left in `remarks` and `faults`."""

    def __init__(
        self, file: str, grid: Grid, layout: SheetLayout, step: Callable[[], None]
    ) -> None:
        self._file, self._grid, self._layout, self._step = file, grid, layout, step
        self._place = f"sheet “{shortened(grid.title)}”, " if grid.title else ""
        self._by_place = {column.place: column for column in layout.columns}
        self.remarks: list[str] = []
        self.faults: list[RowFault] = []
        self.filled: set[int] = set()  # the places of the columns that hold anything
        self.count = 0

    def rows(self) -> Iterator[SheetRow]:
        """Yields each row that stands for a record, a page or a result."""
        for where, row in self._filled_rows():
            yield SheetRow(where, {self._column(n): cell for n, cell in enumerate(row) if cell})

    def _column(self, place: int) -> SheetColumn:
        """Returns the column there. The layout lacks one that has no header and begins late."""
        return self._by_place.get(place) or SheetColumn(place, f"Column {place + 1}", GM_NOTES)

    def _filled_rows(self) -> Iterator[tuple[str, list[str]]]:
        """Yields where each of `rows` is, and its cells. Those that are left out are emptied."""
        layout = self._layout
        header = dict(header_row.top_rows(self._grid.rows)).get(layout.header_row, [])
        names, kinds, left_out = (
            [column.place for column in layout.going_to(target)]
            for target in (NAME, KIND, LEFT_OUT)
        )
        for number, row in header_row.filled_rows(self._grid.rows, layout.header_row):
            self._step()
            if row == header:
                continue
            called = _cell(row, names[0]) if names else ""
            if not (kinds and _cell(row, kinds[0])) and (what := self._not_a_record(called, row)):
                self.remarks.append(f"Row {number} is taken as {what}, and left out.")
                continue
            where = f"{self._place}row {number}"
            if self._grid.is_delimited and header and any(row[len(header) :]):
                cause = (
                    f"Row {number} has more cells than the header. Put quotation marks round any "
                    "cell that has the separator in it."
                )
                self.faults.append(RowFault(self._file, where, called, cause))
                continue
            for place in left_out:
                if place < len(row):
                    row[place] = ""
            if any(row):
                self.filled.update(compress(count(), row))
                self.count += 1
                yield where, row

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
        by_place = [headers.get(place, "") for place in range(max(headers, default=-1) + 1)]
        unheaded = [place for place, header in enumerate(by_place) if not header]
        is_wide_and_foreign = layout.is_foreign and len(layout.columns) > 3
        lines = []
        for where, row in self._filled_rows():
            other_places = [*unheaded, *range(len(by_place), len(row))]
            own_cells = row
            if kinds and takes_any_word and not kind_called(_cell(row, kinds.place)):
                other_places = sorted({*other_places, kinds.place})
                own_cells = ["" if n == kinds.place else cell for n, cell in enumerate(row)]
            own = dict(compress(zip(by_place, own_cells, strict=False), own_cells))
            own.pop("", None)
            notes, secrets, labels = list[str](), list[str](), list[str]()
            for place in other_places:
                if not (cell := _cell(row, place)):
                    continue
                column = self._column(place)
                if column.target == SECRET:
                    secrets.append(f"{column.label}: {cell}")
                elif column.target == NOTES:
                    notes.append(f"{column.label}: {cell}")
                    labels.append(f"{column.label}: ")
                else:
                    notes.append(gm_only_text.marked(f"{column.label}: {cell}"))
            is_bare = is_wide_and_foreign and len(row) - row.count("") == 1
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


def _cell(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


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
