"""Starting the program, and moving between campaigns."""

import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gamemanager import paths
from gamemanager.app.campaign import Campaign
from gamemanager.app.shelf import Shelf
from gamemanager.core.errors import Problem
from gamemanager.gui import theme
from gamemanager.gui.library.window import LibraryWindow
from gamemanager.gui.mishaps import Mishaps
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.system import Context, System

READABLE_POINTS = 10


def _systems() -> tuple[System, ...]:
    from gamemanager.gui.systems import SYSTEMS  # not needed to start

    return SYSTEMS


class Desk:
    """Holds the one campaign that is open."""

    def __init__(self, shelf: Shelf, preferences: Preferences, chance: Random) -> None:
        self.shelf, self.preferences, self._chance = shelf, preferences, chance
        self.window: LibraryWindow | None = None

    def start(self, path: Path | None) -> LibraryWindow:
        if path:
            return self.show(self.shelf.open_or_create(path))
        problems = []
        for recent in self.preferences.recent[:1]:
            try:
                return self.show(self.shelf.open(recent))
            except Problem as problem:
                problems.append(problem)
        default = spare = paths.default_campaign()
        for number in range(2, 100):
            try:
                window = self.show(self.shelf.open_or_create(spare, example=True))
            except Problem as problem:
                problems.append(problem)
                spare = default.with_stem(f"{default.stem} {number}")
            else:
                if problems:
                    instead = f"This is “{spare.name}” instead. See Campaign › Restore a backup."
                    window.banner.report(Problem(f"{problems[0]} {instead}"))
                return window
        raise problems[-1]

    def show(self, campaign: Campaign) -> LibraryWindow:
        old = self.window
        # Kept from quitting in the moment between one window and the next.
        QApplication.setQuitOnLastWindowClosed(False)
        if old:
            old.close()
            old.deleteLater()
        self.preferences.opened(campaign.file.path)
        context = Context(campaign, _systems, self.preferences, self._chance)
        self.window = LibraryWindow(context, self.shelf, self.show)
        self.window.show()
        self.window.reopen_fights()
        QApplication.setQuitOnLastWindowClosed(True)
        return self.window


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
