"""Builds the pane beside a page."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.reading.backlinks import backlink_section
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.layout import scrolled

# Each builds its own heading. The page's `Bound` is refreshed after every change to the campaign,
# and may be pointed at another page.
SIDE_SECTIONS: tuple[Callable[[Context, Bound[Any]], QWidget], ...] = (backlink_section,)


def side_pane(context: Context, page: Bound[Any]) -> QWidget:
    return scrolled(*(build(context, page) for build in SIDE_SECTIONS), pad=(12, 20, 12, 12))
