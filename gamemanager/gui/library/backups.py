"""Backing up while a campaign is open, and choosing a backup to restore."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from gamemanager.app import backups
from gamemanager.app.backups import Backup
from gamemanager.core.errors import Problem
from gamemanager.core.fight import Badge
from gamemanager.gui.widgets.basics import paragraph
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import column
from gamemanager.gui.widgets.listing import Listing, ListingView
from gamemanager.gui.window import Window
from gamemanager.storage.failures import Damaged

LOOK_EVERY_MS = 1500
FIRST_MS, EVERY_MS = 1600, 15 * 60 * 1000


class Keeper(QObject):
    """Looks after the file, from soon after the first paint: its spare, and its backups."""

    def __init__(self, window: Window, mend: Callable[[Path, Problem], None]) -> None:
        super().__init__(window)
        self._window, self._campaign, self._mend = window, window.context.campaign, mend
        self._looking, self._backing_up = QTimer(self), QTimer(self)
        self._looking.timeout.connect(self._look)
        self._backing_up.timeout.connect(self._back_up)
        self._looking.start(LOOK_EVERY_MS)
        self._backing_up.start(FIRST_MS)

    def finish(self) -> None:
        """The end of an evening is backed up too."""
        if self._backing_up.isActive():
            self._stop()
            with suppress(Problem):
                backups.back_up(self._campaign)

    def _stop(self) -> None:
        self._looking.stop()
        self._backing_up.stop()

    def _look(self) -> None:
        """For what another window has written, too."""
        try:
            self._campaign.refresh()
            self._campaign.file.keep_spare()
        except Damaged as problem:
            self._stop()
            self._mend(self._campaign.file.path, problem)
        except Problem as problem:
            if not self._campaign.file.unsaved:
                self._window.banner.report(problem)

    def _back_up(self) -> None:
        self._backing_up.setInterval(EVERY_MS)
        try:
            backups.back_up(self._campaign)
        except Problem as problem:
            self._window.banner.report(problem)


def describe(backup: Backup) -> Listing:
    when = f"{backup.made.astimezone():%a %d %b %Y, %H:%M}"
    badges = (Badge("Unsaved edits", "warning"),) * backup.has_unsaved_edits
    return Listing(f"{backups.title(backup)}, {when}", backups.summary(backup), badges)


def ask(parent: QWidget, restore: Callable[[Backup], bool]) -> None:
    view, every = ListingView("Backups", describe), backups.every()
    view.when_empty = "No backups yet. They are made as you work, and when you close a campaign."
    view.setSelectionMode(view.SelectionMode.SingleSelection)
    view.show_items(every, [0] if every else [])

    def choose() -> bool:
        if not view.chosen():
            raise Problem("Choose a backup first.")
        return restore(view.chosen()[0])

    told = paragraph("A backup comes back as a new campaign file. Nothing is overwritten.", "muted")
    content = column(told, (view, 1), gap=12)
    panel = Panel(parent, "Restore a backup", content, {"Restore…": choose}, (560, 520))
    panel.buttons[0].setEnabled(bool(every))
    view.setFocus()
