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
from gamemanager.gui.widgets.basics import attempt, finish_typing
from gamemanager.gui.workspace import Workspace


def apply_style(app: QApplication, preferences: Preferences) -> None:
    app.setApplicationName("Game Manager")
    app.setDesktopFileName("gamemanager")  # how a Linux desktop finds the window's icon
    app.setWindowIcon(QIcon(str(paths.bundled("resources") / "icon.svg")))
    app.setFont(theme.interface_font(theme.text_size(preferences)))
    if not app.findChild(LatinKeys, "latin keys"):  # without a name, looking takes 10 ms
        LatinKeys(app).setObjectName("latin keys")
    theme.apply(app, preferences.get("theme", "System"))


class FinderFiles(QObject):
    """Opens a file double-clicked on macOS, which arrives as an event and not an argument."""

    def __init__(self, app: QApplication, workspace: Workspace) -> None:
        super().__init__(app)
        self._workspace = workspace
        app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not (window := self._workspace.window):
            return False
        path = Path(event.file())
        if path.resolve() != window.campaign.file.path.resolve():
            finish_typing()
            attempt(window, partial(self._workspace.open, path))
        return True


def start_or_say_why(workspace: Workspace, path: Path | None) -> None:
    """Starts the workspace, or shows why it cannot in a dialog, as there may be no terminal."""
    try:
        workspace.start(path)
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
    workspace = Workspace(opener, preferences, Random())
    start_or_say_why(workspace, path)
    if sys.platform == "darwin":
        FinderFiles(app, workspace)
    started()
    sys.excepthook = ErrorDialog()
    return app.exec()
