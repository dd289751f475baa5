"""Backs up a campaign while it is open, and lets the GM choose a backup to restore."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign import backups
from gamemanager.app.campaign.backups import Backup
from gamemanager.app.campaign.failures import Damaged
from gamemanager.app.player import characters
from gamemanager.core.combat.state import Badge
from gamemanager.core.errors import Problem
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.widgets.basics import paragraph
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import column
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

LOOK_EVERY_MS = 1500
FIRST_MS, EVERY_MS = 1600, 15 * 60 * 1000


class AutoBackup(QObject):
    """Keeps the campaign file's spare copy and its backups, from soon after the first paint."""

    def __init__(self, window: BaseWindow, mend: Callable[[Path, Problem], None]) -> None:
        super().__init__(window)
        self._window, self._campaign, self._mend = window, window.context.campaign, mend
        self._looking, self._backing_up = QTimer(self), QTimer(self)
        self._looking.timeout.connect(self._look)
        self._backing_up.timeout.connect(self._back_up)
        self._looking.start(LOOK_EVERY_MS)
        self._backing_up.start(FIRST_MS)
        self._backed_up_for = ""  # the last reason for which the file was unsaved
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Makes the spare copy right after the first paint, so that no edit comes before it."""
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            # The second wait lets the first sheet be built and painted ahead of it.
            QTimer.singleShot(0, self, lambda: QTimer.singleShot(0, self, self._make_spare))
        return False

    def _make_spare(self) -> None:
        if self._looking.isActive():
            with suppress(Problem):  # the first look reports it
                self._campaign.file.keep_spare()

    def finish(self) -> None:
        """Stops the timers and makes a last backup, as the window closes."""
        if self._backing_up.isActive():
            self._stop()
            with suppress(Problem):
                backups.back_up(self._campaign)

    def _stop(self) -> None:
        self._looking.stop()
        self._backing_up.stop()

    def _look(self) -> None:
        """Checks the file for damage, and for what another window has written."""
        file = self._campaign.file
        try:
            file.watch()
            self._campaign.refresh()
        except Damaged as problem:
            self._stop()
            self._mend(file.path, problem)
        except Problem as problem:
            if not file.unsaved:
                self._window.banner.report(problem)
        reason = "" if file.is_locked else file.unsaved
        if reason and reason != self._backed_up_for:  # memory may now have the only copy
            with suppress(Problem):
                backups.back_up(self._campaign)
        self._backed_up_for = reason

    def _back_up(self) -> None:
        self._backing_up.setInterval(EVERY_MS)
        with suppress(Problem):  # a backup does not wait for a lock that has been noticed
            self._campaign.file.watch()
        try:
            backups.back_up(self._campaign)
        except Problem as problem:
            self._window.banner.report(problem)


def describe(backup: Backup) -> Listing:
    when = f"{backup.made.astimezone():%a %d %b %Y, %H:%M}"
    badges = (Badge("Unsaved edits", "warning"),) if backup.has_unsaved_edits else ()
    return Listing(f"{backups.title(backup)}, {when}", backups.summary(backup), badges)


def ask_which_to_restore(
    parent: QWidget, restore: Callable[[Backup], bool], of_characters: bool = False
) -> None:
    """Offers the backups of a GM's campaigns, or else those of a player's characters."""
    every = [each for each in backups.every() if characters.is_backup(each) == of_characters]
    view = ListingView("Backups", describe)
    view.when_empty = "No backups yet. They are made as you work, and when you close a campaign."
    view.setSelectionMode(view.SelectionMode.SingleSelection)
    view.show_items(every, [0] if every else [])

    def choose() -> bool:
        if not view.chosen():
            raise Problem("Choose a backup first.")
        return restore(view.chosen()[0])

    what = "character in your list" if of_characters else "campaign file"
    told = paragraph(f"A backup comes back as a new {what}. Nothing is overwritten.", "muted")
    content = column(told, (view, 1), gap=12)
    panel = Panel(parent, "Restore a backup", content, {"Restore…": choose}, (560, 520))
    panel.buttons[0].setEnabled(bool(every))
    view.setFocus()
