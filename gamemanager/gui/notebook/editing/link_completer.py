"""Completes the name in a link as it is typed, after `[[` or `![[`."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Record
from gamemanager.gui.notebook.editing import pipe_tables
from gamemanager.gui.notebook.editing.selected_text import SelectedText

if TYPE_CHECKING:  # it loads the Markdown parser, which a sheet does not need
    from gamemanager.gui.notebook.editing.link_choices import LinkChoices

_OPEN_LINK = re.compile(r"(?<!\\)\[\[([^\[\]|\n]{0,200})$")
_REST_OF_LINK = re.compile(r"[^\[\]|\n]*?(\\?\|[^\[\]\n]*)?\]\]")
_KEYS = Qt.Key
_STEPS: dict[int, int] = {_KEYS.Key_Up: -1, _KEYS.Key_Down: 1}
_CHOOSING = (_KEYS.Key_Return, _KEYS.Key_Enter, _KEYS.Key_Tab)


def _open_link(now: SelectedText) -> re.Match[str] | None:
    return None if now.selected else _OPEN_LINK.search(now.text, max(0, now.end - 210), now.end)


class LinkCompleter:
    def __init__(
        self,
        box: QPlainTextEdit,
        source: Callable[[], tuple[Campaign, Record]],
        read: Callable[[], SelectedText],
        write: Callable[[SelectedText], None],
    ) -> None:
        self._box, self._source = box, source
        self._read, self._write = read, write
        self._choices: LinkChoices | None = None

    @property
    def is_open(self) -> bool:
        return self._choices is not None

    def offer(self) -> None:
        """Shows what the link at the caret could lead to, if the caret is in one."""
        link = _open_link(self._read())
        if not link or "\n" in link.string[link.end(1) : self._read().end]:
            self.close()
            return
        from gamemanager.app.notebook import links
        from gamemanager.gui.notebook.editing.link_choices import LinkChoices

        try:
            choices = links.completions(*self._source(), link[1])
        except Problem:  # a page that is too large to read has no headings to offer
            choices = []
        if not choices:
            self.close()
            return
        box, caret = self._box, self._box.textCursor()
        caret.setPosition(max(caret.block().position(), caret.position() - len(link[1])))
        corner = box.cursorRect().topLeft()
        corner.setX(min(corner.x(), box.cursorRect(caret).left()))
        place = QRect(box.viewport().mapTo(box.window(), corner), box.cursorRect().size())
        self._choices = self._choices or LinkChoices(box.window(), self._choose)
        self._choices.offer(choices, place)

    def close(self) -> None:
        if choices := self._choices:
            self._choices = None
            choices.hide()
            choices.deleteLater()

    def wants(self, event: QKeyEvent) -> bool:
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return self.is_open and is_plain and event.key() in (*_STEPS, *_CHOOSING, _KEYS.Key_Escape)

    def press(self, key: int) -> None:
        if self._choices and key in _STEPS:
            self._choices.move_by(_STEPS[key])
        elif key in _CHOOSING:
            self._choose()
        else:
            self.close()

    def before_heading(self) -> None:
        """Fills in the chosen name, so that a `#` typed after a part of it finds its headings."""
        now = self._read()
        if self._choices and (link := _open_link(now)) and link[1] and "#" not in link[1]:
            self._write(now.at(*link.span(1)).typed(self._choices.chosen.text.partition("|")[0]))

    def _choose(self) -> None:
        now = self._read()
        if self._choices and (link := _open_link(now)):
            text, rest = self._choices.chosen.text, _REST_OF_LINK.match(now.text, now.end)
            if rest and rest[1]:
                text = text.partition("|")[0] + rest[1]
            elif pipe_tables.is_in_table(now):
                text = text.replace("|", "\\|")
            self._write(now.at(link.start(1), rest.end() if rest else now.end).typed(f"{text}]]"))
        self.close()
