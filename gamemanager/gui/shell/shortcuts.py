"""Rebinding keys."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QMainWindow, QWidget

from gamemanager.core.errors import Problem
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.shell.command_palette import menu_actions, menus_of, title_of
from gamemanager.gui.widgets.basics import Button, attempt, hint, paragraph
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import column, heading, row, scrolled

# Each already means something on every stage, or moves the focus.
RESERVED = (
    "Return",
    "Enter",
    "Shift+Return",
    "Esc",
    "Tab",
    "Up",
    "Down",
    "Left",
    "Right",
    "Space",
    *"0123456789",
)


class Shortcuts:
    """One window's keys: those of its menus, and any others that it names."""

    def __init__(
        self, window: QMainWindow, preferences: Preferences, scope: str, others: Mapping[str, str]
    ) -> None:
        self._window, self._preferences, self._scope = window, preferences, f"keys/{scope}"
        self._actions = {
            title_of(action): action
            for menu in menus_of(window)
            for action, _ in menu_actions(menu, "", filled=False)
        }
        self._menus = {
            title_of(action): title_of(menu.menuAction())
            for menu in menus_of(window)
            for action in menu.actions()
        }
        self._shipped = {name: action.shortcuts() for name, action in self._actions.items()}
        self._usual = {
            name: action.shortcut().toString() for name, action in self._actions.items()
        } | dict(others)
        self.listeners: list[Callable[[], None]] = []
        self._apply()

    @property
    def current(self) -> dict[str, str]:
        own = self._preferences.get(self._scope, dict[str, str]())
        return {name: str(own.get(name, key)) for name, key in self._usual.items()}

    def _apply(self) -> None:
        current = self.current
        taken = {key for name, key in current.items() if key != self._usual[name]}
        for name, action in self._actions.items():
            # A platform's second key for a command gives way to another command's first.
            others = taken | (set(current.values()) - {current[name]})
            usual = [each for each in self._shipped[name] if each.toString() not in others]
            action.setShortcuts(
                usual if current[name] == self._usual[name] else [QKeySequence(current[name])]
            )
        for listener in self.listeners:
            listener()

    def bind(self, name: str, key: str) -> None:
        if key in RESERVED:
            raise Problem(f"{key} is needed for getting about. Choose another key.")
        for menu in menus_of(self._window):
            if key and QKeySequence.mnemonic(menu.title()).toString() == key:
                title = title_of(menu.menuAction())
                raise Problem(f"{key} opens the {title} menu. Choose another key.")
        for other, its_key in self.current.items():
            # Two moves that are never on offer together may be shipped with the same key.
            shared = key == self._usual[name] == self._usual[other]
            if key and key == its_key and other != name and not shared:
                raise Problem(f"{key} is already the key for “{other}”. Clear that one first.")
        self._preferences.put(
            self._scope, self._preferences.get(self._scope, dict[str, str]()) | {name: key}
        )
        self._apply()

    def ask(self) -> None:
        edits: dict[str, QKeySequenceEdit] = {}

        def show() -> None:
            for name, key in self.current.items():
                edits[name].blockSignals(True)
                edits[name].setKeySequence(QKeySequence(key))
                edits[name].blockSignals(False)

        def typed(name: str, *_: object) -> None:
            attempt(edits[name], partial(self.bind, name, edits[name].keySequence().toString()))
            show()

        def reset() -> None:
            self._preferences.put(self._scope, {})
            self._apply()
            show()

        def line(name: str) -> QWidget:
            edit = edits[name] = QKeySequenceEdit(maximumSequenceLength=1, clearButtonEnabled=True)
            edit.setAccessibleName(f"Key for {name}")
            edit.keySequenceChanged.connect(partial(typed, name))
            return row((paragraph(name), 3), (edit, 2))

        about = hint(
            "Click a box and press the new key. A plain key never fires while you are typing."
        )
        groups = groupby(self._usual, lambda name: self._menus.get(name, "Moves"))
        menus = (column(heading(menu), *map(line, names), gap=4) for menu, names in groups)
        content = column(about, scrolled(*menus, pad=(0, 0, 4, 0)), gap=12)
        back = Button("Put them all back", reset)
        show()
        panel = Panel(self._window, "Keys", content, {}, (520, 640), "Close", aside=back)
        panel.setFocus()  # or the next key pressed would be bound
