"""Starts the program and opens its first window."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from gamemanager import paths
from gamemanager.app.campaign.opener import CampaignOpener
from gamemanager.core.errors import Problem
from gamemanager.gui import theme
from gamemanager.gui.error_dialog import ErrorDialog
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.shell.keyboard_layouts import LatinKeys
from gamemanager.gui.start_up import StartUp
from gamemanager.gui.widgets.basics import attempt, finish_typing


def apply_style(app: QApplication, preferences: Preferences) -> None:
    app.setApplicationName("Game Manager")
    app.setDesktopFileName("gamemanager")  # how a Linux desktop finds the window's icon
    app.setWindowIcon(QIcon(str(paths.bundled("resources") / "icon.svg")))
    app.setFont(theme.interface_font(theme.text_size(preferences)))
    if not app.findChild(LatinKeys, "latin keys"):  # without a name, looking takes 10 ms
        LatinKeys(app).setObjectName("latin keys")
    theme.apply(app, preferences.get("theme", "System"))
    # The first style sheet brings back the desktop's own fonts for lists, menus and tooltips.
    app.setFont(app.font())


class FinderFiles(QObject):
    """Opens a file double-clicked on macOS, which arrives as an event and not an argument."""

    def __init__(self, app: QApplication, start_up: StartUp) -> None:
        super().__init__(app)
        self._start_up = start_up
        app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not (window := self._start_up.window):
            return False
        finish_typing()
        attempt(window, partial(self._start_up.open, Path(event.file())))
        return True


def start_or_say_why(start_up: StartUp, path: Path | None) -> None:
    """Opens the first window, or shows why it cannot in a dialog, as there may be no terminal."""
    try:
        start_up.start(path)
    except Problem as problem:
        if QApplication.platformName() != "offscreen":  # where nobody could dismiss it
            box = QMessageBox(QMessageBox.Icon.Critical, "Game Manager cannot start", str(problem))
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.exec()
        raise


def run(opener: CampaignOpener, path: Path | None, started: Callable[[], None]) -> int:
    app = QApplication([*sys.argv[:1], "-style", "Fusion"])  # sooner than setStyle
    preferences = Preferences(paths.user_folder())
    apply_style(app, preferences)
    app.styleHints().colorSchemeChanged.connect(
        lambda: theme.apply(app, preferences.get("theme", "System"))
    )
    start_up = StartUp(opener, preferences, Random())
    start_or_say_why(start_up, path)
    if sys.platform == "darwin":
        FinderFiles(app, start_up)
    started()
    sys.excepthook = ErrorDialog()
    return app.exec()
