"""Reads and writes XLSX. Import this on first use, since openpyxl is slow to load."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, time
from itertools import repeat
from typing import IO, Any
from xml.parsers import expat

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS, SPREADSHEET_KINDS
from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.formats import limits

LAST_ROW, LONGEST_CELL = 1_048_576, 32_767  # Excel's own
HELD_AT_ONCE, MOST_PARTS = 400_000, 2000  # XML elements, and files in the archive
MOST_STRINGS = 2_000_000
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@contextmanager
def _with_plain_errors() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            yield
    except Problem:
        raise
    except Exception as error:  # openpyxl and zipfile raise nearly every kind for a broken file
        raise Problem("It is damaged, or is not an XLSX workbook. Save it again.") from error


def read(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Yields the title and the rows of each sheet."""
    with _with_plain_errors():
        formulas = _check_size(zipfile.ZipFile(io.BytesIO(data)))
        values, *typed = (
            openpyxl.load_workbook(io.BytesIO(data), True, data_only=only, keep_links=False)
            for only in ((True, False) if formulas else (True,))
        )
        sheets = list(
            zip(values.worksheets, typed[0].worksheets if typed else repeat(None), strict=False)
        )
    for sheet, as_typed in sheets:
        yield sheet.title, _rows(sheet, as_typed)


def _check_size(archive: zipfile.ZipFile) -> bool:
    """Refuses what openpyxl could not read in bounded memory. Returns whether it has formulas."""
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES or len(parts) > MOST_PARTS:
        raise Problem(f"It unpacks to over the limit of {limits.UNPACKED_BYTES // limits.MB} MB.")
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
    if "content.xml" in archive.namelist():
        raise Problem("It is an OpenDocument file. Save it as XLSX or CSV.")
    scan = _Scan()
    for part in parts:
        with archive.open(part) as file:
            scan.part(file)
    return scan.formulas


class _Scan:
    """Counts the XML elements that openpyxl would hold in memory, and refuses too many.

    openpyxl holds every element of a part at once, but for the rows and strings that it has
    finished reading.
    """

    def __init__(self) -> None:
        self.formulas = False
        self._held = self._loose = self._streamed = 0

    def part(self, file: IO[bytes]) -> None:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = self._start, self._doctype
        self._held, self._streaming = self._held + self._loose, False
        self._loose = 0
        with suppress(expat.ExpatError):  # a picture, or something that openpyxl will stop at too
            while chunk := file.read(limits.MB):
                parser.Parse(chunk)

    def _doctype(self, *_: object) -> None:
        raise Problem("It defines XML entities, which no spreadsheet program does.")

    def _start(self, name: str, _: object) -> None:
        self._loose += 1
        if name.endswith("main f"):
            self.formulas = True
        elif name.endswith(("main row", "main si")):
            self._held += 0 if self._streaming else self._loose
            self._loose, self._streaming, self._streamed = 0, True, self._streamed + 1
        if self._held + self._loose > HELD_AT_ONCE or self._streamed > MOST_STRINGS:
            raise Problem("It has too many cells or styles. Copy the rows into a new workbook.")


def _rows(sheet: Any, as_typed: Any) -> Iterator[list[str]]:
    for each in filter(None, (sheet, as_typed)):
        each.reset_dimensions()  # which some programs state wrongly
    rows = zip(sheet.iter_rows(), as_typed.iter_rows() if as_typed else repeat(()), strict=False)
    number = cells = 0
    while True:
        with _with_plain_errors():
            row, typed = next(rows, (None, ()))
        if row is None:
            return
        number, cells = number + 1, cells + len(row)
        if number > LAST_ROW or cells > limits.CELLS:
            raise Problem(f"It has over {limits.CELLS:,} cells. Split it into smaller files.")
        yield [_text(cell, typed[n] if typed else None) for n, cell in enumerate(row)]


def _text(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that was never worked out. One that came to no text is of the type "str".
        return (
            str(typed.value) if typed and typed.data_type == "f" and cell.data_type == "n" else ""
        )
    if cell.data_type == "e":
        raise Problem(f"The cell {cell.coordinate} holds the error {value}. Mend its formula.")
    if isinstance(value, str):
        plain = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
        return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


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
