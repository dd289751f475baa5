"""Defines the colours of printed notes, and what is drawn on them besides plain shapes."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QTextLayout

from gamemanager.printing.drawing import INK, WHITE, Drawable
from gamemanager.printing.icon_shapes import draw_icon

NAVY, LINE, CREAM, PALE_BLUE = map(QColor, ("#27425f", "#cfc9bc", "#f4f2ed", "#edf1f6"))
TONES = {
    "text": INK,
    "muted": QColor("#5d626b"),
    "accent": QColor("#9a3b26"),
    "warning": QColor("#8a5a00"),
    "secret": QColor("#8a5a00"),
    "good": QColor("#2f6f4f"),
    "navy": NAVY,
    "white": WHITE,
}


class NotesStrip(NamedTuple):
    """Holds something that is never divided, such as a line of text or a picture."""

    height: float
    marks: Sequence[Drawable]


class TextLine(NamedTuple):
    layout: QTextLayout
    number: int

    def paint(self, painter: QPainter) -> None:
        self.layout.lineAt(self.number).draw(painter, QPointF())


class Plate(NamedTuple):
    """Is a rounded rectangle, or a rule if it has no height."""

    place: QRectF
    edge: QColor | None = None
    fill: QColor | None = None
    radius: float = 0
    weight: float = 5
    is_dashed: bool = False

    def paint(self, painter: QPainter) -> None:
        dashes = Qt.PenStyle.DashLine if self.is_dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(self.edge, self.weight, dashes) if self.edge else Qt.PenStyle.NoPen)
        painter.setBrush(self.fill or Qt.BrushStyle.NoBrush)
        if self.place.height():
            painter.drawRoundedRect(self.place, self.radius, self.radius)
        else:
            painter.drawLine(self.place.topLeft(), self.place.topRight())


class NotesIcon(NamedTuple):
    place: QRectF
    name: str
    ink: QColor

    def paint(self, painter: QPainter) -> None:
        draw_icon(painter, self.place, self.name, self.ink)


class PictureMark(NamedTuple):
    """Is a picture that is read only when it is painted, so a long booklet holds few at once."""

    place: QRectF
    read: Callable[[], QImage]

    def paint(self, painter: QPainter) -> None:
        painter.drawImage(self.place, self.read())


class PageReference(NamedTuple):
    """Gives a page's number in a space of a fixed width, so that knowing it moves no text."""

    place: QRectF
    baseline: float
    font: QFont
    key: str
    numbers: Mapping[str, int]  # which is filled in once everything is laid out
    ink: QColor

    def paint(self, painter: QPainter) -> None:
        number = self.numbers[self.key]
        words = f"p.{number}" if number < 100 else str(number)
        Plate(self.place, LINE, None, self.place.height() / 4, 4).paint(painter)
        left = self.place.center().x() - QFontMetricsF(self.font).horizontalAdvance(words) / 2
        painter.setFont(self.font)
        painter.setPen(self.ink)
        painter.drawText(QPointF(left, self.baseline), words)


class CodeLine(NamedTuple):
    """Sets letters at an even pitch, since none of our typefaces has one of its own."""

    letters: Sequence[str]
    pitch: float
    baseline: float
    font: QFont

    def paint(self, painter: QPainter) -> None:
        metrics = QFontMetricsF(self.font)
        painter.setFont(self.font)
        painter.setPen(INK)
        for place, letter in enumerate(self.letters):
            width = metrics.horizontalAdvance(letter)
            painter.save()
            painter.translate((place + 0.5) * self.pitch, self.baseline)
            painter.scale(min(1.15, self.pitch / max(width, 1)), 1)
            painter.drawText(QPointF(-width / 2, 0), letter)
            painter.restore()
