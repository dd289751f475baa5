"""Defines the text, shapes and pictures on a printed page. They ignore the window's theme."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from gamemanager.printing.icon_shapes import draw_icon
from gamemanager.printing.typesetter import TypesetText

INK, GREY, RULE, WHITE = (QColor(name) for name in ("#1c1e22", "#55595f", "#a9abb0", "#ffffff"))
FAINT = QColor("#d9d9d6")
LINE_WIDTH = 4


class Drawable(Protocol):
    def paint(self, painter: QPainter) -> None: ...


class Text(NamedTuple):
    lines: TypesetText
    x: float
    y: float
    ink: QColor = INK
    first: int = 0
    last: int | None = None

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self.ink)
        origin = QPointF(self.x, self.y - self.first * self.lines.leading)
        if not self.first and self.last in (None, self.lines.line_count):
            self.lines.layout.draw(painter, origin)
            return
        for number in range(self.first, self.last or self.lines.line_count):
            self.lines.layout.lineAt(number).draw(painter, origin)


class Shape(NamedTuple):
    place: QRectF
    edge: QColor | None = INK
    fill: QColor | QBrush | None = None
    radius: float = 0

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(self.edge, LINE_WIDTH) if self.edge else Qt.PenStyle.NoPen)
        painter.setBrush(self.fill or Qt.BrushStyle.NoBrush)
        if self.radius:
            painter.drawRoundedRect(self.place, self.radius, self.radius)
        else:
            painter.drawRect(self.place)


class Boxes(NamedTuple):
    places: Sequence[QRectF]
    filled: int

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(INK, LINE_WIDTH))
        for some, brush in ((self.places[: self.filled], INK), (self.places[self.filled :], WHITE)):
            if some:
                painter.setBrush(brush)
                painter.drawRects(list(some))


class StraightLine(NamedTuple):
    start: QPointF
    end: QPointF
    ink: QColor = RULE

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(self.ink, LINE_WIDTH))
        painter.drawLine(self.start, self.end)


class PictureBox(NamedTuple):
    place: QRectF
    image: QImage  # square

    def paint(self, painter: QPainter) -> None:
        painter.drawImage(self.place, self.image)


class IconShape(NamedTuple):
    place: QRectF
    name: str
    ink: QColor = INK

    def paint(self, painter: QPainter) -> None:
        draw_icon(painter, self.place, self.name, self.ink)


class Moved(NamedTuple):
    """Draws some marks from another origin, turned clockwise about it."""

    drawables: Sequence[Drawable]
    x: float
    y: float
    turn: int = 0

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(self.x, self.y)
        painter.rotate(self.turn)
        paint(painter, self.drawables)
        painter.restore()


def paint(painter: QPainter, drawables: Sequence[Drawable]) -> None:
    for mark in drawables:
        mark.paint(painter)
