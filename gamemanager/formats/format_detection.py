"""Tells a file's format by its contents, whatever it is called, and reads it."""

from collections.abc import Callable, Iterable, Iterator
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
from gamemanager.formats.spreadsheet import delimited, import_rows
from gamemanager.formats.spreadsheet.columns import GUIDE, ColumnSet
from gamemanager.formats.spreadsheet.import_rows import ImportRow

NO_HEADER = "No header row with a Name column was found."
REFUSED = {
    file_reading.SQLITE: "It is a database. A campaign file is opened, not imported.",
    b"\xd0\xcf\x11\xe0": "It is an old or password-protected Excel file. Save it as XLSX or CSV.",
}


class FileContents(NamedTuple):
    export: Export
    lines: list[ImportRow]
    remarks: list[str]


def read(path: Path, columns: ColumnSet, step: Callable[[], None]) -> FileContents:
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
        sheets = ((title, stepped(rows)) for title, rows in workbook.read(data) if title != GUIDE)
        return FileContents(Export(), _sheets(sheets, columns, remarks), remarks)
    if not _is_json(path, data):
        file_reading.check_size(len(data), limits.SPREADSHEET_BYTES)
    text, guess = encodings.decode(data)
    remarks += [f"Read as {guess}. If names look wrong, save it as UTF-8."] if guess else []
    if not text.strip():
        raise Problem("It is empty.")
    if _is_json(path, data):
        return _json(text.encode(), columns, remarks)
    rows = delimited.read(text, lambda row: import_rows.score(row, columns))
    found = import_rows.read(stepped(rows), columns, remarks)
    if found is None:
        raise Problem(NO_HEADER)
    return FileContents(
        Export(), found, remarks + ([] if found else ["It has no rows under its header."])
    )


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


def _sheets(
    sheets: Iterable[tuple[str, Iterator[list[str]]]], columns: ColumnSet, remarks: list[str]
) -> list[ImportRow]:
    found: list[ImportRow] = []
    headless = []
    for title, rows in sheets:
        place = f"sheet “{shortened(title)}”"
        with at(place):
            own = import_rows.read(rows, columns, remarks, title)
        headless += [f"The {place} has no Name column, and is left out."] if own is None else []
        found += [line._replace(where=f"{place}, {line.where}") for line in own or ()]
        if len(found) > limits.ROWS:
            raise Problem(f"It has over {limits.ROWS:,} rows. Split it into smaller files.")
    if headless and not found:
        raise Problem(NO_HEADER)
    remarks += headless + ([] if found else ["It has no rows under its header."])
    return found
