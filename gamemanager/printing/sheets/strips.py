"""Turns a section of a sheet into strips, between which a page may break."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gamemanager.core.sheet_content import (
    SheetCell,
    SheetColumn,
    SheetRow,
    SheetSection,
    Track,
    Words,
    WriteIn,
)
from gamemanager.core.text import shortened
from gamemanager.printing.drawing import GREY, WHITE, Drawable, Shape, Text
from gamemanager.printing.sheets import cells
from gamemanager.printing.sheets.cells import (
    BODY,
    LINE,
    SMALL,
    LaidOutCell,
    PlacedBox,
    SheetStyle,
    rule,
    shifted,
)
from gamemanager.printing.typesetter import MM, TextStyle

PAD, CELL_GAP, SECTION_GAP = 1.2 * MM, 1.6 * MM, 3.2 * MM
KEPT_WHOLE = 4  # lines; a row this short moves to the next page rather than break
LONGEST_HEADING = 3  # lines; a longer one is set as text, which can break
BANNER_HEIGHT = 7.4 * MM
LETTER, FINGER = 1.6, 5.4  # millimetres: the usual widths of a letter, and of a box on a phone


class Strip(NamedTuple):
    height: float
    drawables: Sequence[Drawable] = ()
    boxes: Sequence[PlacedBox] = ()
    keep: bool = False  # on the same page as the next strip


class LaidOutSection(NamedTuple):
    head: list[Strip]
    body: list[Strip]
    continued: Callable[[], list[Strip]] = list  # the head on each page that it goes on to

    @property
    def height(self) -> float:
        return sum(strip.height for strip in (*self.head, *self.body))


def lay_out(
    style: SheetStyle, section: SheetSection, width: float, growth: float = 0
) -> LaidOutSection:
    """Lays out a section. `growth` is added to the height of a box that grows."""
    columns, rows = section.columns, list(section.rows)
    style = style._replace(colour=cells.colour_for(section.kind)) if section.kind else style
    head = _heading(style, section, width)
    if head is None:
        told = section.figure or section.aside
        head, rows = [], [[Words(told, section.heading)], *rows]
    inside = width - 2 * PAD
    folded = _least(columns) > inside
    titled = not folded and any(column.title for column in columns)
    titles = [_titles(style, columns, inside)] if titled else []
    body: list[Strip] = []
    for row in rows:
        if growth and any(isinstance(cell, WriteIn) and cell.grows for cell in row):
            body.append(_grown(style, row[0], width, growth))
            continue
        parts = _folded(row, columns, inside) if folded else _fitted(row, columns, inside)
        strips = [each for part in parts for each in _row(style, *part, inside, section.ruled)]
        if len(strips) == len(parts):
            strips[:-1] = [each._replace(keep=True) for each in strips[:-1]]
        if any(isinstance(cell, Words) and cell.look in ("label", "group") for cell in row):
            strips[-1] = strips[-1]._replace(keep=True)
        if section.ruled:
            last = strips[-1]
            strips[-1] = last._replace(drawables=[*last.drawables, rule(0, width, last.height)])
        body += strips

    def continued() -> list[Strip]:
        again = section._replace(heading=f"{shortened(section.heading, 30)}, continued", aside="")
        return [*(_heading(style, again, width) or [] if section.heading else []), *titles]

    return LaidOutSection([*head, *titles], body, continued)


def text_strips(text: Text, first: int = 0) -> list[Strip]:
    """Returns a strip for each line of the text, from that one on."""
    return [
        Strip(text.lines.leading, [text._replace(y=0, first=n, last=n + 1)])
        for n in range(first, text.lines.line_count)
    ]


def _least(columns: Sequence[SheetColumn]) -> float:
    return sum(column.least * MM + CELL_GAP for column in columns) - CELL_GAP


def _widths(columns: Sequence[SheetColumn], inside: float) -> list[float]:
    spare, shares = inside - _least(columns), sum(column.share for column in columns) or 1
    return [column.least * MM + spare * column.share / shares for column in columns]


def _lefts(widths: Sequence[float]) -> list[float]:
    return list(accumulate((width + CELL_GAP for width in widths[:-1]), initial=PAD))


_Part = tuple[SheetRow, Sequence[SheetColumn]]


def _fitted(row: SheetRow, columns: Sequence[SheetColumn], inside: float) -> list[_Part]:
    if len(row) <= len(columns):
        return [(row, columns)]
    even = [SheetColumn(least=25)] * len(row)
    return [(row, even)] if _least(even) <= inside else _folded(row, even, inside)


def _folded(row: SheetRow, columns: Sequence[SheetColumn], inside: float) -> list[_Part]:
    """Splits a row that is too wide into lines, in which each cell carries its column's title."""
    parts: list[tuple[list[SheetCell], list[SheetColumn]]] = [([], [])]
    for number, (cell, column) in enumerate(zip(row, columns, strict=False)):
        if cell == "":
            continue
        spans = number == len(row) - 1 and len(row) < len(columns)
        least = column.least
        if column.title:
            if isinstance(cell, WriteIn) and spans:
                cell = _titled(cell, cell.label)
            elif isinstance(cell, WriteIn) or (number and not spans):
                cell = _titled(cell, column.title)
            least = _usual_width(cell, column) if number else inside / MM
        narrower = SheetColumn(least=min(least, inside / MM))
        if parts[-1][0] and _least([*parts[-1][1], narrower]) > inside:
            parts.append(([], []))
        parts[-1][0].append(cell)
        parts[-1][1].append(narrower)
    return [(some or [""], kept or [SheetColumn()]) for some, kept in parts]


