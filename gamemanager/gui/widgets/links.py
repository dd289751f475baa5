"""Provides a label whose text is a link, and menus that open on a right click."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QWidget

from gamemanager.gui.widgets.basics import (
    MenuChoice,
    attempt,
    fill_on_show,
    finish_typing,
    restyle,
    squeezable,
)


class LinkLabel(QLabel):
    """Shows plain text that lights up under the pointer, and is followed by a click.

    A press is passed on to the parent, so the card that holds a link can still be dragged by it.
    """

    def __init__(self, text: str = "", look: str = "strong") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(True)
        self.setMouseTracking(True)
        self._pressed_at: QPoint | None = None
        squeezable(restyle(self, look=look))

    def leads_somewhere(self) -> bool:
        return True

    def follow(self) -> None:
        raise NotImplementedError

    def _is_on_text(self, event: QMouseEvent) -> bool:
        text = self.fontMetrics().boundingRect(self.rect(), Qt.TextFlag.TextWordWrap, self.text())
        return 0 <= event.position().x() <= text.right() + 4 and self.leads_somewhere()

    def _light(self, on: bool) -> None:
        restyle(self, link="lit" if on else "")
        if on:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.unsetCursor()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = event.position().toPoint() - (self._pressed_at or QPoint())
        if moved.manhattanLength() >= QApplication.startDragDistance():
            self._pressed_at = None
        self._light(self._is_on_text(event))
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._light(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_click = event.button() == Qt.MouseButton.LeftButton and self._is_on_text(event)
        self._pressed_at = event.position().toPoint() if is_click else None
        event.ignore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_pressed, self._pressed_at = self._pressed_at is not None, None
        if was_pressed and finish_typing():
            attempt(self, self.follow)
        else:
            event.ignore()


def pop_up(widget: QWidget, point: QPoint, choices: Iterable[MenuChoice]) -> None:
    """Opens a menu at a point in a widget, unless there are no choices."""
    if offered := list(choices):
        menu = fill_on_show(QMenu(widget.window()), lambda: offered)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(widget.mapToGlobal(point))


def with_context_menu(widget: QWidget, choices: Callable[[], Iterable[MenuChoice]]) -> QWidget:
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(lambda at: pop_up(widget, at, choices()))
    return widget
