"""Builds the main window's Record and Go menus."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from gamemanager.gui.library.navigation.navigator import Navigator
from gamemanager.gui.library.sections import SECTIONS
from gamemanager.gui.library.selection import RecordCommand
from gamemanager.gui.widgets.basics import (
    DELETE,
    Callback,
    MenuChoice,
    fill_on_show,
    finish_typing,
    menu_action,
    sequences,
)


class RecordMenu:
    """Fills the Record menu, which is also the list's context menu."""

    def __init__(
        self,
        menu: QMenu,
        navigator: Navigator,
        printing: Callback,
        export: Callback,
        stat_blocks: Callable[[], Iterable[MenuChoice]],
    ) -> None:
        self.menu, self._navigator = menu, navigator
        keys, records = QKeySequence.StandardKey, navigator.records
        menu_action(menu, "record.new", "New", navigator.add_new, keys.New)
        menu_action(menu, "record.roll_agent", "Roll an agent", records.roll_agent, "Ctrl+R")
        menu_action(
            menu, "record.make_character", "Make a character…", records.make_agent, "Ctrl+Shift+A"
        )
        enlist = QMenu("Add to encounter", menu)
        menu.addMenu(fill_on_show(enlist, lambda: navigator.selection().encounters()))
        menu_action(menu, "record.print", "Print…", printing, keys.Print)
        menu_action(menu, "record.export", "Export…", export, "Ctrl+Shift+E")
        menu.addMenu(fill_on_show(QMenu("Copy as Markdown", menu), stat_blocks))
        menu.addSeparator()
        self._commands = {
            command: menu_action(menu, command.id, command.title, partial(self._do, command))
            for command in RecordCommand
        }
        self._commands[RecordCommand.DUPLICATE].setShortcut("Ctrl+D")
        trash = self._commands[RecordCommand.TRASH]
        trash.setShortcuts(sequences(*DELETE))
        trash.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        records.view.addAction(trash)
        records.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        records.view.customContextMenuRequested.connect(self._pop_up)
        records.record_menu = menu
        records.trash_asked.connect(trash.trigger)
        navigator.turned.connect(self._enable)

    def _pop_up(self, point: QPoint) -> None:
        self.menu.popup(self._navigator.records.view.viewport().mapToGlobal(point))

    def _enable(self) -> None:
        for command, callback in self._navigator.selection().callbacks().items():
            self._commands[command].setEnabled(callback is not None)

    def _do(self, command: RecordCommand) -> None:
        finish_typing()
        if callback := self._navigator.selection().callbacks()[command]:
            callback()


def fill_go_menu(menu: QMenu, navigator: Navigator) -> None:
    keys = QKeySequence.StandardKey
    back = menu_action(menu, "go.back", "Back", partial(navigator.step, -1), "Alt+Left", keys.Back)
    forward = menu_action(
        menu, "go.forward", "Forward", partial(navigator.step, 1), "Alt+Right", keys.Forward
    )
    for action in (back, forward):  # some desktops count Backspace, which is too easily pressed
        action.setShortcuts([k for k in action.shortcuts() if "Backspace" not in k.toString()])
    for _, sections in groupby(SECTIONS, lambda each: each.group):
        menu.addSeparator()
        for each in sections:
            go = partial(navigator.go, each)
            menu_action(menu, f"section.{each.id}", each.name, go, *filter(None, [each.key]))
