"""Shows the progress of a change to many records, from reading them to the end of the write."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.gui.widgets.progress import BREATH, ProgressPanel

WHOLE, BEFORE_SAVING = 1000, 650  # the length of the bar, and its share for what can be cancelled


class BulkProgressPanel(ProgressPanel):
    _is_saving, _painted = False, 0.0

    def reach(self, done: int, total: int) -> None:
        super().reach(done * BEFORE_SAVING // max(1, total), WHOLE)
        if self._dialog and done >= total - 1 and not self._is_saving:
            self._is_saving = True
            self._dialog.setLabelText("Saving…")
            for cancel in self._dialog.findChildren(QPushButton):
                cancel.setEnabled(False)
            self._dialog.repaint()

    def pulse(self) -> None:
        """Moves the bar on during a query. It handles no events, as those could use the file."""
        if self._dialog and time.monotonic() - self._painted > BREATH:
            for bar in self._dialog.findChildren(QProgressBar):
                bar.setValue(bar.value() + ((WHOLE - bar.value()) // 12 if self._is_saving else 1))
                bar.repaint()
            self._painted = time.monotonic()


@contextmanager
def bulk_progress(
    parent: QWidget, campaign: Campaign, doing: str, steps: int = 0
) -> Iterator[ProgressPanel]:
    panel = BulkProgressPanel(parent, doing, "Nothing was changed.", steps)
    with panel, campaign.file.pulsing(panel.pulse):
        yield panel
