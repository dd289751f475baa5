"""The one campaign that is open: opening it, whatever state its file is in, and changing it."""

import os
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtWidgets import QApplication

from gamemanager import paths
from gamemanager.app import backups
from gamemanager.app.campaign import Campaign
from gamemanager.app.shelf import Shelf
from gamemanager.core.errors import Problem
from gamemanager.gui.library import recovery
from gamemanager.gui.library.window import LibraryWindow
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.system import Context, System
from gamemanager.storage.failures import Damaged, Foreign

WELCOME = (
    "This is an example campaign, to try things in. "
    "Campaign › New starts your own, and F1 opens the manual."
)


def _systems() -> tuple[System, ...]:
    from gamemanager.gui.systems import SYSTEMS  # not needed to start

    return SYSTEMS


class Desk:
    def __init__(self, shelf: Shelf, preferences: Preferences, chance: Random) -> None:
        self.shelf, self.preferences, self._chance = shelf, preferences, chance
        self.window: LibraryWindow | None = None

    def start(self, path: Path | None) -> LibraryWindow:
        """On the campaign asked for, or else the last one used, or else one that will open."""
        default = paths.default_campaign()
        spares = [default.with_stem(f"{default.stem} {number}") for number in range(2, 100)]
        failed: list[tuple[Path, Problem]] = []
        for each in dict.fromkeys(
            (*filter(None, [path]), *self.preferences.recent[:1], default, *spares)
        ):
            example = each != path and each in (default, *spares) and not os.path.exists(each)  # noqa: PTH110
            try:
                if each in (path, default, *spares):
                    window = self.show(self.shelf.open_or_create(each, example))
                else:
                    window = self.show(self.shelf.open(each))
            except Problem as problem:
                failed.append((each, problem))
                continue
            if example:
                window.banner.tell(WELCOME)
            for first, why in failed[:1]:
                window.banner.report(Problem(f"{why} This is “{each.name}” instead."))
                if self._could_be_mended(first, why):
                    self.offer_to_mend(first, why)
            return window
        raise failed[0][1]

    def open(self, path: Path) -> None:
        try:
            campaign = self.shelf.open(path)
        except Problem as problem:
            if not self._could_be_mended(path, problem):
                raise
            self.offer_to_mend(path, problem)
        else:
            self.show(campaign)

    def show(self, campaign: Campaign) -> LibraryWindow:
        old = self.window
        campaign.file.carries_on = True
        context = Context(
            campaign, _systems, self.preferences, self._chance, self.open, self._move_to
        )
        try:
            if old and old.isVisible() and not recovery.may_close(old):
                raise Problem("Save these edits first.")
            if old:
                old.remember_layout()
            window = LibraryWindow(context, self.shelf, self.show, self.offer_to_mend)
        except Problem:
            campaign.close()
            raise
        # Kept from quitting in the moment between one window and the next.
        QApplication.setQuitOnLastWindowClosed(False)
        if old:
            old.close()
            old.deleteLater()
        self.preferences.opened(campaign.file.path)
        self.window = window
        window.show()
        window.reopen_fights()
        QApplication.setQuitOnLastWindowClosed(True)
        return window

    def _move_to(self, copy: Path) -> None:
        assert self.window
        campaign, left = self.shelf.open(copy), self.window.campaign.file
        left.given_up = True
        window = self.show(campaign)
        told = (
            f"You are now working in “{copy}”. “{left.path.name}” does not have your latest edits."
        )
        for each in (window, *window.fights.by_fight.values()):
            each.banner.tell(told)

    def offer_to_mend(self, path: Path, problem: Problem) -> None:
        assert self.window
        recovery.offer(self.window, path, problem, partial(self._mend, path))

    def _could_be_mended(self, path: Path, problem: Problem) -> bool:
        if isinstance(problem, Foreign):  # somebody else's file, unless it was once a campaign
            return backups.last_good(path) is not None
        return isinstance(problem, Damaged)

    def _mend(self, path: Path, backup: backups.Backup | None) -> None:
        def release() -> None:
            if self.window and self.window.campaign.file.path == path:
                self.window.campaign.close()

        told = backups.replace_damaged(path, backup, release)
        self.show(self.shelf.open(path)).banner.tell(told)
