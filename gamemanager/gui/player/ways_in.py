"""Provides the ways to another character, which all of a player's windows offer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from gamemanager.gui.library.transfer_actions import dropped
from gamemanager.gui.widgets.basics import Callback, attempt, menu_action

OPEN_SHEET, NEW_CHARACTER = "Open a sheet from my GM…", "New character…"
RUN_GAMES = "Switch to running a game"


class WaysIn(NamedTuple):
    choose_sheet: Callback
    open_file: Callable[[Path], None]
    new_character: Callback
    show_characters: Callback
    restore_backup: Callback
    run_games: Callback


def add_character_menu(menu: QMenu, window: QWidget, ways: WaysIn) -> None:
    keys = QKeySequence.StandardKey
    menu_action(menu, "player.open", OPEN_SHEET, ways.choose_sheet, keys.Open)
    menu_action(menu, "player.new", NEW_CHARACTER, ways.new_character, keys.New)
    menu_action(menu, "player.restore_backup", "Restore a backup…", ways.restore_backup)
    menu.addSeparator()
    menu_action(menu, "player.run_games", RUN_GAMES, ways.run_games)
    menu_action(menu, "player.quit", "Quit", window.close, "Ctrl+Q")


class SheetDrops(QObject):
    """Opens a file that is dropped anywhere on a window."""

    def __init__(self, window: QWidget, open_file: Callable[[Path], None]) -> None:
        super().__init__(window)
        self._window, self._open_file = window, open_file
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and len(paths := dropped(event.mimeData())) == 1):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the file
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # Later, so that whatever it was dragged from is not kept waiting.
            opening = partial(self._open_file, paths[0])
            QTimer.singleShot(0, self, lambda: attempt(self._window, opening))
        return True
