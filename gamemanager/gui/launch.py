"""Starting the program."""

import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gamemanager import paths
from gamemanager.app.shelf import Shelf
from gamemanager.gui import theme
from gamemanager.gui.desk import Desk
from gamemanager.gui.mishaps import Mishaps
from gamemanager.gui.preferences import Preferences

READABLE_POINTS = 10


def dress(app: QApplication, preferences: Preferences) -> None:
    app.setApplicationName("Game Manager")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(paths.bundled("resources") / "icon.svg")))
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), READABLE_POINTS))
    app.setFont(font)
    theme.apply(app, preferences.get("theme", "System"))


def run(shelf: Shelf, path: Path | None, started: Callable[[], None]) -> int:
    app = QApplication(sys.argv[:1])
    preferences = Preferences(paths.user_folder())
    dress(app, preferences)
    app.styleHints().colorSchemeChanged.connect(
        lambda: theme.apply(app, preferences.get("theme", "System"))
    )
    desk = Desk(shelf, preferences, Random())
    desk.start(path)
    started()
    sys.excepthook = Mishaps()
    return app.exec()
