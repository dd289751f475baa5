"""Surveys a workbook in Excel's old format."""

import io
from collections.abc import Callable
from typing import Any

import xlrd

from gamemanager.core.errors import at
from gamemanager.core.text import shortened
from gamemanager.formats.workbooks import survey
from gamemanager.formats.workbooks.survey import SheetSurvey, WorkbookSurvey

_STREAM = 2  # the type of an entry that is a file
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")


class Locked(Exception):
    """The workbook needs a password."""


def read(data: bytes, step: Callable[[], None]) -> WorkbookSurvey:
    _check_chains(data)
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error) or _LOCKED_XLSX in data:
            raise Locked from error
        raise
    found = WorkbookSurvey()
    formats = {key for key, f in book.format_map.items() if survey.is_percent(f.format_str or "")}
    percents = {number for number, xf in enumerate(book.xf_list) if xf.format_key in formats}
    for number, title in enumerate(book.sheet_names()):
        with at(f"sheet “{shortened(title)}”"):
            _survey(book.sheet_by_index(number), found.begin(title), percents, step)
        book.unload_sheet(number)
    return found


def _check_chains(data: bytes) -> None:
    """Refuses a file whose small sectors lead round in a circle, which xlrd would never leave."""
    container = xlrd.compdoc.CompDoc(data, logfile=io.StringIO())
    seen: set[int] = set()
    for entry in container.dirlist:
        is_small = entry.etype == _STREAM and entry.tot_size < container.min_size_std_stream
        sector = entry.first_SID if is_small and entry.name.lower() in ("workbook", "book") else -1
        while sector >= 0:
            if sector in seen:
                raise ValueError(f"Sector {sector} is used twice")
            seen.add(sector)
            sector = container.SSAT[sector]


def _survey(cells: Any, sheet: SheetSurvey, percents: set[int], step: Callable[[], None]) -> None:
    for row in range(cells.nrows):
        step()
        for column, (kind, value) in enumerate(
            zip(cells.row_types(row), cells.row_values(row), strict=True)
        ):
            if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                sheet.fill(row, column)
            if kind == xlrd.XL_CELL_TEXT:
                sheet.add_letters(len(value))
            elif kind == xlrd.XL_CELL_NUMBER and cells.cell_xf_index(row, column) in percents:
                sheet.percents.setdefault(column, set()).add(row)
    for top, below, left, _ in cells.merged_cells:
        sheet.merge((top, left), below - 1)
    for place, note in cells.cell_note_map.items():
        sheet.comment(place, note.text)
