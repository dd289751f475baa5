"""Tells a file's format by its contents, whatever it is called, and reads it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gamemanager.core.errors import Problem, at
from gamemanager.core.text import shortened
from gamemanager.formats import (
    encodings,
    file_reading,
    json_export,
    json_reading,
    limits,
    sheet_file,
)
from gamemanager.formats.foundry import actors as foundry
from gamemanager.formats.json_export import Export
from gamemanager.formats.spreadsheet import delimited
from gamemanager.formats.spreadsheet.columns import GUIDE, ColumnSet
from gamemanager.formats.spreadsheet.grid import Grid
from gamemanager.formats.spreadsheet.guessing import header_row
from gamemanager.formats.spreadsheet.import_rows import ImportRow

REFUSED = {
    file_reading.SQLITE: "It is a database. A campaign file is opened, not imported.",
    b"\xd0\xcf\x11\xe0": "It is an old or password-protected Excel file. Save it as XLSX or CSV.",
}


class FileContents(NamedTuple):
    export: Export
    lines: list[ImportRow]
    remarks: list[str]
    grids: Sequence[Grid] = ()
    encoding: str = ""  # what it was read as, if it is text and that could be wrong
    accented: tuple[str, ...] = ()  # some of the names that depend on that encoding


def read(
    path: Path, columns: ColumnSet, step: Callable[[], None], encoding: str = ""
) -> FileContents:
    """Reads a file. One that is text is read in `encoding`, or else in the likeliest."""

    def stepped(rows: Iterable[list[str]]) -> Iterator[list[str]]:
        for row in rows:
            step()
            yield row

    data, remarks = file_reading.read(path, limits.JSON_BYTES), list[str]()
    if reason := next((why for mark, why in REFUSED.items() if data.startswith(mark)), ""):
        raise Problem(reason)
    if data.startswith(b"PK\x03\x04"):
        from gamemanager.formats.spreadsheet import workbook

        file_reading.check_size(len(data), limits.SPREADSHEET_BYTES)
        grids = []
        for title, cells in workbook.read(data):
            with at(f"sheet “{shortened(title)}”"):
                grids += [Grid(title, list(stepped(cells)))] if title != GUIDE else []
        return FileContents(Export(), [], remarks, grids)
    if not _is_json(path, data):
        file_reading.check_size(len(data), limits.SPREADSHEET_BYTES)
    decoded = encodings.decode(data, encoding)
    text, remarks = decoded.text, decoded.remarks
    if not text.strip():
        raise Problem("It is empty.")
    if _is_json(path, data):
        found = _json(text.encode(), columns, remarks)
    else:
        rows = delimited.read(text, lambda row: header_row.score(row, columns))
        grid = Grid("", list(stepped(rows)), is_delimited=True)
        found = FileContents(Export(), [], remarks, [grid])
    if decoded.is_doubtful:
        return found._replace(encoding=decoded.encoding, accented=decoded.accented)
    return found


def _is_json(path: Path, data: bytes) -> bool:
    start = data[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
    return path.suffix.lower() in (".json", ".db") or (
        start in (b"{", b"[") and path.suffix.lower() not in (".csv", ".tsv")
    )


def _json(data: bytes, columns: ColumnSet, remarks: list[str]) -> FileContents:
    json_reading.check_size(data)
    if sheet_file.is_ours(data):
        return FileContents(sheet_file.as_export(sheet_file.read(data)), [], remarks)
    if json_export.is_ours(data):
        return FileContents(json_export.read(data), [], remarks)
    actors = foundry.read(data, remarks, columns.fields)
    return FileContents(Export(entries=actors.entries), actors.lines, remarks)
