"""Opens a campaign, whatever state its file is in, and switches from one campaign to another."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtWidgets import QApplication

from gamemanager import paths
from gamemanager.app.campaign import backups
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.failures import Damaged, Foreign, Missing
from gamemanager.app.campaign.opener import CampaignOpener, default_is_missing
from gamemanager.core.errors import Problem
from gamemanager.gui.library import recovery
from gamemanager.gui.library.campaign_menu import begin_at_start_page
from gamemanager.gui.library.window import LibraryWindow
from gamemanager.gui.players_screen.screen import PlayersScreen
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.shell.context import Context, SystemScreens

WELCOME = (
    "This is an example campaign, to try things in. "
    "Campaign › New starts your own, and F1 opens the manual."
)
UPGRADED = (
    "This campaign has been upgraded, so the earlier version of the program cannot open it. "
    "A backup was made first."
)


def all_systems() -> tuple[SystemScreens, ...]:
    from gamemanager.gui.systems import SYSTEMS  # not needed to start

    return SYSTEMS


def _is_default(path: Path) -> bool:
    return path.resolve() == paths.default_campaign().resolve()


class Workspace:
    def __init__(self, opener: CampaignOpener, preferences: Preferences, chance: Random) -> None:
        self.opener, self.preferences, self._chance = opener, preferences, chance
        self.window: LibraryWindow | None = None
        self.become_a_player: Callable[[Path | None], None] = lambda sheet: None

    def start(self, path: Path | None) -> LibraryWindow:
        """Opens the campaign asked for, or else the last one used, or else one that will open."""
        default = paths.default_campaign()
        spares = [default.with_stem(f"{default.stem} {number}") for number in range(2, 100)]
        recent, failed = self.preferences.recent, list[tuple[Path, Problem]]()
        own = {each.resolve(): each for each in (default, spares[0])}
        last = [own.get(each, each) for each in recent[:1]]
        for each in dict.fromkeys((*filter(None, [path]), *last, default, *spares)):
            is_unused = each.resolve() not in recent and not os.path.exists(each)  # noqa: PTH110
            example = is_unused and each != path and each in (default, *spares)
            try:
                campaign = self._opened_at_start(each, each == path, example)
                if example:
                    begin_at_start_page(campaign, self.preferences)
                window = self.show(campaign)
            except Problem as problem:
                failed.append((each, problem))
                continue
            if each != path and each in spares and not failed and default_is_missing():
                failed.append((default, Missing(f"“{default}” is still missing.")))
            if failed:
                self._explain(window, failed, example)
            elif example:
                window.banner.tell(WELCOME)
            else:
                recovery.offer_unsaved_edits(window)
            return window
        raise failed[0][1]

    def _opened_at_start(self, path: Path, is_asked_for: bool, example: bool) -> Campaign:
        if path == paths.default_campaign() and (example or os.path.exists(path)):  # noqa: PTH110
            return self.opener.open_default()
        if is_asked_for or example:
            return self.opener.open_or_create(path, example)
        return self.opener.open(path)

    def _explain(
        self, window: LibraryWindow, failed: list[tuple[Path, Problem]], example: bool
    ) -> None:
        """Says why the window shows another campaign than the one that the GM expects."""
        default, name = paths.default_campaign(), window.campaign.file.path.name
        worth_telling = [failed[0], *(each for each in failed[1:] if each[0] == default)]
        instead = f"the example campaign, in “{name}”," if example else f"“{name}”"
        reasons = " ".join(dict.fromkeys(str(why) for _, why in worth_telling))
        window.banner.report(Problem(f"{reasons} This is {instead} instead."))
        for path, why in worth_telling:
            if self._could_be_mended(path, why):
                self.offer_to_mend(path, why)
                return

    def open(self, path: Path) -> None:
        """Opens a campaign. If its file has replaced the open one, both versions are kept."""
        try:
            campaign = self.opener.open(path)
        except Problem as problem:
            if not self._could_be_mended(path, problem):
                raise
            self.offer_to_mend(path, problem)
            return
        file = self.window.campaign.file if self.window else None
        if file and file.is_replaced and file.path.resolve() == path.resolve():
            self._move_to_other_version(campaign)
        else:
            recovery.offer_unsaved_edits(self.show(campaign))

    def _move_to_other_version(self, other: Campaign) -> None:
        assert self.window
        try:
            kept = backups.keep_own_version(self.window.campaign)
        except Problem:
            other.close()
            raise
        self.window.campaign.file.given_up = True
        window = self.show(other)
        window.banner.tell(f"This is the other version. Yours is kept as “{kept}”.")
        recovery.bring_changes(window, kept)

    def show(self, campaign: Campaign) -> LibraryWindow:
        old = self.window
        campaign.file.carries_on = True
        context = Context(
            campaign,
            all_systems,
            self.preferences,
            self._chance,
            self.open,
            self._move_to,
            open_record=lambda record_id: window.open_record(record_id),
            open_section=lambda section_id: window.open_section(section_id),
            open_fight=lambda fight_id: window.fights.open(fight_id),
            players=PlayersScreen(campaign, self.preferences),
            become_a_player=lambda sheet: self.become_a_player(sheet),
        )
        open_again = partial(self.open, campaign.file.path)
        try:
            if old and old.isVisible() and not recovery.may_close(old, open_again):
                raise Problem("Save these edits first.")
            if old:
                old.remember_layout()
            window = LibraryWindow(context, self.opener, self.show, self.offer_to_mend)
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
        if campaign.file.path in self.opener.upgraded:
            self.opener.upgraded.remove(campaign.file.path)
            window.banner.tell(UPGRADED)
        QApplication.setQuitOnLastWindowClosed(True)
        return window

    def _move_to(self, copy: Path) -> None:
        assert self.window
        campaign, left = self.opener.open(copy), self.window.campaign.file
        left.given_up = True
        window = self.show(campaign)
        told = f"You are now working in “{copy}”."
        if copy.resolve() != left.path.resolve():
            told += f" “{left.path.name}” does not have your latest edits."
        for each in (window, *window.fights.by_fight.values()):
            each.banner.tell(told)

    def offer_to_mend(self, path: Path, problem: Problem) -> None:
        assert self.window
        if not isinstance(problem, Missing):
            recovery.offer(self.window, path, problem, partial(self._mend, path))
            return
        afresh = partial(self._start_afresh, path) if _is_default(path) else None
        recovery.offer_missing(self.window, path, partial(self._put_back, path), afresh)

    def _put_back(self, path: Path, backup: backups.Backup) -> None:
        backups.restore(backup, path)
        self.show(self.opener.open(path)).banner.tell(f"The backup is restored as “{path}”.")

    def _start_afresh(self, path: Path) -> None:
        campaign = self.opener.create(path, example=True)
        begin_at_start_page(campaign, self.preferences)
        self.show(campaign).banner.tell(WELCOME)

    def _could_be_mended(self, path: Path, problem: Problem) -> bool:
        if isinstance(problem, Missing):  # without its folder, its drive may only be unplugged
            has_folder = os.path.isdir(path.parent)  # noqa: PTH112
            return _is_default(path) or (has_folder and backups.last_good(path) is not None)
        if isinstance(problem, Foreign):  # somebody else's file, unless it was once a campaign
            return backups.last_good(path) is not None
        return isinstance(problem, Damaged)

    def _mend(self, path: Path, backup: backups.Backup | None) -> None:
        assert self.window
        damaged = self.window.campaign.file if self.window.campaign.file.path == path else None
        told = backups.replace_damaged(path, backup, damaged.close if damaged else lambda: None)
        if damaged:
            damaged.given_up = True
        self.show(self.opener.open(path)).banner.tell(told)
