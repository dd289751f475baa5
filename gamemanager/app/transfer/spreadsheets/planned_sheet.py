"""Describes how one sheet of an import has been read, for the GM to see and correct."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gamemanager.formats.spreadsheet.grid import Grid
from gamemanager.formats.spreadsheet.guessing.header_row import NumberedRow
from gamemanager.formats.spreadsheet.sheet_layout import SheetChoices, SheetLayout


@dataclass
class PlannedSheet:
    key: tuple[Path, int]
    grid: Grid
    top: list[NumberedRow]
    choices: SheetChoices
    layout: SheetLayout
    is_remembered: bool
    guesses: list[str] = field(default_factory=list)  # remarks that say what the layout shows
    remarks: list[str] = field(default_factory=list)
    needs_kind: bool = False  # some of its rows are left out until the GM says what they are

    @property
    def title(self) -> str:
        return self.grid.title or self.key[0].stem

    @property
    def is_guessed(self) -> bool:
        """Says whether the GM should see how it is read before seeing what it would change."""
        return self.layout.is_foreign or self.needs_kind


class GuessedEncoding(NamedTuple):
    path: Path
    encoding: str
    accented: tuple[str, ...]  # some of the names that depend on it
