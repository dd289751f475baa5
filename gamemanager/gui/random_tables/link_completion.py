"""Completes the name in a link as it is typed into one line of text."""

import re

from PySide6.QtCore import QEvent, QModelIndex, QObject, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook import links
from gamemanager.core.records.record_types import RandomTable
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import restyle
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit

_OPEN_LINK = re.compile(r"\[\[([^\[\]|#]{0,200})$")


class LineLinkCompleter(QCompleter):
    def __init__(self, line: LineEdit, campaign: Campaign, table: Bound[RandomTable]) -> None:
        super().__init__(line)
        self._line, self._campaign, self._table = line, campaign, table
        self._names = QStringListModel(self)
        self.setModel(self._names)
        self.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setWidget(line)
        popup = self.popup()
        assert popup
        restyle(popup, look="suggestions").setAccessibleName("Links")
        popup.clicked.connect(self._choose)
        self._popup = popup
        line.textEdited.connect(self._offer)

    def _open_link(self) -> re.Match[str] | None:
        text = self._line.text()
        before = text.encode("utf-16-le")[: 2 * self._line.cursorPosition()]  # as Qt counts
        return _OPEN_LINK.search(text, 0, len(before.decode("utf-16-le")))

    def _offer(self) -> None:
        link = self._open_link()
        found = links.completions(self._campaign, self._table.value, link[1]) if link else []
        self._names.setStringList([each.text for each in found])
        if found:
            self.complete()
            self._popup.setCurrentIndex(self.completionModel().index(0, 0))
        else:
            self._popup.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes Enter as a choice, which must not also finish the line."""
        is_key = event.type() == QEvent.Type.KeyPress
        if is_key and isinstance(event, QKeyEvent) and watched is self._popup:
            if event.key() in (*ENTER, Qt.Key.Key_Tab):
                self._choose(self._popup.currentIndex())
                return True
            if event.key() == Qt.Key.Key_Escape:
                self._popup.hide()
                return True
        return super().eventFilter(watched, event)

    def _choose(self, index: QModelIndex) -> None:
        self._popup.hide()
        if index.isValid() and (link := self._open_link()):
            before = f"{link.string[: link.start(1)]}{index.data()}]]"
            self._line.setText(before + link.string[link.end(1) :].removeprefix("]]"))
            self._line.setCursorPosition(len(before.encode("utf-16-le")) // 2)
