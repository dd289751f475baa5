"""Pouring blocks into columns. Whatever does not fit goes on in the next one."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from gamemanager.core.card_content import Block
from gamemanager.printing.drawing import GREY, Boxes, Drawable, HorizontalLine, Text
from gamemanager.printing.typesetter import FLOOR, PT, TextStyle, Typesetter, TypesetText

UNDER = 12  # below a heading, for its rule
APART = 0.14  # of the type size, between blocks
WIDEST_KEY = 3.8  # of the type size; a longer key runs in with its row
MOST_BOXES = 60  # past this, a number says it better
KEPT_WHOLE = 4  # lines; a block this short moves to the next column rather than break
AIRIEST = 2.4  # how many times wider the gaps between blocks grow, given the room


class LaidOutBlock(NamedTuple):
    """A block at one size: so many lines, and a way to mark any run of them."""

    lines: int
    leading: float
    before: float
    marks: Callable[[float, float, int, int], list[Drawable]]  # given x, y, first and last
    heading: bool = False
    blank: bool = False  # a bare line to write on


def _plain(
    lines: TypesetText,
    before: float,
    indent: float = 0,
    lead: Callable[[float, float], Drawable] | None = None,
) -> LaidOutBlock:
    def marks(x: float, y: float, first: int, last: int) -> list[Drawable]:
        text = Text(lines, x + indent, y, first=first, last=last)
        return [text, lead(x, y)] if lead and not first else [text]

    return LaidOutBlock(lines.number, lines.leading, before, marks)


def _heading(setter: Typesetter, block: Block, size: float, width: float) -> LaidOutBlock:
    lines = setter.set(block.text.upper(), TextStyle(size * 0.8, serif=False, bold=True), width)

    def marks(x: float, y: float, first: int, last: int) -> list[Drawable]:
        under = y + (last - first) * lines.leading + 4
        return [
            Text(lines, x, y, GREY, first, last),
            HorizontalLine(QPointF(x, under), QPointF(x + width, under)),
        ]

    return LaidOutBlock(lines.number, lines.leading, size * PT * 0.45, marks, heading=True)


def _boxes(setter: Typesetter, block: Block, size: float, width: float) -> Iterator[LaidOutBlock]:
    em = size * PT
    if block.boxes > MOST_BOXES:
        yield _plain(
            setter.set(f"{block.filled} of {block.boxes}", TextStyle(size), width, block.lead),
            em * APART,
        )
        return
    if block.text:
        yield from _two_tracks(setter, block, size, width)
        return
    label, pitch = setter.set(block.lead, TextStyle(size), width), em * 1.15
    beside = label.number == 1 and label.width + em / 2 + pitch * block.boxes <= width
    if not beside and block.lead:
        yield _plain(label, em * APART)
    left = width - pitch * block.boxes + em * 0.25 if beside and block.lead else 0
    across = max(1, block.boxes if beside else int(width / pitch))

    def marks(x: float, y: float, first: int, last: int) -> list[Drawable]:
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

    yield LaidOutBlock(max(1, ceil(block.boxes / across)), label.leading, em * APART, marks)


def _two_tracks(
    setter: Typesetter, block: Block, size: float, width: float
) -> Iterator[LaidOutBlock]:
    em, main, lone = size * PT, block._replace(text=""), Block("boxes", lead=block.text, boxes=1)
    narrow = setter.set(block.text, TextStyle(size), width).width + em * 2
    left = list(_boxes(setter, main, size, max(em * 2, width - narrow - em * 1.5)))
    if len(left) > 1 or left[0].lines > 1:
        yield from (*_boxes(setter, main, size, width), *_boxes(setter, lone, size, width))
        return
    right = next(_boxes(setter, lone, size, narrow))
    yield left[0]._replace(
        before=em * 0.3,
        leading=em * 1.3,
        marks=lambda x, y, first, last: [
            *left[0].marks(x, y, 0, 1),
            *right.marks(x + width - narrow, y, 0, 1),
        ],
    )


def _blank(setter: Typesetter, block: Block, size: float, width: float) -> LaidOutBlock:
    label, leading = setter.set(block.lead, TextStyle(size), 100_000), size * PT * 1.9

    def marks(x: float, y: float, first: int, last: int) -> list[Drawable]:
        start = QPointF(x + label.width + PT * 4 * bool(block.lead), y + leading - 10)
        return [
            Text(label, x, y + leading - label.leading),
            HorizontalLine(start, QPointF(x + width, start.y())),
        ]

    return LaidOutBlock(1, leading, 0, marks, blank=not block.lead)


def _cells(setter: Typesetter, block: Block, size: float, width: float) -> LaidOutBlock:
    """In even columns, or if they are too narrow, as running text."""
    values, indent = block.text.split("\t"), size * PT * 5.8
    pitch = max(1, width - indent) / len(values)
    style = (
        TextStyle(size, centred=True) if block.lead else TextStyle(FLOOR, serif=False, centred=True)
    )
    key = setter.set(block.lead, TextStyle(size, bold=True), indent)
    row = [setter.set(value, style, pitch) for value in values]
    if any(lines.number > 1 for lines in (key, *row)):
        return _plain(setter.set(" / ".join(values), TextStyle(size), width, block.lead), 0)

    def marks(x: float, y: float, first: int, last: int) -> list[Drawable]:
        places = (Text(lines, x + indent + n * pitch, y) for n, lines in enumerate(row))
        return [Text(key, x, y), *places]

    return LaidOutBlock(1, key.leading, size * PT * APART, marks)


def lay(
    setter: Typesetter, blocks: Sequence[Block], size: float, width: float
) -> list[LaidOutBlock]:
    keys = (
        setter.set(block.lead, TextStyle(size, bold=True), size * PT * WIDEST_KEY)
        for block in blocks
        if block.kind == "row"
    )
    indent = max((key.width for key in keys if key.number == 1), default=0) + size * PT * 0.5
    return [each for block in blocks for each in _lay(setter, block, size, width, indent)]


def _lay(
    setter: Typesetter, block: Block, size: float, width: float, indent: float
) -> Iterator[LaidOutBlock]:
    em, style = size * PT, TextStyle(size, italic=block.kind == "note")
    if block.kind == "heading":
        yield _heading(setter, block, size, width)
    elif block.kind == "boxes":
        yield from _boxes(setter, block, size, width)
    elif block.kind == "cells":
        yield _cells(setter, block, size, width)
    elif block.kind == "blank":
        yield _blank(setter, block, size, width)
    elif block.kind == "bullet":
        lines = setter.set(block.text, style, width - em * 1.1, block.lead)
        yield _plain(
            lines,
            em * APART,
            em * 1.1,
            lambda x, y: Boxes([QRectF(x, y + em * 0.3, em * 0.66, em * 0.66)], block.filled),
        )
    elif (
        block.kind == "row"
        and (key := setter.set(block.lead, TextStyle(size, bold=True), em * WIDEST_KEY)).number == 1
    ):
        yield _plain(
            setter.set(block.text, style, width - indent),
            em * APART,
            indent,
            lambda x, y: Text(key, x, y),
        )
    else:
        yield _plain(
            setter.set(block.text, style, width, block.lead),
            em * APART * (2 if style.italic else 1),
        )


def depth(laid: Sequence[LaidOutBlock]) -> float:
    return sum(each.before + each.lines * each.leading + UNDER * each.heading for each in laid)


def aired(laid: Sequence[LaidOutBlock], spare: float) -> list[LaidOutBlock]:
    """With some of the spare room given to the gaps between blocks."""
    gaps = sum(each.before for each in laid)
    air = max(1, min(AIRIEST, 1 + spare * 0.8 / gaps)) if gaps else 1
    return [LaidOutBlock(each.lines, each.leading, each.before * air, *each[3:]) for each in laid]


def balanced(laid: Sequence[LaidOutBlock], height: float) -> list[list[LaidOutBlock]]:
    """Two even columns, parted at a heading; or none, if they would be too deep."""
    cuts = [index for index, each in enumerate(laid) if each.heading and index]
    if not cuts:
        return []
    cut = min(cuts, key=lambda at: max(depth(laid[:at]), depth(laid[at:])))
    halves = (laid[:cut], laid[cut:])
    if max(map(depth, halves)) > height:
        return []
    return [_ruled(aired(half, height - depth(half)), height) for half in halves]


def _ruled(laid: list[LaidOutBlock], height: float) -> list[LaidOutBlock]:
    """The room left over is shared among the runs of lines to write on."""
    ends = [
        index
        for index, each in enumerate(laid)
        if each.blank and not any(other.blank for other in laid[index + 1 : index + 2])
    ]
    if not ends:
        return laid
    share, odd = divmod(int((height - depth(laid)) / laid[ends[0]].leading), len(ends))
    more = {index: share + (place < odd) for place, index in enumerate(reversed(ends))}
    return [line for index, each in enumerate(laid) for line in [each] * (1 + more.get(index, 0))]


def _least(laid: LaidOutBlock) -> int:
    return laid.lines if laid.lines <= KEPT_WHOLE else 2


def pour(laid: Sequence[LaidOutBlock], columns: Iterator[QRectF]) -> list[list[Drawable]]:
    """The marks in each column used. Every column after the first must hold at least a line."""
    column = next(columns)
    filled: list[list[Drawable]] = [[]]
    y = column.top()
    for index, each in enumerate(laid):
        first, following = 0, laid[index + 1 : index + 2] if each.heading else ()
        while first < each.lines:
            top = y == column.top()
            y += 0 if top else each.before
            # A heading does not stand alone at the foot of a column.
            kept = 0 if top else sum(UNDER + o.before + _least(o) * o.leading for o in following)
            fits = int((column.bottom() - y - kept + 0.01) / each.leading)
            least = 1 if top or first or (index and laid[index - 1].heading) else _least(each)
            if fits < least and not (top and len(filled) > 1):
                column = next(columns)
                filled.append([])
                y = column.top()
                continue
            last = min(each.lines, first + max(1, fits))
            filled[-1] += each.marks(column.left(), y, first, last)
            y += (last - first) * each.leading + UNDER * each.heading
            first = last
    return filled
