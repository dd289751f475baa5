"""Lays out blocks of text in columns. Whatever does not fit goes on in the next column."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from gamemanager.core.card_content import Block
from gamemanager.printing.drawing import GREY, Boxes, Drawable, StraightLine, Text
from gamemanager.printing.typesetter import PT, SMALLEST_TYPE, TextStyle, Typesetter, TypesetText

UNDER_HEADING = 12  # below a heading, for its rule
BLOCK_GAP = 0.14  # as a share of the type size
WIDEST_KEY = 3.8  # of the type size; a longer key runs in with its row
MOST_BOXES = 60  # more than this are written as a number
KEPT_WHOLE = 4  # lines; a block this short moves to the next column rather than break
MOST_GAP_GROWTH = 2.4  # how many times wider the gaps between blocks grow, given the room


class LaidOutBlock(NamedTuple):
    """Holds a block at one type size: how many lines it has, and how to draw any run of them."""

    lines: int
    leading: float
    before: float
    drawables: Callable[[float, float, int, int], list[Drawable]]  # given x, y, first and last
    heading: bool = False
    blank: bool = False  # a bare line to write on


def _plain(
    lines: TypesetText,
    before: float,
    indent: float = 0,
    lead: Callable[[float, float], Drawable] | None = None,
) -> LaidOutBlock:
    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        text = Text(lines, x + indent, y, first=first, last=last)
        return [text, lead(x, y)] if lead and not first else [text]

    return LaidOutBlock(lines.line_count, lines.leading, before, drawables)


def _heading(typesetter: Typesetter, block: Block, size: float, width: float) -> LaidOutBlock:
    lines = typesetter.set(block.text.upper(), TextStyle(size * 0.8, bold=True), width)

    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        under = y + (last - first) * lines.leading + 4
        return [
            Text(lines, x, y, GREY, first, last),
            StraightLine(QPointF(x, under), QPointF(x + width, under)),
        ]

    return LaidOutBlock(lines.line_count, lines.leading, size * PT * 0.45, drawables, heading=True)


def _boxes(
    typesetter: Typesetter, block: Block, size: float, width: float
) -> Iterator[LaidOutBlock]:
    em = size * PT
    if block.boxes > MOST_BOXES:
        yield _plain(
            typesetter.set(f"{block.filled} of {block.boxes}", TextStyle(size), width, block.lead),
            em * BLOCK_GAP,
        )
        return
    if block.text:
        yield from _two_tracks(typesetter, block, size, width)
        return
    label, pitch = typesetter.set(block.lead, TextStyle(size), width), em * 1.15
    beside = label.line_count == 1 and label.width + em / 2 + pitch * block.boxes <= width
    if not beside and block.lead:
        yield _plain(label, em * BLOCK_GAP)
    left = width - pitch * block.boxes + em * 0.25 if beside and block.lead else 0
    across = max(1, block.boxes if beside else int(width / pitch))

    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        cells = [divmod(n, across) for n in range(first * across, min(block.boxes, last * across))]
        places = [
            QRectF(
                x + left + c * pitch,
                y + (r - first) * label.leading + em * 0.17,
                em * 0.9,
                em * 0.9,
            )
            for r, c in cells
        ]
        found: list[Drawable] = [Boxes(places, max(0, block.filled - first * across))]
        return [*found, Text(label, x, y)] if beside and block.lead else found

    yield LaidOutBlock(max(1, ceil(block.boxes / across)), label.leading, em * BLOCK_GAP, drawables)


def _two_tracks(
    typesetter: Typesetter, block: Block, size: float, width: float
) -> Iterator[LaidOutBlock]:
    em, main, lone = size * PT, block._replace(text=""), Block("boxes", lead=block.text, boxes=1)
    narrow = typesetter.set(block.text, TextStyle(size), width).width + em * 2
    left = list(_boxes(typesetter, main, size, max(em * 2, width - narrow - em * 1.5)))
    if len(left) > 1 or left[0].lines > 1:
        yield from (*_boxes(typesetter, main, size, width), *_boxes(typesetter, lone, size, width))
        return
    right = next(_boxes(typesetter, lone, size, narrow))
    yield left[0]._replace(
        before=em * 0.3,
        leading=em * 1.3,
        drawables=lambda x, y, first, last: [
            *left[0].drawables(x, y, 0, 1),
            *right.drawables(x + width - narrow, y, 0, 1),
        ],
    )


def _blank(typesetter: Typesetter, block: Block, size: float, width: float) -> LaidOutBlock:
    label, leading = typesetter.set(block.lead, TextStyle(size), 100_000), size * PT * 1.9

    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        start = QPointF(x + label.width + PT * 4 * bool(block.lead), y + leading - 10)
        return [
            Text(label, x, y + leading - label.leading),
            StraightLine(start, QPointF(x + width, start.y())),
        ]

    return LaidOutBlock(1, leading, 0, drawables, blank=not block.lead)


def _cells(typesetter: Typesetter, block: Block, size: float, width: float) -> LaidOutBlock:
    """Lays out a row of cells in even columns, or as running text if those are too narrow."""
    values, indent = block.text.split("\t"), size * PT * 5.8
    pitch = max(1, width - indent) / len(values)
    style = TextStyle(size, centred=True) if block.lead else TextStyle(SMALLEST_TYPE, centred=True)
    key = typesetter.set(block.lead, TextStyle(size, bold=True), indent)
    row = [typesetter.set(value, style, pitch) for value in values]
    if any(lines.line_count > 1 for lines in (key, *row)):
        return _plain(typesetter.set(" / ".join(values), TextStyle(size), width, block.lead), 0)

    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        places = (Text(lines, x + indent + n * pitch, y) for n, lines in enumerate(row))
        return [Text(key, x, y), *places]

    return LaidOutBlock(1, key.leading, size * PT * BLOCK_GAP, drawables)


def lay_out(
    typesetter: Typesetter, blocks: Sequence[Block], size: float, width: float
) -> list[LaidOutBlock]:
    keys = (
        typesetter.set(block.lead, TextStyle(size, bold=True), size * PT * WIDEST_KEY)
        for block in blocks
        if block.kind == "row"
    )
    indent = max((key.width for key in keys if key.line_count == 1), default=0) + size * PT * 0.5
    return [
        each for block in blocks for each in _lay_out_block(typesetter, block, size, width, indent)
    ]


def _lay_out_block(
    typesetter: Typesetter, block: Block, size: float, width: float, indent: float
) -> Iterator[LaidOutBlock]:
    is_note = block.kind == "note"
    em, style = size * PT, TextStyle(size, serif=is_note, italic=is_note)
    if block.kind == "heading":
        yield _heading(typesetter, block, size, width)
    elif block.kind == "boxes":
        yield from _boxes(typesetter, block, size, width)
    elif block.kind == "cells":
        yield _cells(typesetter, block, size, width)
    elif block.kind == "blank":
        yield _blank(typesetter, block, size, width)
    elif block.kind == "bullet":
        lines = typesetter.set(block.text, style, width - em * 1.1, block.lead)
        yield _plain(
            lines,
            em * BLOCK_GAP,
            em * 1.1,
            lambda x, y: Boxes([QRectF(x, y + em * 0.3, em * 0.66, em * 0.66)], block.filled),
        )
    elif (
        block.kind == "row"
        and (
            key := typesetter.set(block.lead, TextStyle(size, bold=True), em * WIDEST_KEY)
        ).line_count
        == 1
    ):
        yield _plain(
            typesetter.set(block.text, style, width - indent),
            em * BLOCK_GAP,
            indent,
            lambda x, y: Text(key, x, y),
        )
    else:
        yield _plain(
            typesetter.set(block.text, style, width, block.lead),
            em * BLOCK_GAP * (2 if style.italic else 1),
        )


def total_height(laid_out: Sequence[LaidOutBlock]) -> float:
    return sum(
        each.before + each.lines * each.leading + UNDER_HEADING * each.heading for each in laid_out
    )


def with_wider_gaps(laid_out: Sequence[LaidOutBlock], spare: float) -> list[LaidOutBlock]:
    """Returns the blocks with some of the spare height added to the gaps between them."""
    gaps = sum(each.before for each in laid_out)
    growth = max(1, min(MOST_GAP_GROWTH, 1 + spare * 0.8 / gaps)) if gaps else 1
    return [
        LaidOutBlock(each.lines, each.leading, each.before * growth, *each[3:]) for each in laid_out
    ]


def balanced(laid_out: Sequence[LaidOutBlock], height: float) -> list[list[LaidOutBlock]]:
    """Splits the blocks at a heading into two even columns. Returns none if they do not fit."""
    cuts = [index for index, each in enumerate(laid_out) if each.heading and index]
    if not cuts:
        return []
    cut = min(cuts, key=lambda at: max(total_height(laid_out[:at]), total_height(laid_out[at:])))
    halves = (laid_out[:cut], laid_out[cut:])
    if max(map(total_height, halves)) > height:
        return []
    return [
        _with_writing_lines(with_wider_gaps(half, height - total_height(half)), height)
        for half in halves
    ]


def _with_writing_lines(laid_out: list[LaidOutBlock], height: float) -> list[LaidOutBlock]:
    """Fills the height that is left over with more blank lines to write on."""
    ends = [
        index
        for index, each in enumerate(laid_out)
        if each.blank and not any(other.blank for other in laid_out[index + 1 : index + 2])
    ]
    if not ends:
        return laid_out
    share, odd = divmod(
        int((height - total_height(laid_out)) / laid_out[ends[0]].leading), len(ends)
    )
    more = {index: share + (place < odd) for place, index in enumerate(reversed(ends))}
    return [
        line for index, each in enumerate(laid_out) for line in [each] * (1 + more.get(index, 0))
    ]


def _fewest_lines(laid_out: LaidOutBlock) -> int:
    return laid_out.lines if laid_out.lines <= KEPT_WHOLE else 2


def fill_columns(
    laid_out: Sequence[LaidOutBlock], columns: Iterator[QRectF]
) -> list[list[Drawable]]:
    """Returns the drawables of each column used. Each column after the first must fit a line."""
    column = next(columns)
    filled: list[list[Drawable]] = [[]]
    y = column.top()
    for index, each in enumerate(laid_out):
        first, following = 0, laid_out[index + 1 : index + 2] if each.heading else ()
        while first < each.lines:
            top = y == column.top()
            y += 0 if top else each.before
            # A heading does not stand alone at the foot of a column.
            kept = (
                0
                if top
                else sum(UNDER_HEADING + o.before + _fewest_lines(o) * o.leading for o in following)
            )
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
            y += (last - first) * each.leading + UNDER_HEADING * each.heading
            first = last
    return filled
