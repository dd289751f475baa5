"""Lays out rows as a table, whose columns are as wide as their words need."""

from collections.abc import Sequence
from itertools import accumulate, product
from math import ceil

from PySide6.QtCore import QPointF, QRectF

from gamemanager.core.card_content import Block
from gamemanager.core.text import dotted
from gamemanager.printing.blocks.laid_out import BLOCK_GAP, LaidOutBlock, plain_lines
from gamemanager.printing.drawing import FAINT, GREY, INK, Drawable, IconShape, StraightLine, Text
from gamemanager.printing.typesetter import PT, UNLIMITED, TextStyle, Typesetter, TypesetText

# These are shares of the type size.
GUTTER, WIDEST_GUTTER, ROW_GAP, ICON_WIDTH = 0.6, 2.0, 0.22, 1.3
MOST_SEARCHED = 3  # columns


def lay_out_table(
    typesetter: Typesetter, rows: Sequence[Block], size: float, width: float
) -> list[LaidOutBlock]:
    """Lays out each row. If the columns cannot hold whole words, the rows become running text."""
    em, plain, bold = size * PT, TextStyle(size), TextStyle(size, bold=True)
    indent = em * ICON_WIDTH if any(row.icon for row in rows) else 0
    cells = [
        [
            (row.lead, bold),
            *(
                (value, TextStyle(size * 0.85) if _names_columns(row) else plain)
                for value in (row.text.split("\t") if row.text else ())
            ),
        ]
        for row in rows
    ]
    whole = [[typesetter.set(*cell, UNLIMITED) for cell in row] for row in cells]
    edges = _edges(typesetter, cells, whole, em, width - indent)
    if not edges:
        texts = (typesetter.set(dotted(*r.text.split("\t")), plain, width, r.lead) for r in rows)
        return [plain_lines(lines, em * BLOCK_GAP) for lines in texts]
    found = []
    for number, row in enumerate(rows):
        placed, last = [], len(cells[number]) - 1
        for at, lines in enumerate(whole[number]):
            # A row's last cell may run on under the columns that it leaves empty.
            room = (width - indent if at == last else edges[at + 1] - em * GUTTER) - edges[at]
            if lines.width > room + 0.5:
                lines = typesetter.set(*cells[number][at], room + 0.5)
            if lines.width:
                placed.append((lines, indent + edges[at]))
        found.append(_row(row, placed, whole[number][0].leading, em, width if number else 0))
    return found


def _names_columns(row: Block) -> bool:
    return row.kind == "cells" and not row.lead


def _edges(
    typesetter: Typesetter,
    cells: Sequence[Sequence[tuple[str, TextStyle]]],
    whole: Sequence[Sequence[TypesetText]],
    em: float,
    width: float,
) -> list[float]:
    """Returns the left edge of each column, or nothing if there is no room for them all."""
    count = max(map(len, cells))
    columns = [
        [n for n, row in enumerate(cells) if len(row) > at + 1 or len(row) == count]
        for at in range(count)
    ]
    widths = [max(whole[n][at].width for n in some) for at, some in enumerate(columns)]
    room = width - em * GUTTER * (count - 1)
    if sum(widths) > room:
        least = [
            max(typesetter.widest_word(*cells[n][at]) for n in some)
            for at, some in enumerate(columns)
        ]
        if sum(least) > room:
            return []
        widths = _narrowed([[cell.width for cell in row] for row in whole], widths, least, room)
    spare = min((room - sum(widths)) / count, em * (WIDEST_GUTTER - GUTTER))
    return [0, *accumulate(each + em * GUTTER + spare for each in widths[:-1])]


def _narrowed(
    rows: Sequence[Sequence[float]], wanted: Sequence[float], least: Sequence[float], room: float
) -> list[float]:
    """Shares out too little room, in the way that looks like needing the fewest lines."""
    share = (room - sum(least)) / (sum(wanted) - sum(least))
    tries = [[low + (want - low) * share for want, low in zip(wanted, least, strict=True)]]
    widest = wanted.index(max(wanted))
    if len(wanted) <= MOST_SEARCHED:
        # Each other column is just wide enough for one of its cells, and the widest has the rest.
        options = [
            [0.0]
            if at == widest
            else sorted({r[at] for r in rows if len(r) > at and low <= r[at] <= want})[-4:]
            for at, (want, low) in enumerate(zip(wanted, least, strict=True))
        ]
        for chosen in product(*options):
            if (rest := room - sum(chosen)) >= least[widest]:
                tries.append([*chosen[:widest], rest, *chosen[widest + 1 :]])

    def cost(widths: Sequence[float]) -> float:
        total = 0.0
        for row in rows:
            rooms = (*widths[: len(row) - 1], sum(widths[len(row) - 1 :]))
            lines = [
                1 if cell <= own else ceil(cell * 1.1 / max(1, own))
                for cell, own in zip(row, rooms, strict=True)
            ]
            total += max(lines) + lines[0] / 4  # a broken name is the harder to read
        return total

    return min(tries, key=cost)


def _row(
    row: Block, placed: Sequence[tuple[TypesetText, float]], leading: float, em: float, rule: float
) -> LaidOutBlock:
    ink, gap = GREY if _names_columns(row) else INK, em * ROW_GAP

    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        found: list[Drawable] = [
            Text(lines, x + left, y, ink, first, min(last, lines.line_count))
            for lines, left in placed
            if first < lines.line_count
        ]
        if row.icon and not first:
            found.append(IconShape(QRectF(x, y + em * 0.1, em, em), row.icon))
        if rule and not first:
            above = y - gap / 2
            found.append(StraightLine(QPointF(x, above), QPointF(x + rule, above), FAINT))
        return found

    lines = max((each.line_count for each, _ in placed), default=1)
    return LaidOutBlock(lines, leading, gap if rule else gap / 2, drawables, _names_columns(row))
