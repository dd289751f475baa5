"""Backing up while a campaign is open, and choosing a backup to restore."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gamemanager.app import backups
from gamemanager.app.backups import Backup
from gamemanager.core.errors import Problem
from gamemanager.gui.widgets.basics import paragraph
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import column
from gamemanager.gui.widgets.listing import Listing, ListingView
from gamemanager.gui.window import Window

FIRST_MS, EVERY_MS = 1500, 15 * 60 * 1000


class Keeper(QTimer):
    """Backs up soon after the window is first painted, and then at intervals."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self.timeout.connect(self._back_up)
        self.start(FIRST_MS)

    def _back_up(self) -> None:
        self.setInterval(EVERY_MS)
        if self._window.isVisible():
            try:
                backups.back_up(self._window.context.campaign)
            except Problem as problem:
                self._window.banner.report(problem)


def _describe(backup: Backup) -> Listing:
    when = f"{backup.made.astimezone():%a %d %b %Y, %H:%M}"
    return Listing(f"{backup.campaign}, {when}", backups.summary(backup))


def ask(parent: QWidget, restore: Callable[[Backup], bool]) -> None:
    view, every = ListingView("Backups", _describe), backups.every()
    view.when_empty = "No backups yet."
    view.setSelectionMode(view.SelectionMode.SingleSelection)
    view.show_items(every, [0] if every else [])

    def choose() -> bool:
        if not view.chosen():
            raise Problem("Choose a backup first.")
        return restore(view.chosen()[0])

    told = paragraph("A backup comes back as a new campaign file. Nothing is overwritten.", "muted")
    Panel(parent, "Restore a backup", column(told, (view, 1)), {"Restore…": choose}, (560, 520))
    view.setFocus()
