"""Writes XLSX. Import this on first use, since openpyxl is slow to load."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS, SPREADSHEET_KINDS
from gamemanager.core.spreadsheet_cells import CellValue

LAST_ROW, LONGEST_CELL = 1_048_576, 32_767  # Excel's own
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write(sheets: Mapping[str, Sequence[Sequence[CellValue]]]) -> bytes:
    for header, *rows in sheets.values():
        for row in rows:
            for name, value in zip(header, row, strict=True):
                if isinstance(value, str) and len(_escaped(value)) > LONGEST_CELL:
                    raise Problem(
                        f"{name} of “{str(row[0])[:40]}” is over the {LONGEST_CELL:,} characters "
                        "that a cell holds. Export it as CSV or JSON."
                    )
    book = openpyxl.Workbook(write_only=True)
    for title, table in sheets.items():
        _fill(book.create_sheet(title), table)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _escaped(text: str) -> str:
    return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _fill(sheet: Any, rows: Sequence[Sequence[CellValue]]) -> None:
    sheet.freeze_panes = "B2"
    for number, cells in enumerate(zip(*rows[:200], strict=True), 1):
        widest = max(len(str(cell)) for cell in cells)
        sheet.column_dimensions[get_column_letter(number)].width = min(60, max(12, widest + 3))
    if rows[0][1] == "Kind":
        kinds = DataValidation(
            "list",
            formula1=f'"{",".join(KINDS[k].title for k in SPREADSHEET_KINDS)}"',
            allow_blank=True,
        )
        kinds.add(f"B2:B{LAST_ROW}")
        sheet.data_validations.append(kinds)
    bold, wrapped = Font(bold=True), Alignment(wrap_text=True, vertical="top")

    def cell(value: CellValue, header: bool) -> Any:
        if isinstance(value, int) or not value:
            return None if value == "" else value
        made = WriteOnlyCell(sheet, _escaped(value))
        made.data_type = "s"  # whatever it starts with
        if value[0] in "=+-@":
            made.quotePrefix = True  # so that it stays text when it is edited, too
        if header:
            made.font = bold
        elif "\n" in value:
            made.alignment = wrapped
        return made

    for number, row in enumerate(rows):
        sheet.append([cell(value, not number) for value in row])
