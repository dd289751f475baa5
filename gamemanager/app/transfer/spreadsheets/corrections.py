"""Holds what the GM has said about the files of an import, in the window or on the command line."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from gamemanager.formats import format_detection
from gamemanager.formats.format_detection import FileContents
from gamemanager.formats.spreadsheet.columns import ColumnSet
from gamemanager.formats.spreadsheet.guessing.remembered import RememberedSheets
from gamemanager.formats.spreadsheet.sheet_layout import SheetChoices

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
