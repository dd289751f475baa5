"""Lays out a labelled row of boxes to tick, in groups of five."""

from collections.abc import Iterator
from math import ceil

from PySide6.QtCore import QRectF

from gamemanager.core.card_content import Block
from gamemanager.printing.blocks.laid_out import BLOCK_GAP, LaidOutBlock, plain_lines
from gamemanager.printing.drawing import Boxes, Drawable, Text
from gamemanager.printing.typesetter import PT, TextStyle, Typesetter

MOST_BOXES = 60  # more than this are written as a number
GROUP = 5
SIDE, PITCH, BETWEEN_GROUPS = 0.88, 1.08, 0.55  # as shares of the type size


def _left_of(number: int, em: float) -> float:
    return em * (number * PITCH + number // GROUP * BETWEEN_GROUPS)


def lay_out_boxes(
    typesetter: Typesetter, block: Block, size: float, width: float
) -> Iterator[LaidOutBlock]:
    em = size * PT
    if block.text:
        yield from _two_tracks(typesetter, block, size, width)
        return
    if block.boxes > MOST_BOXES:
        count = f"{block.filled or '____'} of {block.boxes}"
        yield plain_lines(typesetter.set(count, TextStyle(size), width, block.lead), em * BLOCK_GAP)
        return
    label = typesetter.set(block.lead, TextStyle(size, bold=True), width)
    span = _left_of(max(0, block.boxes - 1), em) + em * SIDE
    beside = label.line_count == 1 and label.width + em / 2 + span <= width
    if not beside and block.lead:
        yield plain_lines(label, em * BLOCK_GAP)
    left = width - span if beside and block.lead else 0
    groups = int((width + em * BETWEEN_GROUPS) / _left_of(GROUP, em))
    across = max(1, block.boxes if beside else groups * GROUP)

    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        cells = (divmod(n, across) for n in range(first * across, min(block.boxes, last * across)))
        top, side = y + em * 0.17 - first * label.leading, em * SIDE
        places = [
            QRectF(x + left + _left_of(column, em), top + row * label.leading, side, side)
            for row, column in cells
        ]
        marks = Boxes(places, max(0, block.filled - first * across))
        return [Text(label, x, y), marks] if beside and block.lead else [marks]

    yield LaidOutBlock(max(1, ceil(block.boxes / across)), label.leading, em * BLOCK_GAP, drawables)


def _two_tracks(
    typesetter: Typesetter, block: Block, size: float, width: float
) -> Iterator[LaidOutBlock]:
    em, main, lone = size * PT, block._replace(text=""), Block("boxes", lead=block.text, boxes=1)
    narrow = typesetter.set(block.text, TextStyle(size, bold=True), width).width + em * 1.6
    left = list(lay_out_boxes(typesetter, main, size, max(em * 2, width - narrow - em * 1.5)))
    if len(left) > 1 or left[0].lines > 1:
        for each in (main, lone):
            yield from lay_out_boxes(typesetter, each, size, width)
        return
    right = next(lay_out_boxes(typesetter, lone, size, narrow))
    yield left[0]._replace(
        drawables=lambda x, y, first, last: [
            *left[0].drawables(x, y, 0, 1),
            *right.drawables(x + width - narrow, y, 0, 1),
        ],
    )
