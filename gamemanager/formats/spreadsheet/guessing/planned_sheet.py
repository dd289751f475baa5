"""Describes how one sheet of an import has been read, for the GM to see and correct."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gamemanager.core.text import shortened
from gamemanager.formats.spreadsheet.columns import KIND, NAME
from gamemanager.formats.spreadsheet.grid import Grid
from gamemanager.formats.spreadsheet.guessing.header_row import NumberedRow
from gamemanager.formats.spreadsheet.import_rows import RowFault
from gamemanager.formats.spreadsheet.sheet_layout import SheetChoices, SheetColumn, SheetLayout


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

    def has(self, fault: RowFault) -> bool:
        place = f"sheet “{shortened(self.grid.title)}”" if self.grid.title else "row"
        return self.key[0].name == fault.file and fault.where.startswith(place)

    @property
    def is_guessed(self) -> bool:
        """Says whether the GM should see how it is read before seeing what it would change."""
        return self.needs_kind or bool(self.remarks or self.guesses or self.layout.is_foreign)


def column_at_fault(
    sheets: Iterable[PlannedSheet], fault: RowFault
) -> tuple[PlannedSheet, SheetColumn] | None:
    """Returns the column that could be kept as text, so that the row would come in."""
    for sheet in (each for each in sheets if each.has(fault)):
        for column in sheet.layout.columns:
            if column.target == fault.header and column.target not in (NAME, KIND):
                return sheet, column
    return None


class GuessedEncoding(NamedTuple):
    path: Path
    encoding: str
    accented: tuple[str, ...]  # some of the names that depend on it
