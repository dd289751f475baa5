"""Shows the Ctrl+K palette, which finds any command, button on screen or record by its name."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QMainWindow,
    QMenu,
    QPushButton,
    QWidget,
)

from gamemanager.core.errors import Problem
from gamemanager.core.text import fold, name_distance, name_key
from gamemanager.gui.widgets.basics import Button, Callback, attempt
from gamemanager.gui.widgets.dialogs import size_up
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import column, wrap
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

MOST = 60


class PaletteEntry(NamedTuple):
    name: str
    where: str
    callback: Callback
    key: str = ""
    is_switch: bool = False  # such as a tag or a chip


def title_of(action: QAction) -> str:
    return action.text().replace("&&", "\0").replace("&", "").replace("\0", "&")


def menu_actions(menu: QMenu, where: str, filled: bool = True) -> Iterator[tuple[QAction, str]]:
    """Yields each action and where it is. `filled` includes submenus that fill as they open."""
    if filled:
        menu.aboutToShow.emit()
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu):
            yield from (
                menu_actions(inner, f"{where} › {title_of(action)}", filled) if filled else ()
            )
        elif action.text():
            yield action, where


def menus_of(window: QMainWindow) -> list[QMenu]:
    return window.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly)


def _commands(window: QMainWindow) -> Iterator[PaletteEntry]:
    menus = [(menu, title_of(menu.menuAction())) for menu in menus_of(window)]
    for button in window.findChildren(QAbstractButton):
        name = button.accessibleName()
        if not (name and button.isVisible() and button.isEnabled() and button.window() is window):
            continue
        if isinstance(button, QPushButton) and (menu := button.menu()):
            menus.append((menu, name))
        else:
            key = button.key if isinstance(button, Button) else ""
            yield PaletteEntry(name, _place_of(button), button.click, key, button.isCheckable())
    for menu, title in menus:
        for action, where in menu_actions(menu, title):
            if action.isEnabled():
                yield PaletteEntry(
                    title_of(action), where, action.trigger, action.shortcut().toString()
                )


def _place_of(button: QWidget) -> str:
    """Returns the heading that a button is under, which tells one “None” from another."""
    part = button.parentWidget()
    while part and not part.isWindow():
        if part.accessibleName():
            return f"On screen, under {part.accessibleName()}"
        part = part.parentWidget()
    return "On screen"


def _looks_alike(one: PaletteEntry, other: PaletteEntry) -> bool:
    return (one.name, one.where) == (other.name, other.where)


class CommandPalette(QDialog):
    def __init__(
        self, window: QMainWindow, records: Callable[[str], Iterable[PaletteEntry]]
    ) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Find a command or a record")
        self._window, self._records, self._commands = window, records, list(_commands(window))
        self._line = LineEdit("Find", placeholder="A command, a combatant or a record")
        self._list = ListingView[PaletteEntry](
            "Found", lambda found: Listing(found.name, found.where, total=found.key)
        )
        self._list.when_empty = "Nothing matches."
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.clicked.connect(self._choose)
        self._line.textChanged.connect(self._find)
        wrap(self, column(self._line, (self._list, 1)), (12, 12, 12, 12))
        size_up(self, 520, 440)
        self._find("")
        self.show()
        self.activateWindow()

    def _find(self, text: str) -> None:
        wanted = name_key(text)
        words = wanted.split()
        found = [
            f for f in self._commands if all(word in fold(f"{f.name} {f.where}") for word in words)
        ]
        self._found_records = list(self._records(text)) if wanted else []
        found += self._found_records
        found.sort(
            key=lambda f: (
                # A switch comes after a place or a record that differs from it only in case.
                max(name_distance(f.name, text), 2 if f.is_switch else 0),
                not fold(f.name).startswith(wanted),
                wanted not in fold(f.name),
                not (wanted or f.key),  # before any typing, the commands that earned a key
            )
        )
        self._list.show_items(found[:MOST], [0] if found else [])

    def _choose(self) -> None:
        for found in self._list.chosen():
            self.accept()
            self._window.activateWindow()
            attempt(self._window, partial(self._do, found))

    def _do(self, chosen: PaletteEntry) -> None:
        """Finds the entry again and runs it, since the window may have changed meanwhile."""
        now = (*_commands(self._window), *self._records(self._line.text()))
        shown = (*self._commands, *self._found_records)
        # Several may look alike, and then the place among them tells which was meant.
        place = [f for f in shown if _looks_alike(f, chosen)].index(chosen)
        alike = [f for f in now if _looks_alike(f, chosen)]
        if len(alike) != sum(_looks_alike(f, chosen) for f in shown):
            raise Problem(f"“{chosen.name}” is no longer there to choose.")
        alike[place].callback()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._choose()
        elif by := {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key()):
            beside = self._list.listings.index(self._list.currentIndex().row() + by)
            if beside.isValid():
                self._list.setCurrentIndex(beside)
        else:
            super().keyPressEvent(event)
