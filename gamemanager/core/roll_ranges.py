"""Looks up and edits tables whose rows each cover a range of a roll."""

import re
from collections.abc import Sequence
from typing import TypeVar

from gamemanager.core.errors import Problem
from gamemanager.core.text import as_figures
from gamemanager.core.value import Value, drop_at, put_at, replace


class RangeRow(Value, frozen=True, kw_only=True):
    low: int = 1
    high: int = 1

    @property
    def range(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


R = TypeVar("R", bound=RangeRow)


def look_up(rows: Sequence[R], total: int) -> R:
    """Returns the row for a total. A total beyond either end gets the row at that end."""
    return next((row for row in rows if total <= row.high), rows[-1])


def parse_range(text: str) -> tuple[int, int]:
    number = r"(-?\d{1,5})"
    typed = as_figures(text)
    found = re.fullmatch(rf"{number}\s*(?:\+|(?:-|to)\s*{number})?", typed)
    if not found:
        raise Problem(f"“{text}” is not a range. Write it like 4 or 1-3.")
    return int(found[1]), int(found[2] or found[1])


def check(rows: Sequence[RangeRow], lowest: int, highest: int) -> None:
    """Raises a Problem unless every roll from lowest to highest lands on exactly one row."""
    if not rows:
        raise Problem("A table needs at least one row.")
    expected = min(lowest, rows[0].low)
    for number, row in enumerate(rows, 1):
        if row.high < row.low:
            raise Problem(f"Row {number} would be left with no roll of its own.")
        if row.low > expected:
            raise Problem(f"Row {number} starts at {row.low}, so nothing covers {expected}.")
        if row.low < expected:
            raise Problem(f"Row {number} overlaps row {number - 1}: both cover {row.low}.")
        expected = row.high + 1
    if expected <= highest:
        raise Problem(f"Row {len(rows)} ends at {expected - 1}, so nothing covers {expected}.")


def close_up(rows: tuple[R, ...], index: int) -> tuple[R, ...]:
    """Move the neighbours' edges to meet a row whose range was changed."""
    row = rows[index]
    if index > 0:
        rows = put_at(rows, index - 1, replace(rows[index - 1], high=row.low - 1))
    if index + 1 < len(rows):
        rows = put_at(rows, index + 1, replace(rows[index + 1], low=row.high + 1))
    return rows


def stretch(rows: tuple[R, ...], lowest: int, highest: int) -> tuple[R, ...]:
    """Fit the outer rows to other dice. No row is lost, though some may be out of reach."""
    rows = put_at(rows, 0, replace(rows[0], low=min(lowest, rows[0].high)))
    return put_at(rows, len(rows) - 1, replace(rows[-1], high=max(highest, rows[-1].low)))


def split(rows: tuple[R, ...], blank: R) -> tuple[R, ...]:
    """Make room for a new row in the upper half of the last row that has any to spare."""
    for index, row in reversed(list(enumerate(rows))):
        if row.high > row.low:
            middle = (row.low + row.high) // 2
            halves = (replace(row, high=middle), replace(blank, low=middle + 1, high=row.high))
            return rows[:index] + halves + rows[index + 1 :]
    beyond = rows[-1].high + 1
    return (*rows, replace(blank, low=beyond, high=beyond))


def merge(rows: tuple[R, ...], index: int) -> tuple[R, ...]:
    """Remove a row and give its range to a neighbour."""
    gone, rest = rows[index], drop_at(rows, index)
    if not rest:
        return rest
    if index == 0:
        return put_at(rest, 0, replace(rest[0], low=gone.low))
    return put_at(rest, index - 1, replace(rest[index - 1], high=gone.high))
