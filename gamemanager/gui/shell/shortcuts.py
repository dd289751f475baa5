"""Lets the user change a window's keys, and saves them in the preferences by action id."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QMainWindow, QWidget

from gamemanager.core.errors import Problem
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.shell.command_palette import menu_actions, menus_of, title_of
from gamemanager.gui.shell.released_shortcuts import saved_by_title
from gamemanager.gui.widgets.basics import Button, attempt, hint, paragraph
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import column, heading, row, scrolled

# Each already means something on every action page, or moves the focus.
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
_ID = re.compile(r"[a-z]+\.[a-z0-9_]+")


class Rebindable(NamedTuple):
    """Describes something that the user can give a key to."""

    id: str  # under which the user's key is saved, so it never changes
    title: str
    key: str  # the one that it is shipped with
    heading: str = "Moves"  # in the Keys panel


def _by_id(commands: Iterable[Rebindable]) -> dict[str, Rebindable]:
    """Indexes a window's commands. A missing or repeated id is a programming error."""
    found: dict[str, Rebindable] = {}
    for command in commands:
        if not _ID.fullmatch(command.id):
            raise ValueError(
                f"“{command.title}” needs an id such as campaign.open. Add it with menu_action."
            )
        if other := found.get(command.id):
            raise ValueError(f"“{other.title}” and “{command.title}” share the id {command.id}.")
        found[command.id] = command
    return found


class Shortcuts:
    """Holds one window's keys by action id: those of its menus, and the `others` that it names."""

    def __init__(
        self,
        window: QMainWindow,
        preferences: Preferences,
        scope: str,
        others: Sequence[Rebindable],
    ) -> None:
        self._window, self._preferences, self._scope = window, preferences, scope
        actions = [
            found
            for menu in menus_of(window)
            for found in menu_actions(menu, title_of(menu.menuAction()), filled=False)
        ]
        in_menus = (
            Rebindable(action.objectName(), title_of(action), action.shortcut().toString(), menu)
            for action, menu in actions
        )
        self.commands = _by_id((*in_menus, *others))
        self._actions = {action.objectName(): action for action, _ in actions}
        self._shipped = {
            action_id: action.shortcuts() for action_id, action in self._actions.items()
        }
        self._usual = {command.id: command.key for command in self.commands.values()}
        self.listeners: list[Callable[[], None]] = []
        self._apply()

    def _saved(self) -> dict[str, str]:
        """Returns the user's own keys. Until one is changed, those of the first release apply."""
        earlier = saved_by_title(self._preferences, self._scope)
        return self._preferences.get(f"shortcuts/{self._scope}", earlier)

    def _save(self, own: dict[str, str]) -> None:
        self._preferences.put(f"shortcuts/{self._scope}", own)
        self._apply()

    @property
    def current(self) -> dict[str, str]:
        """Maps each action id to the key that it has now."""
        own = self._saved()
        return {action_id: str(own.get(action_id, key)) for action_id, key in self._usual.items()}

    def _apply(self) -> None:
        current = self.current
        taken = {key for action_id, key in current.items() if key != self._usual[action_id]}
        for action_id, action in self._actions.items():
            # A platform's second key for a command gives way to another command's first.
            others = taken | (set(current.values()) - {current[action_id]})
            usual = [each for each in self._shipped[action_id] if each.toString() not in others]
            action.setShortcuts(
                usual
                if current[action_id] == self._usual[action_id]
                else [QKeySequence(current[action_id])]
            )
        for listener in self.listeners:
            listener()

    def bind(self, action_id: str, key: str) -> None:
        if key in RESERVED:
            raise Problem(f"{key} is needed for getting about. Choose another key.")
        for menu in menus_of(self._window):
            if key and QKeySequence.mnemonic(menu.title()).toString() == key:
                title = title_of(menu.menuAction())
                raise Problem(f"{key} opens the {title} menu. Choose another key.")
        for other, its_key in self.current.items():
            # Two moves that are never on offer together may be shipped with the same key.
            shared = key == self._usual[action_id] == self._usual[other]
            if key and key == its_key and other != action_id and not shared:
                title = self.commands[other].title
                raise Problem(f"{key} is already the key for “{title}”. Clear that one first.")
        self._save(self._saved() | {action_id: key})

    def ask(self) -> None:
        edits: dict[str, QKeySequenceEdit] = {}

        def show() -> None:
            for action_id, key in self.current.items():
                edits[action_id].blockSignals(True)
                edits[action_id].setKeySequence(QKeySequence(key))
                edits[action_id].blockSignals(False)

        def typed(action_id: str, *_: object) -> None:
            attempt(
                edits[action_id],
                partial(self.bind, action_id, edits[action_id].keySequence().toString()),
            )
            show()

        def reset() -> None:
            self._save({})
            show()

        def line(command: Rebindable) -> QWidget:
            edit = edits[command.id] = QKeySequenceEdit(
                maximumSequenceLength=1, clearButtonEnabled=True
            )
            edit.setAccessibleName(f"Key for {command.title}")
            edit.keySequenceChanged.connect(partial(typed, command.id))
            return row((paragraph(command.title), 3), (edit, 2))

        about = hint(
            "Click a box and press the new key. A plain key never fires while you are typing."
        )
        groups = groupby(self.commands.values(), lambda command: command.heading)
        menus = (column(heading(menu), *map(line, commands), gap=4) for menu, commands in groups)
        content = column(about, scrolled(*menus, pad=(0, 0, 4, 0)), gap=12)
        back = Button("Put them all back", reset)
        show()
        panel = Panel(self._window, "Keys", content, {}, (520, 640), "Close", aside=back)
        panel.setFocus()  # or the next key pressed would be bound
