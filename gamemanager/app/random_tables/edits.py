"""Changes the rows and the dice of a random table. Nothing here is written to the campaign."""

from collections.abc import Collection

from gamemanager.core.errors import Problem
from gamemanager.core.random_tables import chances, row_text
from gamemanager.core.random_tables.row_text import ReadRows
from gamemanager.core.records.random_rows import HEAVIEST, RandomRow
from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.text import as_figures, as_it_looks
from gamemanager.core.value import put_at, replace
from gamemanager.formats.clipboard_cells import read_block


def _checked(table: RandomTable) -> RandomTable:
    chances.check(table)
    return table


def with_dice(table: RandomTable, text: str) -> RandomTable:
    """Gives the table other dice, or none. Only a plain list has its rows spread over them."""
    expression = as_figures(text).lower()
    if expression == table.dice:
        return table
    if not expression:
        ways = [0] * len(table.rows)
        for each in chances.spans(table):
            ways[each.row] += each.all_ways
        scale = max(1, max(ways, default=0) / HEAVIEST)
        weights = zip(table.rows, ways, strict=True)
        rows = (replace(row, weight=max(1, int(count / scale))) for row, count in weights)
        return replace(table, dice="", rows=tuple(rows))
    chances.totals(expression)
    fitted = table.rows if table.dice else row_text.spread(table.rows, expression)
    return _checked(replace(table, dice=expression, rows=fitted))


def usual_dice(table: RandomTable) -> str:
    """Returns the die that keeps a plain list's chances, or a d6 for one that is not yet begun."""
    total = sum(row.weight for row in table.rows)
    return "d6" if total < 2 else "d67-1" if total == 66 else f"d{min(total, 1000)}"


def evenly_spread(table: RandomTable) -> RandomTable:
    rows = [replace(row, weight=1) for row in table.rows]
    return _checked(replace(table, rows=row_text.spread(rows, table.dice)))


def with_row(table: RandomTable, text: str) -> RandomTable:
    """Adds a row, on the next roll after the highest that any row has."""
    last = max((row.high for row in table.rows), default=None) if table.dice else 0
    totals = chances.totals(table.dice) if table.dice else ()
    roll = next((each for each in totals if last is None or each > last), (last or 0) + 1)
    row = RandomRow(low=roll, high=roll, text=as_it_looks(text))
    return _checked(replace(table, rows=(*table.rows, row)))


def with_odds(table: RandomTable, index: int, text: str) -> RandomTable:
    """Sets a row's range, or its weight in a plain list."""
    row = table.rows[index]
    if table.dice:
        low, high = row_text.parse_roll(text, max(chances.totals(table.dice)))
        row = replace(row, low=low, high=high)
    else:
        row = replace(row, weight=row_text.parse_weight(text))
    return _checked(replace(table, rows=put_at(table.rows, index, row)))


def with_text(table: RandomTable, index: int, text: str) -> RandomTable:
    row = replace(table.rows[index], text=as_it_looks(text))
    return _checked(replace(table, rows=put_at(table.rows, index, row)))


def with_drawn(table: RandomTable, index: int, drawn: bool) -> RandomTable:
    return replace(table, rows=put_at(table.rows, index, replace(table.rows[index], drawn=drawn)))


def without(table: RandomTable, indexes: Collection[int]) -> RandomTable:
    if not indexes:
        raise Problem("Click the row to remove first.")
    return replace(table, rows=tuple(r for at, r in enumerate(table.rows) if at not in indexes))


def read_pasted(text: str) -> ReadRows:
    """Reads cells from a spreadsheet, a Markdown table or a list."""
    lines = [line.strip(" ") for line in text.splitlines() if line.strip()]
    is_cells = 2 * sum("\t" in line for line in lines) >= len(lines)
    if lines and is_cells and not any(map(row_text.is_table_rule, lines)):
        cells = [[as_it_looks(cell) for cell in row] for row in read_block(text)]
        read = row_text.read_cells([row[1:] if row[0] in ("•", "-") else row for row in cells])
    else:
        read = row_text.read_list(text)
    if not read.rows:
        raise Problem("What was copied has headings, but no rows.")
    return read


def with_pasted(table: RandomTable, text: str, replacing: bool = False) -> RandomTable:
    """Adds the pasted rows. An empty table takes their dice, as does one that they replace."""
    read = read_pasted(text)
    if replacing or not table.rows:
        if table.dice and not read.dice:
            return _checked(replace(table, rows=row_text.spread(read.rows, table.dice)))
        return _checked(replace(table, dice=read.dice, rows=read.rows))
    rows = read.rows
    last = max(row.high for row in table.rows)
    if not table.dice and read.dice:
        rows = with_dice(replace(table, dice=read.dice, rows=rows), "").rows
    elif table.dice and not (read.dice and min(row.low for row in rows) > last):
        later = [each for each in chances.totals(table.dice) if each > last]
        start = max([last, *later]) + 1
        rolls = zip(rows, (*later, *range(start, start + len(rows))), strict=False)
        rows = tuple(replace(row, low=roll, high=roll) for row, roll in rolls)
    return _checked(replace(table, rows=(*table.rows, *rows)))
