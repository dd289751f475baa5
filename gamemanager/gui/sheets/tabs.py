"""Builds the tabs of a record's page."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtWidgets import QTabWidget, QWidget

from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.layout import WidgetSlot, scrolled
from gamemanager.gui.widgets.use_tracking import note_use


class Tab(NamedTuple):
    id: str  # the last tab used is saved under it, so it must never change
    title: str
    build: Callable[[], QWidget]


# Format 1 saved the last tab by its title.
RELEASED_TITLES = {
    "Violence": "violence",
    "1001 Nights": "nights",
    "Infinitas": "infinitas",
    "Family and notes": "notes",
    "Notes": "notes",
    "History": "history",
    "Figures": "figures",
    "Card": "card",
}


def tabs(context: Context, pages: Sequence[Tab], memory: str) -> QTabWidget:
    """Builds tabs whose pages are made when first shown, and remembers the last one used."""
    widget, slots, ids = QTabWidget(), [WidgetSlot() for _ in pages], [page.id for page in pages]
    widget.tabBar().setAccessibleName("Parts of the sheet")
    for page, slot in zip(pages, slots, strict=True):
        widget.addTab(slot, page.title)

    def show(index: int) -> None:
        if not slots[index].content:
            slots[index].hold(scrolled(pages[index].build()))

    last = context.preferences.get(memory, "")
    last = RELEASED_TITLES.get(last, last)
    widget.setCurrentIndex(ids.index(last) if last in ids else 0)
    show(widget.currentIndex())
    widget.currentChanged.connect(show)
    widget.currentChanged.connect(lambda index: context.preferences.put(memory, ids[index]))
    widget.currentChanged.connect(lambda: note_use(widget))
    return widget


def cards_tab(context: Context, record: Bound[Any]) -> QWidget:
    from gamemanager.gui.printing import preview  # not needed to start

    return preview.cards_tab(context, record)
