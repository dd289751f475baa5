"""Lays out and paints the words, badges and boxes in a cell of the party's table."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from gamemanager.core.columns.party_columns import PartyCell, Phrase
from gamemanager.core.combat.state import Badge
from gamemanager.gui import theme
from gamemanager.gui.widgets.painting.text_painter import text_painter

GAP, BADGE_PAD = 4, 5
CellPart = Phrase | Badge | str  # a string is the tone of a box


class PlacedPart(NamedTuple):
    part: CellPart
    place: QRect


def _width(part: CellPart, font: QFont) -> int:
    if isinstance(part, Phrase):
        return text_painter(font).width(part.text)
    if isinstance(part, Badge):
        return text_painter(font, theme.SMALL).width(part.text) + 2 * BADGE_PAD
    return text_painter(font).height * 2 // 3


def _parts(cell: PartyCell) -> tuple[CellPart, ...]:
    return (*cell.phrases, *cell.badges, *cell.boxes)


def widths(cell: PartyCell, font: QFont) -> tuple[int, int]:
    """Returns the width of the cell's widest part, and of all its parts on one line."""
    each = [_width(part, font) for part in _parts(cell)] or [0]
    whole = sum(each) + GAP * (len(each) - 1)
    return whole if cell.boxes else max(each), whole


def line_height(font: QFont) -> int:
    return text_painter(font).height + 3


def lay_out(cell: PartyCell, font: QFont, room: QRect) -> list[PlacedPart]:
    """Wraps the parts like words, and centres their lines in the height of `room`."""
    placed, left, top, height = [], 0, 0, line_height(font)
    for part in _parts(cell):
        width = min(_width(part, font), room.width())
        if left and left + width > room.width():
            left, top = 0, top + height
        placed.append(PlacedPart(part, QRect(left, top, width, height)))
        left += width + GAP
    shift = QPoint(room.left(), room.top() + (room.height() - top - height) // 2)
    return [PlacedPart(part, place.translated(shift)) for part, place in placed]


def height_for(cell: PartyCell, font: QFont, width: int) -> int:
    tops = {each.place.top() for each in lay_out(cell, font, QRect(0, 0, width, 0))}
    return len(tops) * line_height(font)


def share_out(least: Sequence[int], most: Sequence[int], room: int) -> list[int]:
    """Gives each column a width, so that together they fill the room.

    Where they do not all fit on one line, the widest wrap first.
    """
    if sum(most) <= room:
        found = [each + (room - sum(most)) // len(most) for each in most]
    elif sum(least) >= room:
        found = [each * room // sum(least) for each in least]
    else:
        caps = (
            [max(low, min(high, cap)) for low, high in zip(least, most, strict=True)]
            for cap in range(min(max(most), room), -GAP, -GAP)
        )
        found = next(each for each in caps if sum(each) <= room)
    found[0] += room - sum(found)
    return found


def paint(painter: QPainter, placed: PlacedPart, font: QFont, is_pointed_at: bool) -> None:
    (part, place), colours = placed, theme.colours()
    if isinstance(part, Phrase):
        letters = text_painter(font)
        painter.setPen(colours.named("accent" if is_pointed_at else part.tone))
        text = letters.fitted(part.text, place.width())
        letters.write(painter, place.left(), place.top(), place.height(), text)
    elif isinstance(part, Badge):
        letters = text_painter(font, theme.SMALL)
        top = place.center().y() - letters.height // 2
        painter.setPen(colours.named(part.tone))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        outline = QRectF(place.left() + 0.5, top + 0.5, place.width() - 1, letters.height)
        painter.drawRoundedRect(outline, 4, 4)
        text = letters.fitted(part.text, place.width() - 2 * BADGE_PAD)
        letters.write(painter, place.left() + BADGE_PAD, top, letters.height, text)
    else:
        _paint_box(painter, place, part)


def _paint_box(painter: QPainter, place: QRect, tone: str) -> None:
    colours, side = theme.colours(), place.width() - 1
    box = QRectF(place.left() + 0.5, place.center().y() - side // 2 + 0.5, side, side)
    painter.setPen(colours.named(tone or "muted"))
    painter.setBrush(colours.named(tone) if tone else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, 2, 2)
    if tone == "bad":  # crossed, so that colour is not the only signal
        cross = box.adjusted(side / 4, side / 4, -side / 4, -side / 4)
        painter.setPen(colours.named("panel"))
        painter.drawLine(cross.topLeft(), cross.bottomRight())
        painter.drawLine(cross.bottomLeft(), cross.topRight())
