"""Draws the icon of each kind of goal, and the boxes that count its progress."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gamemanager.core.records.goals import GoalKind
from gamemanager.gui import theme
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon

GOAL_ICONS: dict[GoalKind, str] = {
    "hold": "chess-rook",
    "task": "flag-checkered",
    "capture": "handcuffs",
    "escape": "run-fast",
    "protect": "shield-account",
    "deadline": "timer-sand",
}
MOST_BOXES = 8  # any more are written as a number


class GoalEmblem(QWidget):
    def __init__(self, kind: GoalKind) -> None:
        super().__init__()
        self._kind, side = kind, icon_side(self.fontMetrics()) + 4
        self.setFixedSize(side, side + 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.rect(), GOAL_ICONS[self._kind], "accent")


class ProgressBoxes(QWidget):
    def __init__(self, done: int, needed: int, tone: str) -> None:
        super().__init__()
        self._done, self._needed, self._tone = done, needed, tone
        self._side = self.fontMetrics().height() * 2 // 3
        self.setFixedSize(needed * (self._side + 4), self._side + 2)
        self.setAccessibleName(f"{done} of {needed}")

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = theme.colours().named(self._tone)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, 1))
            for place in range(self._needed):
                painter.setBrush(colour if place < self._done else Qt.BrushStyle.NoBrush)
                box = QRectF(place * (self._side + 4) + 0.5, 0.5, self._side, self._side)
                painter.drawRoundedRect(box, 2, 2)
