"""Lays out blocks of text in columns. Whatever does not fit goes on in the next column."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from gamemanager.core.card_content import Block
from gamemanager.printing.blocks.laid_out import BLOCK_GAP, LaidOutBlock, plain_lines
from gamemanager.printing.blocks.tables import lay_out_table
from gamemanager.printing.blocks.tick_boxes import lay_out_boxes
from gamemanager.printing.drawing import GREY, INK, Drawable, IconShape, StraightLine, Text
from gamemanager.printing.typesetter import PT, UNLIMITED, TextStyle, Typesetter

KEPT_WHOLE = 4  # lines; a block this short moves to the next column rather than break
MOST_GAP_GROWTH = 2.2  # how many times wider the gaps before headings grow, given the room


def _blank(typesetter: Typesetter, block: Block, size: float, width: float) -> LaidOutBlock:
    label, leading = typesetter.set(block.lead, TextStyle(size), UNLIMITED), size * PT * 1.9

    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        start = QPointF(x + label.width + PT * 4 * bool(block.lead), y + leading - 10)
        return [
            Text(label, x, y + leading - label.leading),
            StraightLine(start, QPointF(x + width, start.y())),
        ]

    return LaidOutBlock(1, leading, 0, drawables)


def _heading(
    typesetter: Typesetter, block: Block, size: float, width: float, accent: QColor
) -> LaidOutBlock:
    """Lays out a heading, with the key to its section's mark at the other end of the line."""
    em = size * PT
    key = typesetter.set(block.lead, TextStyle(size * 0.8), UNLIMITED) if block.icon else None
    style = TextStyle(size * 0.8, bold=True, spaced=True)
    lines = typesetter.set(block.text.upper(), style, width - (key.width + em * 1.5 if key else 0))

    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        found: list[Drawable] = [Text(lines, x, y, accent, first, last)]
        if key and not first:
            left, side = x + width - key.width, key.leading * 0.85
            place = QRectF(left - side * 1.15, y + side * 0.08, side, side)
            found += [IconShape(place, block.icon, GREY), Text(key, left, y, GREY)]
        return found

    return LaidOutBlock(lines.line_count, lines.leading, em * 0.45, drawables, heading=True)


def _bullet(typesetter: Typesetter, block: Block, size: float, width: float) -> LaidOutBlock:
    em = size * PT
    lines = typesetter.set(block.text, TextStyle(size), width - em * 1.3, block.lead)

    def mark(x: float, y: float) -> Drawable:
        return IconShape(QRectF(x, y + em * 0.1, em, em), block.icon or "circle-small", INK)

    return plain_lines(lines, em * BLOCK_GAP / 2, em * 1.3, mark)


def lay_out(
    typesetter: Typesetter,
    blocks: Sequence[Block],
    size: float,
    width: float,
    accent: QColor = GREY,
) -> list[LaidOutBlock]:
    """Lays out the blocks at one type size. Headings take the colour `accent`."""
    found: list[LaidOutBlock] = []
    for is_table, run in groupby(blocks, lambda block: block.kind in ("row", "cells")):
        if is_table:
            found += lay_out_table(typesetter, list(run), size, width)
            continue
        for block in run:
            if block.kind == "heading":
                found.append(_heading(typesetter, block, size, width, accent))
            elif block.kind == "boxes":
                found += lay_out_boxes(typesetter, block, size, width)
            elif block.kind == "blank":
                found.append(_blank(typesetter, block, size, width))
            elif block.kind == "bullet":
                found.append(_bullet(typesetter, block, size, width))
            else:
                is_note = block.kind == "note"
                style = TextStyle(size, serif=is_note, italic=is_note)
                lines = typesetter.set(block.text, style, width, block.lead)
                gap = BLOCK_GAP * (3 if block.section.endswith("notes") else 1.5)
                found.append(plain_lines(lines, size * PT * gap))
    return found


def total_height(laid_out: Sequence[LaidOutBlock]) -> float:
    """Returns the height of the blocks in one column, where the first has no gap before it."""
    heights = sum(each.before + each.lines * each.leading for each in laid_out)
    return heights - laid_out[0].before if laid_out else 0


def stacked(laid_out: Sequence[LaidOutBlock], corner: QPointF, spare: float = 0) -> list[Drawable]:
    """Draws blocks that are known to fit, with some of the spare height added before headings."""
    wide = [each.before for each in laid_out[1:] if each.heading]
    growth = min(MOST_GAP_GROWTH, 1 + max(0, spare) * 0.8 / sum(wide)) if wide else 1
    found: list[Drawable] = []
    x, y = corner.x(), corner.y()
    for number, each in enumerate(laid_out):
        y += each.before * (growth if each.heading else 1) if number else 0
        found += each.drawables(x, y, 0, each.lines)
        y += each.lines * each.leading
    return found


def shared_out(laid_out: Sequence[LaidOutBlock], columns: int) -> list[Sequence[LaidOutBlock]]:
    """Splits the blocks between one or two columns, evenly, and at a heading if one is near."""
    if columns == 1:
        return [laid_out]
    above = [0, *accumulate(each.before + each.lines * each.leading for each in laid_out)]

    def depth(at: int) -> float:
        is_clean = at == len(laid_out) or laid_out[at].heading
        return max(above[at], above[-1] - above[at]) * (1 if is_clean else 1.25)

    cuts = (at for at in range(len(laid_out), 0, -1) if not laid_out[at - 1].heading)
    cut = min(cuts, key=depth, default=0)
    return [laid_out[:cut], laid_out[cut:]]


def _fewest_lines(laid_out: LaidOutBlock) -> int:
    return laid_out.lines if laid_out.lines <= KEPT_WHOLE else 2


def _kept_with(laid_out: Sequence[LaidOutBlock], index: int) -> Sequence[LaidOutBlock]:
    """Returns what must follow a heading in its column: any further headings, and one block."""
    end = index
    while end < len(laid_out) and laid_out[end].heading:
        end += 1
    return laid_out[index + 1 : end + 1]


def fill_columns(
    laid_out: Sequence[LaidOutBlock], columns: Iterator[QRectF]
) -> list[list[Drawable]]:
    """Returns the drawables of each column used. Each column after the first must fit a line."""
    column = next(columns)
    filled: list[list[Drawable]] = [[]]
    y = column.top()
    for index, each in enumerate(laid_out):
        first, following = 0, _kept_with(laid_out, index)
        while first < each.lines:
            top = y == column.top()
            y += 0 if top else each.before
            # A heading does not stand alone at the foot of a column.
            kept = 0 if top else sum(o.before + _fewest_lines(o) * o.leading for o in following)
            fits = int((column.bottom() - y - kept + 0.01) / each.leading)
            least = (
                1
                if top or first or (index and laid_out[index - 1].heading)
                else _fewest_lines(each)
            )
            if fits < least and not (top and len(filled) > 1):
                column = next(columns)
                filled.append([])
                y = column.top()
                continue
            last = min(each.lines, first + max(1, fits))
            filled[-1] += each.drawables(column.left(), y, first, last)
            y += (last - first) * each.leading
            first = last
    return filled
