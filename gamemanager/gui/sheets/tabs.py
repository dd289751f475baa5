"""Builds the tabs of a record's page."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.layout import WidgetSlot, scrolled


def tabs(context: Context, pages: dict[str, Callable[[], QWidget]], memory: str) -> QTabWidget:
    """Builds tabs whose pages are made when first shown, and remembers the last one used."""
    widget, slots, titles = QTabWidget(), [WidgetSlot() for _ in pages], list(pages)
    widget.tabBar().setAccessibleName("Parts of the sheet")
    for title, slot in zip(titles, slots, strict=True):
        widget.addTab(slot, title)

    def show(index: int) -> None:
        if not slots[index].content:
            slots[index].hold(scrolled(pages[titles[index]]()))

    last = context.preferences.get(memory, "")
    widget.setCurrentIndex(titles.index(last) if last in titles else 0)
    show(widget.currentIndex())
    widget.currentChanged.connect(show)
    widget.currentChanged.connect(lambda index: context.preferences.put(memory, titles[index]))
    return widget


def cards_tab(context: Context, record: Bound[Any]) -> QWidget:
    from gamemanager.gui.printing import preview  # not needed to start

    return preview.cards_tab(context, record)
