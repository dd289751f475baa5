"""Shows a small number as a row of dots."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import attempt


class Pips(QWidget):
    """Edits a number by arrows, digits or clicks. A click on the last full dot empties it."""

    def __init__(self, bound: Bound[int], name: str, most: int, least: int = 0) -> None:
        super().__init__()
        self._bound, self._most, self._least = bound, most, least
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        bound.watch(self._show)

    def _show(self, value: int) -> None:
        self.setAccessibleDescription(f"{value} of {self._most}")
        self.update()

    def _set(self, value: int) -> None:
        attempt(self, lambda: self._bound.set(max(self._least, min(self._most, value))))

    def sizeHint(self) -> QSize:
        side = self.fontMetrics().height()
        return QSize(side * self._most, side)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        dot = int(event.position().x()) // self.height() + 1
        self._set(dot - (dot == self._bound.value))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {Qt.Key.Key_Right.value: 1, Qt.Key.Key_Left.value: -1}.get(event.key())
        if by or event.text().isdecimal():
            self._set(self._bound.value + by if by else int(event.text()))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, side = theme.colours(), self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for dot in range(self._most):
                full = dot < self._bound.value
                edge = (
                    colours.text if self.hasFocus() else colours.accent if full else colours.faint
                )
                painter.setPen(QPen(QColor(edge), 1.2))
                painter.setBrush(QColor(colours.accent) if full else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(
                    QRectF(dot * side, 0, side, side).adjusted(3.5, 3.5, -3.5, -3.5)
                )