def _usual_width(cell: SheetCell, column: SheetColumn) -> float:
    """Estimates a cell's width in millimetres. One that is wider wraps."""
    if isinstance(cell, Track):
        return LETTER * len(cell.caption) + FINGER * cell.length + 2
    if isinstance(cell, WriteIn):
        return LETTER * len(cell.caption) + column.least
    return LETTER * len(cell if isinstance(cell, str) else f"{cell.lead} {cell.text}")


def on_a_screen(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """Leaves out the empty boxes that only a pen could fill in, and the rows that they begin."""

    def is_for_a_pen(cell: SheetCell) -> bool:
        return isinstance(cell, WriteIn) and not (cell.key or cell.value)

    kept = (row for row in rows if not is_for_a_pen(row[0]))
    return [["" if is_for_a_pen(cell) else cell for cell in row] for row in kept]


def _titled(cell: SheetCell, title: str) -> SheetCell:
    if isinstance(cell, WriteIn | Track):
        return cell._replace(caption=cell.caption or title)
    words = Words(cell) if isinstance(cell, str) else cell
    return Words(f"{words.lead} {words.text}", title)


def _row(
    style: SheetStyle, row: SheetRow, columns: Sequence[SheetColumn], inside: float, ruled: bool
) -> Iterator[Strip]:
    widths = _widths(columns, inside)
    lefts = _lefts(widths)
    widths[len(row) - 1] = inside + PAD - lefts[len(row) - 1]
    made = [
        cells.lay_out(style, cell, width, column.centred and len(row) == len(columns))
        for cell, width, column in zip(row, widths, columns, strict=False)
    ]
    has_box = any(isinstance(cell, WriteIn) for cell in row)
    # Each cell's first line is centred on one level, whatever kind of cell it is.
    firsts = [_first_line(style, cell, each) for cell, each in zip(row, made, strict=True)]
    level = max(firsts) / 2
    margin = (0.5 if has_box else 0.85 if ruled else 0.45) * MM
    rigid = max((each.height for each in made if not each.text), default=0)
    lines = max((each.text.lines.line_count for each in made if each.text), default=0)
    whole = lines if lines <= KEPT_WHOLE else max(2, ceil(rigid / LINE))
    drawables: list[Drawable] = []
    boxes: list[PlacedBox] = []
    bottom = 0.0
    for each, left, first in zip(made, lefts, firsts, strict=False):
        top = margin + level - first / 2
        drawables += shifted(each.drawables, left, top)
        boxes += [box.moved(left, top) for box in each.boxes]
        shown = min(whole, each.text.lines.line_count) if each.text else 0
        if each.text:
            drawables.append(each.text._replace(x=left, y=top, last=shown))
        bottom = max(bottom, top + (shown * LINE if each.text else each.height))
    yield Strip(bottom + (margin if whole >= lines else 0), drawables, boxes)
    for number in range(whole, lines):
        texts = [
            each.text._replace(x=left, first=number, last=number + 1)
            for each, left in zip(made, lefts, strict=False)
            if each.text and number < each.text.lines.line_count
        ]
        yield Strip(LINE + (margin if number == lines - 1 else 0), texts, keep=number == lines - 2)


def _first_line(style: SheetStyle, cell: SheetCell, made: LaidOutCell) -> float:
    if made.text:
        return LINE
    return style.box_height if isinstance(cell, WriteIn) else min(made.height, style.tick + MM)


def _grown(style: SheetStyle, box: SheetCell, width: float, growth: float) -> Strip:
    assert isinstance(box, WriteIn)
    more = box._replace(lines=box.lines + int(growth / style.box_height))
    return next(_row(style, [more], [SheetColumn()], width - 2 * PAD, False))


def _titles(style: SheetStyle, columns: Sequence[SheetColumn], inside: float) -> Strip:
    widths = _widths(columns, inside)
    titles = [
        style.typesetter.set(c.title.upper(), TextStyle(SMALL, bold=True, centred=c.centred), width)
        for c, width in zip(columns, widths, strict=True)
    ]
    height = max(title.height for title in titles) + 1.6 * MM
    texts = [Text(t, left, MM, GREY) for t, left in zip(titles, _lefts(widths), strict=True)]
    return Strip(height, [*texts, rule(0, inside + 2 * PAD, height)])


def _heading(style: SheetStyle, section: SheetSection, width: float) -> list[Strip] | None:
    """Returns the heading's strips, or None if it is too long to be a heading."""
    if not section.heading:
        return []
    if section.banner or section.figure is not None:
        return _banner(style, section, width)
    title = style.typesetter.set(section.heading.upper(), TextStyle(8, bold=True), width)
    if title.line_count > LONGEST_HEADING:
        return None
    drawables: list[Drawable] = [Text(title, 0, 0, style.colour)]
    height = title.height
    if section.aside:
        aside = style.typesetter.set(section.aside, TextStyle(7.5), width)
        beside = title.line_count == aside.line_count == 1
        if beside and title.width + aside.width + 3 * MM <= width:
            drawables.append(Text(aside, width - aside.width, 5, GREY))
        else:
            drawables.append(Text(aside, 0, height, GREY))
            height += aside.height
    height += 0.4 * MM
    return [Strip(height + 0.3 * MM, [*drawables, rule(0, width, height, style.colour)])]


def _banner(style: SheetStyle, section: SheetSection, width: float) -> list[Strip] | None:
    ink, inset = style.colour if style.ink_saving else WHITE, 2 * MM
    if section.figure:
        figure = style.typesetter.set(section.figure, TextStyle(13, bold=True), width * 0.6)
    else:
        figure = style.typesetter.set(section.aside, TextStyle(8), width * 0.45)
    taken = figure.width if figure.line_count == 1 else width * (0.6 if section.figure else 0.45)
    taken = 14 * MM if section.figure == "" else taken
    room = width - taken - 3 * inset
    title = style.typesetter.set(section.heading, TextStyle(BODY + 0.5, bold=True), room)
    if max(title.line_count, figure.line_count) > LONGEST_HEADING:
        return None
    height = max(BANNER_HEIGHT, title.height + 2 * MM, figure.height + MM)
    ground = None if style.ink_saving else style.colour
    left = width - inset - taken
    drawables: list[Drawable] = [
        Shape(QRectF(0, 0, width, height), style.colour, ground, 1.2 * MM),
        Text(title, inset, (height - title.height) / 2, ink),
    ]
    if section.figure == "":
        box = QRectF(left + MM, MM, taken, height - 2 * MM)
        drawables.append(Shape(box, style.colour, WHITE, 0.6 * MM))
    else:
        drawables.append(Text(figure, left, (height - figure.height) / 2, ink))
    return [Strip(height + 0.3 * MM, drawables)]
