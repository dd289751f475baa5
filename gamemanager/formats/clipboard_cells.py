"""Reads and writes a block of cells as spreadsheets put it on the clipboard."""

import re
from collections.abc import Iterable, Sequence

from gamemanager.core.spreadsheet_cells import CellValue

# Text that a spreadsheet would take for a formula goes out behind an apostrophe.
_FORMULA = re.compile(r"'*[=+\-@]")
# The csv module does not fit: Excel quotes only a cell that has a tab or a line break,
# so one that merely begins with a quotation mark arrives bare, and csv would swallow what follows.
_CELL = re.compile(r'(?:"((?:[^"]|"")*+)"|([^\t\n]*+))(\t|\n|\Z)')


def write_block(rows: Iterable[Sequence[CellValue]]) -> str:
    """Returns the cells separated by tabs, one row a line."""
    return "".join("\t".join(map(_written, row)) + "\n" for row in rows)


def _written(cell: CellValue) -> str:
    if isinstance(cell, int):
        return str(cell)
    text = f"'{cell}" if _FORMULA.match(cell) else cell
    is_quoted = text.startswith('"') or "\t" in text or "\n" in text
    return '"' + text.replace('"', '""') + '"' if is_quoted else text


def read_block(text: str) -> list[list[str]]:
    """Returns the rows of cells. A last line break ends the last row, and adds no other."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    rows: list[list[str]] = [[]]
    for found in _CELL.finditer(text):
        quoted, bare, ending = found.groups()
        cell = bare if quoted is None else quoted.replace('""', '"')
        if quoted and not re.search('["\t\n]', quoted):  # it had no need of them, so they are text
            cell = f'"{cell}"'
        rows[-1].append(cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell)
        if not ending:
            break
        if ending == "\n":
            rows.append([])
    return rows
