"""Decides whether the GM's window or a player's opens, and switches from one to the other."""

import os
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gamemanager import paths
from gamemanager.app.campaign.opener import CampaignOpener, default_is_missing
from gamemanager.app.player import characters
from gamemanager.core.errors import Problem
from gamemanager.gui.library.window import LibraryWindow
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.widgets.basics import attempt
from gamemanager.gui.widgets.dialogs import between_windows
from gamemanager.gui.workspace import Workspace, all_systems

if TYPE_CHECKING:  # a GM does not need it to start
    from gamemanager.gui.player.workspace import PlayerWorkspace

ROLE, GM, PLAYER = "role", "gm", "player"
SHEET_ENDINGS = (".gmsheet", ".json", ".pdf")


class StartUp:
    def __init__(self, opener: CampaignOpener, preferences: Preferences, chance: Random) -> None:
        self._opener, self._preferences, self._chance = opener, preferences, chance
        self.workspace = Workspace(opener, preferences, chance)
        self.workspace.become_a_player = self._leave_campaign
        self._question: QWidget | None = None
        self._is_playing = False

    @cached_property
    def player(self) -> "PlayerWorkspace":
        from gamemanager.gui.player.workspace import PlayerWorkspace

        return PlayerWorkspace(
            self._opener, self._preferences, self._chance, all_systems, self._choose_gm, self.open
        )

    @property
    def window(self) -> QWidget | None:
        return self._question or (self.player.window if self._is_playing else self.workspace.window)

    @property
    def _has_run_games(self) -> bool:
        has_default = os.path.exists(paths.default_campaign())  # noqa: PTH110  Path.exists can raise
        return bool(self._preferences.recent) or has_default or default_is_missing()

    @property
    def _role(self) -> str:
        """Whoever has had a campaign, and has never been asked, is a GM."""
        return self._preferences.get(ROLE, "") or (GM if self._has_run_games else "")

    def start(self, path: Path | None) -> None:
        if path and _is_sheet(path):
            try:
                self._open_sheet(path)
            except Problem as problem:
                if not self.window:
                    self.start(None)
                assert self.window
                attempt(self.window, partial(_raise, problem))
        elif path and characters.is_kept(path):
            self._play().start(path)
        elif path or self._role == GM:
            self.workspace.start(path)
        elif self._role == PLAYER:
            self._play().start()
        else:
            from gamemanager.gui.player.first_run import FirstRun

            self._question = FirstRun(self._choose_gm, self._choose_player, self.open)

    def open(self, path: Path) -> None:
        """Opens a file that has been double-clicked or dropped while a window is up."""
        open_now = getattr(self.window, "campaign", None)
        if _is_sheet(path):
            self._open_sheet(path)
        elif open_now and open_now.file.path.resolve() == path.resolve():
            return
        elif characters.is_kept(path):
            self._play().start(path)
        elif isinstance(self.window, LibraryWindow):
            self.workspace.open(path)
        else:
            self._run_games(path)

    def _open_sheet(self, path: Path) -> None:
        """Sends a sheet to the player's window, or to the GM's review if it is on its way back."""
        from gamemanager.app.player import arrivals

        in_campaign = isinstance(self.window, LibraryWindow) or not self.window
        if path.suffix.lower() == ".json" and self._role == GM and in_campaign:
            self._run_games(None).bring_in([path])  # an export does not say whom it is for
            return
        arrival = arrivals.read(path, self._preferences.recent)
        if arrival.is_for_gm and (arrival.campaign or (self._role == GM and not arrival.kept)):
            self._run_games(arrival.campaign).bring_in([path])
            return
        if not self._role:
            self._preferences.put(ROLE, PLAYER)
        is_visiting = self._role == GM and not self._is_playing
        self._play().open_sheet(path, is_visiting)

    def _leave_campaign(self, sheet: Path | None) -> None:
        if sheet:
            self._open_sheet(sheet)
        else:
            self._choose_player()

    def _choose_gm(self) -> None:
        self._run_games(None)
        self._preferences.put(ROLE, GM)

    def _choose_player(self) -> None:
        self._play().start()
        self._preferences.put(ROLE, PLAYER)

    def _close_window(self) -> None:
        if window := self.window:
            with between_windows():
                if not window.close():
                    raise Problem("Save these edits first.")
            window.deleteLater()
        self._question = self.workspace.window = None
        if self._is_playing:
            self.player.window = None

    def _play(self) -> "PlayerWorkspace":
        if not self._is_playing:
            self._close_window()
            self._is_playing = True
        return self.player

    def _run_games(self, path: Path | None) -> LibraryWindow:
        window = self.window
        if not isinstance(window, LibraryWindow):
            self._close_window()
            self._is_playing = False
            return self.workspace.start(path)
        if path and path.resolve() != window.campaign.file.path.resolve():
            self.workspace.open(path)
        return self.workspace.window or window


def _is_sheet(path: Path) -> bool:
    """Goes by the ending, unless `--db` has been given a campaign with such a name."""
    if path.suffix.lower() not in SHEET_ENDINGS:
        return False
    try:
        with path.open("rb") as file:
            return file.read(6) != b"SQLite"
    except OSError:
        return path.suffix.lower() != ".json"


def _raise(problem: Problem) -> None:
    raise problem
