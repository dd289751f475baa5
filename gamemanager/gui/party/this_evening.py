"""Shows the evening's journal in whatever room the Party page has to spare."""

import time

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gamemanager.app.journal import evenings
from gamemanager.core.records.record_types import Evening, JournalEntry
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.journal.entry_list import EntryList
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.layout import column, heading

LEAST_LINES = 8


class ThisEvening(QWidget):
    """Has no layout, so it asks for no room. With too little of it, it shows nothing."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._campaign = context.campaign
        self._evening: Evening | None = None
        self._entries = Bound(lambda: self._evening.entries if self._evening else (), self._write)
        self._list = EntryList(context, self._entries)
        self._content = column(heading("This evening"), (self._list, 1), gap=4, pad=(0, 12, 0, 0))
        self._content.setParent(self)
        self._content.hide()

    def reload(self) -> None:
        has_room = self.height() >= LEAST_LINES * self.fontMetrics().height()
        is_wanted = has_room and self._campaign.index.is_loaded  # or a large one would start slowly
        self._evening = evenings.current(self._campaign, time.time()) if is_wanted else None
        was_hidden = self._content.isHidden()
        self._content.setVisible(bool(self._entries.value))
        self._entries.refresh()
        if was_hidden:
            self._list.scrollToBottom()

    def _write(self, entries: tuple[JournalEntry, ...], typing: str) -> None:
        if evening := self._evening:
            self._campaign.commit(f"Edit {evening.title}", [replace(evening, entries=entries)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content.setGeometry(self.rect())
        self.reload()
        self._list.scrollToBottom()
