"""Holds what the GM has said about the files of an import, in the window or on the command line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from gamemanager.core.errors import Problem
from gamemanager.core.random_tables import row_text
from gamemanager.formats import clipboard_cells, file_reading, format_detection, limits
from gamemanager.formats.format_detection import FileContents
from gamemanager.formats.json_export import Export
from gamemanager.formats.spreadsheet.columns import ColumnSet
from gamemanager.formats.spreadsheet.grid import Grid
from gamemanager.formats.spreadsheet.guessing.planned_sheet import PlannedSheet
from gamemanager.formats.spreadsheet.guessing.remembered import RememberedSheets
from gamemanager.formats.spreadsheet.sheet_layout import NO_HEADER, SheetChoices

PASTED = Path("Pasted table")
SheetKey = tuple[Path, int]  # a file, and a sheet's place in it


@dataclass
class Corrections:
    # In the window, a row with an error is left out. Elsewhere it stops the import.
    in_window: bool = False
    # The command line's flags, which are for every file.
    kind: str = ""
    columns: tuple[str, ...] = ()  # each as “Theirs=Ours”
    encoding: str = ""
    # The window's choices.
    sheets: dict[SheetKey, SheetChoices] = field(default_factory=dict)
    encodings: dict[Path, str] = field(default_factory=dict)
    remembered: RememberedSheets = field(default_factory=RememberedSheets)
    # Spreadsheets that have been read or pasted, by path and encoding, so that none is read twice.
    contents: dict[tuple[Path, str], FileContents] = field(default_factory=dict)

    def read(self, path: Path, columns: ColumnSet, step: Callable[[], None]) -> FileContents:
        key = path, self.encodings.get(path, self.encoding)
        found = self.contents.get(key) or format_detection.read(path, columns, step, key[1])
        if found.grids:
            self.contents[key] = found
        return found

    def remember(self, sheets: Iterable[PlannedSheet]) -> bool:
        """Adds the corrections to those that are remembered. Returns whether there were any."""
        corrected = [s for s in sheets if s.key in self.sheets and s.layout.header_row != NO_HEADER]
        for sheet in corrected:
            header = dict(sheet.top).get(sheet.layout.header_row, [])
            self.remembered.add(header, sheet.grid.title, sheet.layout, sheet.choices)
        return bool(corrected)

    def paste(self, text: str) -> Path:
        """Takes cells or a Markdown table from the clipboard. Returns a path that stands for it."""
        file_reading.check_size(len(text), limits.SPREADSHEET_BYTES)
        lines = [line for line in text.splitlines() if line.strip()]
        if not lines:
            raise Problem("There is no table to paste. Copy some cells in a spreadsheet first.")
        if "\t" not in text and any(map(row_text.is_table_rule, lines[:5])):
            rows = [row_text.table_cells(e) for e in lines if not row_text.is_table_rule(e)]
        else:
            rows = clipboard_cells.read_block(text)
        self.contents[PASTED, ""] = FileContents(Export(), [], [], [Grid("", rows)])
        return PASTED
