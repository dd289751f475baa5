"""Reads JSON that is a list of rows as the grid that the same rows in a CSV file would give."""

from collections.abc import Callable
from typing import Any

from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem
from gamemanager.formats import json_reading, limits
from gamemanager.formats.spreadsheet.grid import Grid


def grids(document: Any, step: Callable[[], None]) -> list[Grid]:
    """Reads a list of rows, or an object that has such lists, each of which is like a sheet."""
    tables = document if isinstance(document, dict) else {"": document}
    found = [Grid(title, _rows(rows, step)) for title, rows in tables.items() if _is_table(rows)]
    if not found:
        raise Problem("It is not a Game Manager export, Foundry actors or a list of rows.")
    titles = {grid.title for grid in found}
    if left := [f"“{key[:40]}”" for key in tables if key not in titles]:
        told = f"Left out, since only lists of rows are read: {', '.join(left[:10])}."
        found[0] = found[0]._replace(remarks=(told,))
    return found


def _is_table(rows: Any) -> bool:
    return isinstance(rows, list) and bool(rows) and isinstance(rows[0], dict | list)


def _rows(rows: list[Any], step: Callable[[], None]) -> list[list[str]]:
    limits.check_grid(len(rows), 0)
    json_reading.check_values(rows, numbers=False)
    for number, row in enumerate(rows, 1):
        if type(row) is not type(rows[0]):
            raise Problem(f"Entry {number} of its list is not a row, as the first is.")
    found = []
    if isinstance(rows[0], dict):
        found.append(header := list({key: None for row in rows for key in row}))
        if len(header) > limits.COLUMNS:
            raise Problem(f"Its rows have over {limits.COLUMNS} columns.")
        limits.check_grid(len(rows), len(rows) * len(header))
    for row in rows:
        step()
        found.append([*map(_text, map(row.get, found[0]) if isinstance(row, dict) else row)])
    return found


def _text(value: Any) -> str:
    if isinstance(value, list):
        return spreadsheet_cells.join(filter(None, map(_text, value)))
    if isinstance(value, dict):
        parts = ((key, _text(part)) for key, part in value.items())
        return spreadsheet_cells.join(f"{key}: {text}" for key, text in parts if text)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
