"""Lays out one cell of a sheet: some words, a box to write in, or a track to tick."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from gamemanager.core.card_content import colour_of_kind
from gamemanager.core.sheet_content import SheetCell, Track, Words, WriteIn
from gamemanager.printing.drawing import (
    FAINT,
    GREY,
    INK,
    RULE,
    WHITE,
    Drawable,
    Shape,
    StraightLine,
    Text,
)
from gamemanager.printing.typesetter import LEADING, MM, PT, TextStyle, Typesetter, TypesetText

BODY, SMALL = 9.0, 7.0  # points
LINE = BODY * PT * LEADING
SHADE = QColor("#edf1f6")
MOST_TICKS = 60  # a longer track is a box to write the number in
MOST_LINES_IN_A_BOX = 12  # a longer value is plain text, which can go on to another page
IN_A_GROUP = 5
INSET, WRITING_LINE = 1.2 * MM, 6.5 * MM


class PlacedBox(NamedTuple):
    """Says where a box that changes in play is. Lengths are in tenths of a point."""

    cell: WriteIn | Track
    place: QRectF
    ticks: Sequence[QRectF] = ()  # none for a track that is so long that its number is written

    def moved(self, x: float, y: float) -> "PlacedBox":
        ticks = [each.translated(x, y) for each in self.ticks]
        return PlacedBox(self.cell, self.place.translated(x, y), ticks)


class LaidOutCell(NamedTuple):
    height: float
    drawables: Sequence[Drawable] = ()
    boxes: Sequence[PlacedBox] = ()
    text: Text | None = None  # the part that may break between pages


class SheetStyle(NamedTuple):
    typesetter: Typesetter
    colour: QColor
    ink_saving: bool
    narrow: bool  # for a phone, where boxes must be large enough for a finger
    empty_boxes: bool  # the boxes that change in play are drawn without what is in them

    @property
    def box_height(self) -> float:
        return (6.5 if self.narrow else 4.9) * MM

    @property
    def tick(self) -> float:
        return (4.6 if self.narrow else 2.8) * MM


def colour_for(kind: str) -> QColor:
    return QColor(colour_of_kind(kind))


def shifted(drawables: Sequence[Drawable], x: float, y: float) -> list[Drawable]:
    """Moves the text, shapes and lines that sheets are made of."""
    moved: list[Drawable] = []
    for each in drawables:
        if isinstance(each, Text):
            moved.append(each._replace(x=each.x + x, y=each.y + y))
        elif isinstance(each, StraightLine):
            by = QPointF(x, y)
            moved.append(each._replace(start=each.start + by, end=each.end + by))
        else:
            assert isinstance(each, Shape)
            moved.append(each._replace(place=each.place.translated(x, y)))
    return moved


def rule(left: float, right: float, y: float, ink: QColor = FAINT) -> StraightLine:
    return StraightLine(QPointF(left, y), QPointF(right, y), ink)


def lay_out(style: SheetStyle, cell: SheetCell, width: float, centred: bool = False) -> LaidOutCell:
    if isinstance(cell, Track):
        return _track(style, cell, width, centred)
    if isinstance(cell, WriteIn):
        return _write_in(style, cell, width)
    return _words(style, Words(cell) if isinstance(cell, str) else cell, width, centred)


def _words(style: SheetStyle, words: Words, width: float, centred: bool) -> LaidOutCell:
    bold = words.look in ("strong", "label")
    look = TextStyle(BODY, serif=words.look == "prose", bold=bold, centred=centred)
    lines = style.typesetter.set(words.text, look, width, words.lead)
    ink = {"muted": GREY, "group": GREY, "label": style.colour}.get(words.look, INK)
    return LaidOutCell(lines.height, text=Text(lines, 0, 0, ink))


def _caption(style: SheetStyle, caption: str, width: float) -> TypesetText:
    return style.typesetter.set(caption, TextStyle(BODY, bold=True), width)


def _write_in(style: SheetStyle, box: WriteIn, width: float) -> LaidOutCell:
    drawables: list[Drawable] = []
    left, height, margin = 0.0, 0.0, (style.box_height - LINE) / 2
    if box.caption:
        caption = _caption(style, box.caption, width * 0.6)
        left = (caption.width if caption.line_count == 1 else width * 0.6) + 1.5 * MM
        height = caption.height + 2 * margin
        drawables.append(Text(caption, 0, margin))
    value = style.typesetter.set(box.value, TextStyle(BODY), width - left - 2 * INSET)
    if value.line_count > MOST_LINES_IN_A_BOX:
        return _words(style, Words(box.value, box.caption), width, False)
    height = max(height, value.height + 2 * margin, box.lines * style.box_height)
    place = QRectF(left, 0, width - left, height)
    if box.grows and not style.empty_boxes:
        # So large a box is ruled, which is easier to write in and takes less ink.
        count = max(1, round(height / WRITING_LINE))
        drawables += [rule(left, width, height * (n + 1) / count) for n in range(count)]
    elif style.ink_saving:
        drawables.append(Shape(place, RULE, None, 0.6 * MM))
    else:
        drawables.append(Shape(place, None, SHADE, 0.6 * MM))
    if box.value and not (style.empty_boxes and box.key):
        drawables.append(Text(value, left + INSET, margin))
    return LaidOutCell(height, drawables, [PlacedBox(box, place)] if box.key else [])


def _track(style: SheetStyle, track: Track, width: float, centred: bool) -> LaidOutCell:
    if track.length > MOST_TICKS:
        of = f"{track.caption} (of {track.length})" if track.caption else f"Of {track.length}"
        written = WriteIn(track.key, track.label, str(track.filled or ""), of)
        made = _write_in(style, written, width)
        return made._replace(boxes=[each._replace(cell=track) for each in made.boxes])
    side = style.tick if track.key or not style.narrow else 2.8 * MM
    pitch, gap = side + 0.55 * MM, 1.1 * MM
    line = max(LINE, pitch)

    def start(number: int) -> float:
        return number * pitch + number // IN_A_GROUP * gap

    drawables: list[Drawable] = []
    left, top = 0.0, 0.0
    if track.caption:
        caption = _caption(style, track.caption, width)
        drawables.append(Text(caption, 0, (line - LINE) / 2))
        left = caption.width + 1.5 * MM
        if caption.line_count > 1 or left + start(min(track.length, IN_A_GROUP) - 1) + side > width:
            left, top = 0, caption.height + line - LINE
    fit = sum(left + start(n) + side <= width + 1 for n in range(track.length))
    if IN_A_GROUP < fit < track.length:
        fit -= fit % IN_A_GROUP
    fit = max(1, fit)
    if centred and not track.caption:
        left = (width - start(fit - 1) - side) / 2
    ticks = [
        QRectF(left + start(n % fit), top + n // fit * line + (line - side) / 2, side, side)
        for n in range(track.length)
    ]
    filled = 0 if style.empty_boxes and track.key else track.filled
    empty = SHADE if track.key and not style.ink_saving else WHITE
    for number, place in enumerate(ticks):
        on = number < filled
        drawables.append(Shape(place, INK if on else GREY, INK if on else empty, 14))
    height = top + max(1, ceil(track.length / fit)) * line
    boxes = [PlacedBox(track, QRectF(left, top, width - left, height - top), ticks)]
    return LaidOutCell(height, drawables, boxes if track.key else [])
