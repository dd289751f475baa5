"""Defines the pages in the middle of the encounter window, each with one main button on Enter."""

import re
from typing import Protocol

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.state import Command
from gamemanager.core.text import shortened
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import Button, Callback, attempt, box_to_leave, paragraph
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.layout import STRETCH, LayoutPart, column, row, scrolled, stack


class RunCommand(Protocol):
    def __call__(
        self, command: Command, by_hand: bool = False, overruled: bool = False
    ) -> None: ...


def main_button(text: str, callback: Callback) -> Button:
    button = Button(text, callback, "primary", "Enter")
    button.least = QSize(132, 38)
    return button


class ActionPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.main: Button | None = None
        self.keys: dict[str, Callback] = {}

    def refresh(self) -> None:
        """Brings the page up to date. Pages that stay up while the fight moves on override it."""

    def leave(self) -> None:
        """Prepares the page to be put aside. Pages that will be shown again override it."""

    def handle_key(self, event: QKeyEvent, usual_focus: QWidget | None = None) -> bool:
        """Acts on a key that no field wanted, and returns whether it was one of this page's.

        Esc in a text box moves the focus to the page's own box, or else to `usual_focus`.
        """
        if (box := box_to_leave(event)) and box is not self.focusProxy():
            (self.focusProxy() or usual_focus or self).setFocus()
            return True
        key = QKeySequence(event.keyCombination()).toString().removeprefix("Num+")
        if not event.text().isascii() and event.text().upper() in self.keys:
            key = event.text().upper()  # the user has bound a letter of their own alphabet
        callback = self.keys.get(key) if key else None  # a dead key has no name
        if event.key() in ENTER and self.main and not callback:
            callback = self.main.click
        if callback and not event.isAutoRepeat():
            attempt(self, callback)
        return callback is not None

    def lay_out(
        self,
        title: str,
        body: list[LayoutPart],
        left: list[LayoutPart],
        right: list[LayoutPart],
        pinned: LayoutPart = None,
    ) -> None:
        """Arranges the page. `pinned` stays in view above the buttons, however long the body is."""
        self.title = paragraph(look="title")
        self._body = scrolled(self.title, *body, gap=12, pad=(20, 12, 20, 8))
        foot = column(pinned, row(*left, STRETCH, *right, self.main), pad=(20, 0, 20, 12))
        stack(self, (self._body, 1), foot)
        self.start_with_title(title)

    def start_with_title(self, title: str) -> None:
        """Sets the title and scrolls back to the top."""
        # Words do not wrap.
        self.title.setText(re.sub(r"\S+", lambda word: shortened(word[0], 24), title))
        self._body.verticalScrollBar().setValue(0)
        announce(self, title)


class AnnouncementPage(ActionPage):
    def __init__(
        self,
        title: str,
        body: list[LayoutPart],
        verb: str = "",
        callback: Callback | None = None,
        *others: LayoutPart,
    ) -> None:
        super().__init__()
        self.main = main_button(verb, callback) if callback else None
        self.lay_out(title, body, list(others), [])
