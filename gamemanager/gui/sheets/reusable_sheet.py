"""Keeps one record's page to show the next, since building it afresh makes browsing slow."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QApplication, QDialog, QFrame, QScrollArea, QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.records.record_types import Character, Page
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.layout import laid_out_once, wrap
from gamemanager.gui.widgets.use_tracking import TracksUse

Reused = TypeVar("Reused", Character, Page)


class ReusableSheet(QFrame, TracksUse, Generic[Reused]):
    """Holds a page that can be pointed at another record for as long as it is only looked at.

    Once anything on it has been typed in or pressed, it belongs to its record for good. So no
    typing, undo step, open panel or uncovered secret can ever pass to another record.
    """

    def __init__(
        self,
        campaign: Campaign,
        record: Bound[Reused],
        build: Callable[[Bound[Reused]], QWidget],
    ) -> None:
        super().__init__()
        self._campaign = campaign
        self._record: Bound[Reused] = record
        self._built_for = self._circumstances(record.value)
        self._shown: Bound[Reused] = Bound(
            lambda: self._record.value,
            self._write,
            saver=record.saver,
            is_cut_off=record.is_cut_off,
            subject=lambda: self._record.value.id,
        )
        record.on_refresh(self._shown.refresh)
        wrap(self, build(self._shown))

    def can_show(self, other: Character | Page) -> bool:
        window = self.window()
        return not (
            self.is_used
            or other.kind == "monster"  # its page is shaped by its own tables
            or self._circumstances(other) != self._built_for
            or self.isAncestorOf(window.focusWidget() or window)
            or QApplication.activePopupWidget()
            or QApplication.activeModalWidget()
            or any(isinstance(w, QDialog) and w.isVisible() for w in window.children())
        )

    def point_at(self, other: Bound[Reused]) -> None:
        self._record = other
        with laid_out_once(self):
            self._shown.refresh()
        for area in self.findChildren(QScrollArea):
            area.verticalScrollBar().setValue(0)

    def _circumstances(self, record: Character | Page) -> object:
        """Returns what a page takes as fixed. The revision stands for the rules and settings."""
        return record.kind, self._campaign.revision, QApplication.font()

    def _write(self, new: Reused, typing: str) -> None:
        self.is_used = True
        self._record.set_even_if_cut_off(new, typing)
