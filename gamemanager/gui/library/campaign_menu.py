"""Builds the Campaign menu and carries out its commands."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from gamemanager import paths
from gamemanager.app.campaign import backups
from gamemanager.app.campaign.built_ins import START_PAGE
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.opener import CampaignOpener, default_is_missing
from gamemanager.app.campaign.setup_choices import GameSetup
from gamemanager.app.library import record_edits
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted
from gamemanager.gui.library import recovery
from gamemanager.gui.library.backups import ask_which_to_restore
from gamemanager.gui.library.navigation.navigator import PLACE
from gamemanager.gui.library.sections import PARTY, section_of
from gamemanager.gui.library.transfer_actions import Transfers
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.widgets.basics import Callback, fill_on_show, finish_typing, menu_action
from gamemanager.gui.widgets.dialogs import ask_text


def pass_time(window: BaseWindow, ending: bool = False) -> None:
    from gamemanager.gui.library.pass_time import PassTime  # not needed to start

    PassTime(window, window.context, ending)


def begin_at_start_page(campaign: Campaign, preferences: Preferences) -> None:
    """Has the next window open at the example's first page, if the campaign has that page."""
    if START_PAGE in campaign.index:
        preferences.put(PLACE, [section_of("page", False).id, START_PAGE])


class CampaignMenu:
    def __init__(
        self,
        window: BaseWindow,
        opener: CampaignOpener,
        switch: Callable[[Campaign], object],
        transfers: Transfers,
    ) -> None:
        self._window, self._opener, self._switch = window, opener, switch
        self._campaign, self._transfers = window.context.campaign, transfers
        self.menu = menu = window.menu("&Campaign")
        menu_action(menu, "campaign.new", "New…", self._new, "Ctrl+Shift+N")
        menu_action(menu, "campaign.new_example", "New, from the example…", self._create)
        menu_action(menu, "campaign.open", "Open…", self._choose, QKeySequence.StandardKey.Open)
        menu.addMenu(fill_on_show(QMenu("Recent", menu), self._recent))
        menu_action(
            menu,
            "campaign.restore_backup",
            "Restore a backup…",
            partial(ask_which_to_restore, window, self._restore),
        )
        menu_action(
            menu, "campaign.save_copy", "Save a copy elsewhere…", window.save_copy, "Ctrl+Shift+S"
        )
        menu.addSeparator()
        menu_action(
            menu, "campaign.send_sheets", "Send the players their sheets…", transfers.send_sheets
        )
        menu_action(menu, "campaign.import", "Import…", transfers.choose_imports, "Ctrl+I")
        menu_action(
            menu, "campaign.import_folder", "Import a folder of Markdown…", transfers.choose_folder
        )
        menu_action(
            menu, "campaign.bring_records", "Bring in from another campaign…", self._bring_records
        )
        menu_action(
            menu, "campaign.bring_changes", "Bring in changes from a copy…", self._bring_changes
        )
        menu_action(
            menu, "campaign.export", "Export the campaign…", partial(transfers.export, True)
        )
        menu_action(
            menu, "campaign.export_notebook", "Export the notebook…", transfers.export_notebook
        )
        menu_action(
            menu, "campaign.save_template", "Save a blank spreadsheet…", transfers.save_template
        )
        menu.addSeparator()
        menu_action(menu, "campaign.pass_time", "Pass time…", partial(pass_time, window), "Ctrl+T")
        menu_action(
            menu, "campaign.end_adventure", "End the adventure…", partial(pass_time, window, True)
        )
        menu.addSeparator()
        menu_action(menu, "campaign.setup", "Rules and gear…", self._change_setup)
        menu_action(menu, "campaign.rename", "Rename…", self._rename)
        menu_action(
            menu,
            "campaign.restore_built_ins",
            "Bring back deleted built-in records",
            self._restore_built_ins,
        )
        menu.addSeparator()
        play = partial(window.context.become_a_player, None)
        menu_action(menu, "campaign.play", "Switch to playing a character", play)
        menu_action(menu, "campaign.quit", "Quit", window.close, "Ctrl+Q")

    def _new_path(self, title: str, name: str) -> Path | None:
        return file_dialogs.new_campaign(
            self._window, self._window.context.preferences, title, name
        )

    def _new(self) -> None:
        from gamemanager.gui.library import game_setup  # not needed to start

        finish_typing()
        game_setup.ask_for_new(self._window, self._campaign, self._create)

    def _create(self, setup: GameSetup | None = None) -> bool:
        """Makes a campaign with that setup, or else from the example, and says whether it did."""
        if path := self._new_path("New campaign", "Untitled"):
            finish_typing()
            campaign = self._opener.create(path, example=setup is None, setup=setup)
            self._window.context.preferences.put(PLACE, [PARTY.id])  # where a game begins
            begin_at_start_page(campaign, self._window.context.preferences)
            self._switch(campaign)
        return path is not None

    def _change_setup(self) -> None:
        from gamemanager.gui.library import game_setup  # not needed to start

        finish_typing()
        game_setup.ask_to_change(self._window, self._campaign)

    def _bring_records(self) -> None:
        if path := recovery.choose_campaign(self._window, "Bring in from another campaign"):
            self._transfers.bring_from_campaign(path)

    def _restore(self, backup: backups.Backup) -> bool:
        suggested = f"{backup.campaign} as of {backup.made.astimezone():%d %b %H.%M}"
        if path := self._new_path("Keep the restored campaign as", suggested):
            with suppress(Problem):  # the open one may be the damaged one
                backups.back_up(self._campaign)
            backups.restore(backup, path)
            self._open(path)
        return path is not None

    def _choose(self) -> None:
        window = self._window
        kinds = "Campaigns and sheets (*.campaign *.gmsheet *.pdf *.db *.sqlite)"
        path = file_dialogs.one_to_open(window, window.context.preferences, "Open", kinds)
        if path and path.suffix.lower() in (".gmsheet", ".pdf"):
            self._transfers.bring_in([path])
        elif path:
            self._open(path)

    def _bring_changes(self) -> None:
        if path := recovery.choose_campaign(self._window, "Another copy of this campaign"):
            finish_typing()
            recovery.bring_changes(self._window, path)

    def _open(self, path: Path) -> None:
        finish_typing()
        self._window.context.open_campaign(path)

    def _recent(self) -> list[tuple[str, Callback | None]]:
        current = self._campaign.file.path.resolve()
        missing = [paths.default_campaign().resolve()] if default_is_missing() else []
        known = dict.fromkeys((*self._window.context.preferences.recent, *missing))
        others = [path for path in known if path != current]
        found: list[tuple[str, Callback | None]] = [
            (f"{path.stem}, in {path.parent.name}", partial(self._open, path)) for path in others
        ]
        return found or [("No other campaigns yet", None)]

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self._campaign.commit("Rename the campaign", settings={"name": name})

        ask_text(self._window, "Rename the campaign", "Rename", rename, self._campaign.name)

    def _restore_built_ins(self) -> None:
        count = record_edits.restock(self._campaign)
        told = (
            f"Brought back {counted(count, 'record')}."
            if count
            else "None has been deleted for good."
        )
        self._window.banner.tell(told)
