"""Shows the progress of a change to many records, from reading them to the end of the write."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QProgressBar, QPushButton, QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.garbage import no_full_collections
from gamemanager.gui.widgets.progress import BREATH, ProgressPanel

WHOLE, BEFORE_SAVING = 1000, 650  # the length of the bar, and its share for making the records
AHEAD = 40  # how far it may creep past what has been counted
MANY_STEPS = 500  # above which a change is large
_HELD = (QEvent.Type.Timer, QEvent.Type.Quit, QEvent.Type.FileOpen)
_LIKE_INPUT = (QEvent.Type.Close, QEvent.Type.Shortcut, QEvent.Type.Drop)


class _WriteGuard(QObject):
    """Stops each event that could start other work. A timer that is stopped here fires later."""

    def __init__(self, takes_input: Callable[[], bool]) -> None:
        super().__init__()
        self._takes_input = takes_input

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_input = event.isInputEvent() or event.type() in _LIKE_INPUT
        if event.type() in _HELD or (is_input and not self._takes_input()):
            event.ignore()
            return True
        return False


class BulkProgressPanel(ProgressPanel):
    def __init__(self, parent: QWidget, doing: str, steps: int) -> None:
        super().__init__(parent, doing, "Nothing was changed.", steps)
        self._began = self._painted = time.monotonic()
        self._saving_since: float | None = None
        self._steps, self._counted, self._reached = steps, 0, 0

    def reach(self, done: int, total: int) -> None:
        self._steps = total
        if done >= total - 1 > 0 and self._saving_since is None:
            self._saving_since = time.monotonic()
        if self._is_due():
            self._counted = done * BEFORE_SAVING // max(1, total)
            self._reached = max(self._reached, self._counted)
            self._answer()

    def pause(self, can_stop: bool, at_once: bool) -> None:
        """Lets the windows paint and move, and Cancel be pressed, in the middle of a write."""
        self._can_stop = can_stop
        if self._dialog:
            is_wanted = at_once or self._is_due()
        else:  # for a small change on a slow disk, a dialog would only take the next keys
            is_large = self._steps > MANY_STEPS
            is_wanted = self._is_due() and (is_large or self._parent.isModal())
        if is_wanted:
            self._advance_bar()
            self._answer()

    def _answer(self) -> None:
        dialog, app = self._shown(WHOLE), QApplication.instance()
        assert app
        if self._saving_since is not None:
            dialog.setLabelText("Saving…")
        for cancel in dialog.findChildren(QPushButton):
            cancel.setEnabled(self._can_stop)
        # Once it is cancelled the dialog has gone, and input would reach the window behind it.
        guard = _WriteGuard(lambda: self._can_stop and not dialog.wasCanceled())
        app.installEventFilter(guard)
        try:
            self._handle_events(self._reached, WHOLE)
        finally:
            app.removeEventFilter(guard)

    def pulse(self) -> None:
        """Moves the bar on during a query. It handles no events, as those could use the file."""
        if self._dialog and time.monotonic() - max(self._painted, self._looked) > 2 * BREATH:
            for bar in self._dialog.findChildren(QProgressBar):
                bar.setValue(self._advance_bar())
                bar.repaint()
            self._painted = time.monotonic()

    def _advance_bar(self) -> int:
        """Moves the bar on where nothing is counted. A save is paced by the work before it."""
        if self._saving_since is None:
            self._reached = max(self._reached, min(self._reached + 2, self._counted + AHEAD))
        else:
            before, since = self._saving_since - self._began, time.monotonic() - self._saving_since
            share = since / (since + before / 2 + 1e-9)
            paced = BEFORE_SAVING + math.ceil((WHOLE - BEFORE_SAVING - 1) * share)
            self._reached = max(self._reached, paced)
        return self._reached


@contextmanager
def bulk_progress(
    parent: QWidget, campaign: Campaign, doing: str, steps: int = 0
) -> Iterator[ProgressPanel]:
    panel = BulkProgressPanel(parent, doing, steps)
    with panel, no_full_collections(), campaign.file.pulsing(panel):
        yield panel
