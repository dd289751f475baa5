"""Finds a sheet's header, and gives each cell below it the name of its column."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem, at
from gamemanager.core.text import as_it_looks, listed, shortened
from gamemanager.formats import limits
from gamemanager.formats.spreadsheet import secret_headers
from gamemanager.formats.spreadsheet.columns import KIND, NAME, SECRET, ColumnSet, tidy
from gamemanager.formats.spreadsheet.grid import Grid

HEADER_SEARCH_ROWS = 50  # rows with something in them, for the header
TOTALS = ("total", "totals", "grandtotal", "sum")


class ImportRow(NamedTuple):
    """Holds what a file says of one record, as the cells of a spreadsheet row."""

    where: str  # such as "row 3"
    cells: dict[str, str]  # by header; none is empty
    headers: tuple[str, ...] = ()
    sheet: str = ""  # its title, which may name the kind
    notes: tuple[str, ...] = ()  # added to the record's own
    secrets: tuple[str, ...] = ()  # added to its secret
    labels: tuple[str, ...] = ()  # the starts of any earlier notes that those replace
    remarks: tuple[str, ...] = ()
    erased: tuple[str, ...] = ()  # the headers of cells that were emptied on purpose
    unless_known: bool = False  # a record of that name is left as it is
    kind: str = ""  # unless it has a Kind cell
    likely_kind: str = ""  # a weaker guess, which gives way to a like record of the same name


class RowFault(NamedTuple):
    """Says why one row cannot be imported."""

    file: str
    where: str
    name: str
    cause: str
    needs_kind: bool = False

    def __str__(self) -> str:
        return f"“{self.file}”, {self.where}, {self.cause}"


def score(row: list[str], columns: ColumnSet) -> int:
    """Returns how many known columns a row names, or 0 if it has no Name column."""
    known = {c.header for cell in row[: limits.COLUMNS] for c in columns.called(cell[:80])}
    return len(known) if NAME in known else 0


def read(
    rows: Iterable[list[str]], columns: ColumnSet, remarks: list[str], sheet: str | None = None
) -> list[ImportRow] | None:
    """Returns the rows below the header, or None if there is no header.

    `sheet` is the title of a workbook's sheet. Without one, a row with more cells than the header
    is refused, since a stray separator may have shifted them.
    """
    filled, skipped = _filled_rows(rows), list[str]()
    for _, row in filled:
        if score(row, columns):
            header = row
            break
        skipped.append(" ".join(filter(None, row)))
        if len(skipped) >= HEADER_SEARCH_ROWS:
            return None
    else:
        return None if skipped else []
    if above := [shortened(text) for text in skipped if not text.startswith("sep=")]:
        remarks.append(f"Taken as a title, above the header: “{' / '.join(above[:3])}”.")
    names = _column_names(header, columns)
    for_the_gm = [name for name in names.values() if _adds_to_the_secret(name, columns)]
    lines: list[ImportRow] = []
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
            if KIND not in own and spreadsheet_cells.key(own.get(NAME, "")) in TOTALS:
                remarks.append(f"Row {number} is taken as a row of totals, and left out.")
                continue
            secrets = tuple(f"{name}: {own.pop(name)}" for name in for_the_gm if name in own)
            where = f"row {number}"
            lines.append(ImportRow(where, own, (*names.values(),), sheet or "", secrets=secrets))
    used = dict.fromkeys(name for line in lines for name in line.cells)
    if unknown := [f"“{shortened(name)}”" for name in used if not columns.called(name)]:
        remarks.append(f"Unknown columns, kept as notes for the GM only: {listed(unknown)}.")
    if any(line.secrets for line in lines):
        told = listed(f"“{shortened(name)}”" for name in for_the_gm)
        remarks.append(f"Columns taken as the GM’s secrets: {told}.")
    return lines


def of_grids(grids: Sequence[Grid], columns: ColumnSet, remarks: list[str]) -> list[ImportRow]:
    """Returns the rows of all of a file's grids."""
    found: list[ImportRow] = []
    headless = []
    for grid in grids:
        place = f"sheet “{shortened(grid.title)}”"
        if grid.title:
            with at(place):
                own = read(grid.rows, columns, remarks, grid.title)
            found += [line._replace(where=f"{place}, {line.where}") for line in own or ()]
        else:
            own = read(grid.rows, columns, remarks, None if grid.is_delimited else "")
            found += own or ()
        headless += [f"The {place} has no Name column, and is left out."] if own is None else []
        if len(found) > limits.ROWS:
            raise Problem(f"It has over {limits.ROWS:,} rows. Split it into smaller files.")
    if headless and not found:
        raise Problem("No header row with a Name column was found.")
    remarks += headless + ([] if found else ["It has no rows under its header."])
    return found


def _adds_to_the_secret(name: str, columns: ColumnSet) -> bool:
    is_ours = any(column.header == name for column in columns.called(name))
    return not is_ours and secret_headers.is_secret(name)


def _filled_rows(rows: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(rows, 1):
        if any(row[limits.COLUMNS :]):
            raise Problem(f"Row {number} has over {limits.COLUMNS} columns.")
        if any(row) and any(tidied := [str(tidy(cell)) for cell in row[: limits.COLUMNS]]):
            if max(map(len, tidied)) > limits.CELL_CHARACTERS:
                raise Problem(
                    f"Row {number} has a cell of over {limits.CELL_CHARACTERS:,} letters."
                )
            yield number, tidied


def _column_names(header: list[str], columns: ColumnSet) -> dict[int, str]:
    names: dict[int, str] = {}
    exact = next(
        (
            n
            for n, typed in enumerate(header)
            if spreadsheet_cells.key(typed) == spreadsheet_cells.key(SECRET)
        ),
        0,
    )
    for place, typed in enumerate(header):
        known = columns.called(typed)
        if known and known[0].header == SECRET and (SECRET in names.values() or place < exact):
            known = []  # a further column of secrets keeps its own name
        name = known[0].header if known else as_it_looks(typed)
        if known and name in names.values():
            raise Problem(f"Two columns are both “{name}”. Remove or rename one.")
        if spreadsheet_cells.key(name):
            names[place] = f"{name} (column {place + 1})" if name in names.values() else name
    return names
