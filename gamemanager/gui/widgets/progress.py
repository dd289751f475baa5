"""Shows the progress of long work that runs on the window's own thread."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from gamemanager.core.errors import Problem
from gamemanager.gui.widgets.dialogs import with_text

T = TypeVar("T")
BREATH = 0.05  # seconds of work between looks at the Cancel button; the first comes after two


class ProgressPanel:
    """Appears once work proves long. Cancel stops it with a Problem that says `undone`."""

    def __init__(self, parent: QWidget, doing: str, undone: str, total: int = 0) -> None:
        self._parent, self._doing, self._undone, self._total = parent, doing, undone, total
        self._dialog: QProgressDialog | None = None
        self._can_stop = True
        self._done, self._looked = 0, time.monotonic() + BREATH

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._dialog:
            self._dialog.hide()
            self._dialog.deleteLater()

    def reach(self, done: int, total: int) -> None:
        if self._is_due():
            self._handle_events(done, total)

    def _handle_events(self, done: int, total: int) -> None:
        dialog = self._shown(total)
        dialog.setMaximum(total)
        dialog.setValue(min(done, total))
        QApplication.processEvents()
        if self._can_stop and dialog.wasCanceled():
            raise Problem(f"Cancelled. {self._undone}")
        self._looked = time.monotonic()

    def _is_due(self) -> bool:
        return time.monotonic() - self._looked >= BREATH

    def _shown(self, total: int) -> QProgressDialog:
        if not self._dialog:
            self._dialog = QProgressDialog(self._doing, "Cancel", 0, total, self._parent)
            self._dialog.setWindowTitle(self._doing.removesuffix("…"))
            self._dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            self._dialog.setMinimumWidth(with_text(360))
            self._dialog.setAutoReset(False)
            self._dialog.show()
        return self._dialog

    def show_now(self) -> None:
        self._looked = -math.inf
        self.reach(self._done, self._total)

    def breathe(self) -> None:
        """Lets the window answer before a slow stretch, if the panel has appeared already."""
        if self._dialog:
            self.show_now()

    def step(self) -> None:
        self._done += 1
        self.reach(self._done, self._total)

    def through(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.step()
            yield item
