"""Holds what is learnt of a workbook before its values are loaded, and refuses one too large.

calamine keeps a sheet as a full rectangle, and ends the whole program if that does not fit in
memory. It also shows no number formats, comments or, in an ODS file, merged cells.
"""

import re
from dataclasses import dataclass, field

from gamemanager.core.errors import Problem
from gamemanager.formats import limits

Place = tuple[int, int]  # a row and a column, from 0
TOO_MUCH = "It has too many cells or styles. Copy the rows into a new workbook."
MOST_SHEETS, MOST_REMARKED = 1000, 200_000  # the second is for comments and for merged areas
MOST_SKIPPED = 2_500_000  # cells in the empty rows between filled ones
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')


@dataclass
class SheetSurvey:
    height: int = 0
    width: int = 0
    filled_rows: int = 0
    letters: int = 0
    percents: dict[int, set[int]] = field(default_factory=dict)  # rows, by column
    merged: list[tuple[Place, int]] = field(default_factory=list)  # a first cell, and a last row
    comments: dict[Place, str] = field(default_factory=dict)
    formulas: dict[Place, str] = field(default_factory=dict)  # those never worked out
    _last_row: int = -1

    def fill(self, row: int, column: int, rows: int = 1, columns: int = 1) -> None:
        """Notes a cell that holds something, or a block of such cells."""
        if row != self._last_row:
            self._last_row, self.filled_rows = row, self.filled_rows + rows
        elif column + columns <= self.width:
            return
        self.height, self.width = max(self.height, row + rows), max(self.width, column + columns)
        if self.width > limits.COLUMNS:
            cause = f"is past the limit of {limits.COLUMNS} columns"
        elif (self.height - self.filled_rows) * self.width > MOST_SKIPPED:
            cause = "lies far from the rest"
        else:
            limits.check_grid(self.filled_rows, self.height * self.width)
            return
        far = cell_name((row + rows - 1, column + columns - 1))
        raise Problem(f"The cell {far} {cause}. Delete it, or copy the table into a new workbook.")

    def add_letters(self, count: int) -> None:
        self.letters += count
        _check_letters(self.letters)

    def merge(self, first: Place, last_row: int) -> None:
        if last_row > first[0]:
            self.merged.append((first, last_row))
        if len(self.merged) > MOST_REMARKED:
            raise Problem(TOO_MUCH)

    def comment(self, place: Place, text: str) -> None:
        self.comments[place] = (self.comments.get(place, "") + text)[:1000]
        if len(self.comments) > MOST_REMARKED:
            raise Problem(TOO_MUCH)


class WorkbookSurvey(dict[str, SheetSurvey]):
    """Holds the survey of each sheet, by its title."""

    def begin(self, title: str) -> SheetSurvey:
        self.check()
        if title in self:
            raise ValueError(f"Two sheets are called {title}")
        return self.setdefault(title, SheetSurvey())

    def check(self) -> None:
        if len(self) > MOST_SHEETS:
            raise Problem(f"It has over {MOST_SHEETS:,} sheets. Split it into smaller files.")
        limits.check_grid(0, sum(sheet.height * sheet.width for sheet in self.values()))
        _check_letters(sum(sheet.letters for sheet in self.values()))


def _check_letters(count: int) -> None:
    if count > limits.UNPACKED_BYTES:
        raise Problem(limits.UNPACKS_TOO_FAR)


def is_percent(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format)


def cell_name(place: Place) -> str:
    letters, left = "", place[1] + 1
    while left:
        left, digit = divmod(left - 1, 26)
        letters = chr(ord("A") + digit) + letters
    return f"{letters}{place[0] + 1}"
