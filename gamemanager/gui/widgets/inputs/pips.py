"""Shows a small number as a row of dots."""

from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets import key_groups
from gamemanager.gui.widgets.basics import attempt


class Pips(QAbstractSlider, key_groups.GroupMember):
    """Edits a number by arrows, digits or clicks. A click on the last full dot empties it.

    It is a slider so that a screen reader can read and set its value.
    """

    def __init__(self, bound: Bound[int], name: str, most: int, least: int = 0) -> None:
        super().__init__()
        self._bound, self._most, self._least = bound, most, least
        self.setAccessibleName(name)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        bound.watch(self._show)
        self.valueChanged.connect(self._set)

    def _show(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setRange(min(value, self._least), max(value, self._most))
            self.setValue(value)
        self.setAccessibleDescription(f"{value} of {self._most}")
        self.update()

    def set_most(self, most: int) -> None:
        self._most = most
        self._show(self._bound.value)
        self.updateGeometry()

    def _set(self, value: int) -> None:
        if not attempt(self, lambda: self._bound.set(max(self._least, min(self._most, value)))):
            self._show(self._bound.value)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return key_groups.tab_past_group(self, partial(super().focusNextPrevChild, forward))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        key_groups.enter_group(self, event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the page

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
        elif not key_groups.handle_group_key(self, event):
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, side = theme.colours(), self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(QColor(colours.text), 1, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            for dot in range(self._most):
                full = dot < self.value()
                edge = colours.accent if full else colours.faint
                painter.setPen(QPen(QColor(edge), 1.2))
                painter.setBrush(QColor(colours.accent) if full else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(
                    QRectF(dot * side, 0, side, side).adjusted(3.5, 3.5, -3.5, -3.5)
                )
