"""Provides a label for text with signs, such as ●, that our fonts lack."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from gamemanager.gui import theme
from gamemanager.gui.widgets.painting.text_painter import text_painter


class MarkedLabel(QLabel):
    """Shows one small, muted line, and draws its signs."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def sizeHint(self) -> QSize:
        letters = text_painter(self.font(), theme.SMALL)
        return QSize(letters.width(self.text()), letters.height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.colours().named("muted"))
            text_painter(self.font(), theme.SMALL).write(painter, 0, 0, self.height(), self.text())
