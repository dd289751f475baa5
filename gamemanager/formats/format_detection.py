"""Tells a file's format by its contents, whatever it is called, and reads it."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gamemanager.core.errors import Problem
from gamemanager.core.worker_thread import on_a_thread
from gamemanager.formats import (
    encodings,
    file_reading,
    json_export,
    json_reading,
    json_rows,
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

_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|meta)\b", re.IGNORECASE)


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
    data = file_reading.read(path, limits.JSON_BYTES)
    if data.startswith(file_reading.SQLITE):
        raise Problem("It is a database. A campaign file is opened, not imported.")
    if data.startswith((file_reading.ZIP, file_reading.OLD_OFFICE)):
        from gamemanager.formats.workbooks import reading  # slow to load

        file_reading.check_size(len(data), limits.SPREADSHEET_BYTES)
        grids = [grid for grid in reading.read(data, step) if grid.title != GUIDE]
        return FileContents(Export(), [], [], grids or [Grid("", [])])
    if not _is_json(path, data):
        file_reading.check_size(len(data), limits.SPREADSHEET_BYTES)
    decoded = on_a_thread(lambda: encodings.decode(data, encoding), step)
    step()
    text, remarks = decoded.text, decoded.remarks
    if not text.strip():
        raise Problem("It is empty.")
    if _is_json(path, data):
        found = _json(text.encode(), columns, remarks, step)
    elif _MARKUP.match(text):
        raise Problem("It is a web page or XML. Open it as a spreadsheet, and save it as XLSX.")
    else:
        rows = delimited.read(text, lambda row: header_row.score(row, columns), step)
        grid = Grid("", rows, is_delimited=True)
        found = FileContents(Export(), [], remarks, [grid])
    if decoded.is_doubtful:
        return found._replace(encoding=decoded.encoding, accented=decoded.accented)
    return found


def _is_json(path: Path, data: bytes) -> bool:
    start = data[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
    return path.suffix.lower() in (".json", ".db") or (
        start in (b"{", b"[") and path.suffix.lower() not in (".csv", ".tsv")
    )


def _json(
    data: bytes, columns: ColumnSet, remarks: list[str], step: Callable[[], None]
) -> FileContents:
    json_reading.check_size(data)
    step()
    if sheet_file.is_ours(data):
        return FileContents(sheet_file.as_export(sheet_file.read(data)), [], remarks)
    if json_export.is_ours(data):
        step()
        return FileContents(json_export.read(data), [], remarks)
    step()
    documents = json_reading.documents(data)
    step()
    if not any(foundry.is_foundrys(each) for each in islice(documents.entries, limits.RECORDS)):
        if documents.entries and all(map(_is_card, documents.entries)):
            raise Problem("rpg-cards files can be exported, but not imported.")
        if isinstance(documents.whole, dict) and {"format", "version"} <= documents.whole.keys():
            raise Problem("Its `format` is not that of a Game Manager export or sheet.")
        return FileContents(Export(), [], remarks, json_rows.grids(documents.whole, step))
    actors = foundry.read(documents, remarks, columns.fields)
    return FileContents(Export(entries=actors.entries), actors.lines, remarks)


def _is_card(entry: object) -> bool:
    return isinstance(entry, dict) and "title" in entry and isinstance(entry.get("contents"), list)
