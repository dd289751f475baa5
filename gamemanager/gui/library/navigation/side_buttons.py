"""Makes the mouse's side buttons go back and forward, whatever they are pressed over."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gamemanager.gui.widgets.basics import attempt

_WAYS = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}


class SideButtons(QObject):
    """Watches the window as the system sees it, since lists and text boxes swallow any button."""

    def __init__(self, window: QWidget, step: Callable[[int], None]) -> None:
        super().__init__(window)
        self._window, self._step = window, step
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or event.button() not in _WAYS:
            return False
        if event.type() == QEvent.Type.MouseButtonRelease:
            attempt(self._window, partial(self._step, _WAYS[event.button()]))
        return True
