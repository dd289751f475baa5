"""A sheet's rows as lines: the header is found, and each cell is given its column's name."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamemanager.core import cells
from gamemanager.core.errors import Problem
from gamemanager.core.text import listed, shortened
from gamemanager.exchange import limits
from gamemanager.exchange.columns import KIND, NAME, Columns, tidy

LOOK_AT = 50  # rows with something in them, for the header
TOTALS = ("total", "totals", "grandtotal", "sum")


class Line(NamedTuple):
    """One record's worth of a file, in a spreadsheet's terms."""

    where: str  # such as "row 3"
    cells: dict[str, str]  # by header; none is empty
    headers: tuple[str, ...] = ()
    sheet: str = ""  # its title, which may name the kind
    notes: tuple[str, ...] = ()  # added to the record's own
    labels: tuple[str, ...] = ()  # the starts of any earlier notes that those replace
    remarks: tuple[str, ...] = ()
    erased: tuple[str, ...] = ()  # the headers of cells that were emptied on purpose
    unless_known: bool = False  # a record of that name is left as it is


def score(row: list[str], columns: Columns) -> int:
    """How many columns it names, if it could be a header at all."""
    known = {c.header for cell in row[: limits.COLUMNS] for c in columns.called(cell[:80])}
    return len(known) if NAME in known else 0


def read(
    rows: Iterable[list[str]], columns: Columns, remarks: list[str], sheet: str | None = None
) -> list[Line] | None:
    """None if there is no header. `sheet` is given for a workbook, whose cells cannot shift."""
    filled, skipped = _filled(rows), list[str]()
    for _, row in filled:
        if score(row, columns):
            header = row
            break
        skipped.append(" ".join(filter(None, row)))
        if len(skipped) >= LOOK_AT:
            return None
    else:
        return None if skipped else []
    if above := [shortened(text) for text in skipped if not text.startswith("sep=")]:
        remarks.append(f"Taken as a title, above the header: “{' / '.join(above[:3])}”.")
    names = _named(header, columns)
    lines: list[Line] = []
    for number, row in filled:
        if len(lines) >= limits.ROWS:
            raise Problem(f"It has over {limits.ROWS:,} rows. Split it into smaller files.")
        if sheet is None and any(row[len(header) :]):
            raise Problem(
                f"Row {number} has more cells than the header. Put quotation marks round any "
                "cell that has the separator in it."
            )
        if row != header:
            own = {names.get(n) or f"Column {n + 1}": cell for n, cell in enumerate(row) if cell}
            if KIND not in own and cells.key(own.get(NAME, "")) in TOTALS:
                remarks.append(f"Row {number} is taken as a row of totals, and left out.")
                continue
            lines.append(Line(f"row {number}", own, (*names.values(),), sheet or ""))
    used = dict.fromkeys(name for line in lines for name in line.cells)
    if unknown := [f"“{shortened(name)}”" for name in used if not columns.called(name)]:
        remarks.append(f"Unknown columns, kept as notes: {listed(unknown)}.")
    return lines


def _filled(rows: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(rows, 1):
        if any(row[limits.COLUMNS :]):
            raise Problem(f"Row {number} has over {limits.COLUMNS} columns.")
        if any(row) and any(tidied := [str(tidy(cell)) for cell in row[: limits.COLUMNS]]):
            if max(map(len, tidied)) > limits.CELL_CHARACTERS:
                raise Problem(
                    f"Row {number} has a cell of over {limits.CELL_CHARACTERS:,} letters."
                )
            yield number, tidied


def _named(header: list[str], columns: Columns) -> dict[int, str]:
    names: dict[int, str] = {}
    for place, typed in enumerate(header):
        known = columns.called(typed)
        name = known[0].header if known else " ".join(typed.split())
        if known and name in names.values():
            raise Problem(f"Two columns are both “{name}”. Remove or rename one.")
        if cells.key(name):
            names[place] = f"{name} (column {place + 1})" if name in names.values() else name
    return names
