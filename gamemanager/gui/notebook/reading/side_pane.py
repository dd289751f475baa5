"""Builds the pane beside a page."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.calendar.side_sections import clock_section, coming_section
from gamemanager.gui.notebook.reading.backlinks import backlink_section
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.layout import scrolled, stack

# Each builds its own heading. The page's `Bound` is refreshed after every change to the campaign,
# and may be pointed at another page.
SIDE_SECTIONS: tuple[Callable[[Context, Bound[Any]], QWidget], ...] = (
    backlink_section,
    clock_section,
    coming_section,
)


class _Pane(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().named("window"))
            painter.fillRect(0, 0, 1, self.height(), theme.colours().named("line"))


def side_pane(context: Context, page: Bound[Any]) -> QWidget:
    sections = (build(context, page) for build in SIDE_SECTIONS)
    return stack(_Pane(), scrolled(*sections, pad=(12, 20, 12, 12)))
