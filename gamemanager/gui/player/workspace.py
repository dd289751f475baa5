"""Opens a player's characters, takes in the GM's sheets, and switches between their windows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from gamemanager.app.campaign import backups
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.failures import Damaged, Foreign
from gamemanager.app.campaign.opener import CampaignOpener
from gamemanager.app.player import arrivals, characters
from gamemanager.app.transfer.sheet_files import player_copy, reading
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.formats.sheet_file import ENDING, SheetForPlayer
from gamemanager.gui.library import recovery
from gamemanager.gui.library.backups import ask_which_to_restore
from gamemanager.gui.player import new_character
from gamemanager.gui.player.character_list import CharacterList
from gamemanager.gui.player.ways_in import WaysIn
from gamemanager.gui.player.window import PlayerWindow
from gamemanager.gui.players_screen.screen import PlayersScreen
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.context import Context, SystemScreens
from gamemanager.gui.widgets.basics import Callback, finish_typing
from gamemanager.gui.widgets.dialogs import between_windows

LAST_CHARACTER = "last character"


class PlayerWorkspace:
    def __init__(
        self,
        opener: CampaignOpener,
        preferences: Preferences,
        chance: Random,
        systems: Callable[[], tuple[SystemScreens, ...]],
        run_games: Callback,
        open_file: Callable[[Path], None],
    ) -> None:
        self._opener, self._preferences, self._chance = opener, preferences, chance
        self._systems = systems
        self._ways = WaysIn(
            self._choose_sheet,
            open_file,
            self.new_character,
            self.show_characters,
            self._choose_backup,
            run_games,
        )
        self.window: PlayerWindow | CharacterList | None = None

    def _any_window(self) -> PlayerWindow | CharacterList:
        return self.window or self.show_characters()

    def start(self, path: Path | None = None) -> None:
        """Opens that character, or else the last one played, or else the list of them."""
        path = path or characters.folder() / self._preferences.get(LAST_CHARACTER, "")
        try:
            if path.is_file():
                self.open(path)
        except Problem as problem:
            self._any_window().banner.report(problem)
        self._any_window()

    def open(self, path: Path) -> PlayerWindow | None:
        """Opens a character. If its file is damaged, it offers to mend it and returns None."""
        try:
            campaign = self._opener.open(path)
        except (Damaged, Foreign) as problem:
            self._offer_to_mend(path, problem)
            return None
        return self.show(campaign)

    def open_sheet(self, path: Path, is_visiting: bool = False) -> None:
        """Takes in a sheet file. `is_visiting` is for a GM, who is shown the way back."""
        ways = {"Back to my campaign": self._ways.run_games} if is_visiting else None
        try:
            told = self._take(path)
        except Problem as problem:
            self._any_window().banner.tell(str(problem), "bad", ways)
        else:
            self._any_window().banner.tell(told, "good", ways)

    def _take(self, path: Path) -> str:
        sheet = reading.read(path)
        kept, window = characters.file_of(sheet.character.id), self.window
        if not kept and isinstance(sheet, SheetForPlayer):
            campaign, taken = arrivals.take_first(self._opener, sheet)
            self.show(campaign)
            return taken.message
        if not kept:
            raise Problem(
                f"“{path.name}” is a sheet that a player has sent back, for the GM to open. If "
                "you are the GM, choose Character › Switch to running a game, and open it there."
            )
        is_open = (
            isinstance(window, PlayerWindow) and window.character.value.id == sheet.character.id
        )
        if not isinstance(window := window if is_open else self.open(kept), PlayerWindow):
            raise Problem(f"Open “{path.name}” again once the character has been mended.")
        if not isinstance(sheet, SheetForPlayer):
            return f"“{path.name}” is the file that you made for your GM, so nothing has changed."
        window.finish_up()
        taken = player_copy.take(window.campaign, sheet)
        return f"{taken.message} The log says what has changed." if taken.details else taken.message

    def _choose_sheet(self) -> None:
        window, kinds = self._any_window(), f"Character sheets (*{ENDING} *.json)"
        if path := file_dialogs.one_to_open(window, self._preferences, "Open a sheet", kinds):
            self.open_sheet(path)

    def new_character(self) -> None:
        def create(who: Character, ruleset: str) -> None:
            self.show(characters.create(self._opener, who, ruleset)).make_step_by_step()

        new_character.ask(self._any_window(), self._opener.rulesets, create)

    def show_characters(self) -> CharacterList:
        self._close_window()
        self.window = window = CharacterList(self._opener, self._ways, self.start)
        window.show()
        return window

    def show(self, campaign: Campaign) -> PlayerWindow:
        campaign.file.carries_on = True
        context = Context(
            campaign,
            self._systems,
            self._preferences,
            self._chance,
            self._reopen,
            self._reopen,
            open_record=lambda record_id: window.open_record(record_id),
            open_section=lambda section_id: None,
            open_fight=lambda fight_id: None,
            players=PlayersScreen(campaign, self._preferences),
            is_for_a_player=True,
        )
        try:
            characters.own_character(campaign)
            self._close_window()
        except Problem:
            campaign.close()
            raise
        self.window = window = PlayerWindow(context, self._ways, self._offer_to_mend)
        self._preferences.put(LAST_CHARACTER, str(campaign.file.path))
        window.show()
        return window

    def _reopen(self, path: Path) -> None:
        """Moves to another file of the open character, whose unsaved edits are backed up."""
        if isinstance(self.window, PlayerWindow):
            backups.back_up(self.window.campaign)
            self.window.campaign.file.given_up = True
        self.open(path)

    def _close_window(self) -> None:
        if old := self.window:
            finish_typing()
            with between_windows():
                if not old.close():
                    raise Problem("Save these edits first.")
            old.deleteLater()
        self.window = None

    def _choose_backup(self) -> None:
        def restore(backup: backups.Backup) -> bool:
            if window := self.open(characters.restore(backup)):
                window.banner.tell("The backup is restored. The later version is in My characters.")
            return True

        ask_which_to_restore(self._any_window(), restore, of_characters=True)

    def _offer_to_mend(self, path: Path, problem: Problem) -> None:
        recovery.offer(self._any_window(), path, problem, partial(self._mend, path))

    def _mend(self, path: Path, backup: backups.Backup | None) -> None:
        file = self.window.campaign.file if isinstance(self.window, PlayerWindow) else None
        damaged = file if file and file.path == path else None
        told = backups.replace_damaged(path, backup, damaged.close if damaged else lambda: None)
        if damaged:
            damaged.given_up = True
        self.show(self._opener.open(path)).banner.tell(told)
