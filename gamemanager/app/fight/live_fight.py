"""Runs a fight in progress. Each step is in the file before anybody is told of it."""

import time
from collections.abc import Callable
from random import Random

import msgspec

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign, ChangeNotice
from gamemanager.app.fight import stored_fight
from gamemanager.app.fight.play import (
    AnsweredCommand,
    CommandProgress,
    CommandRunner,
    combat_of,
)
from gamemanager.app.journal import evenings, fight_entries
from gamemanager.app.library import absences, encounter_goals, roster
from gamemanager.core.combat.game_table import GameTable, nobody
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.names.aliases import SetAlias
from gamemanager.core.combat.state import Command, FightState
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Encounter
from gamemanager.core.value import new_id
from gamemanager.storage.stores.fight_store import FightRow

_encode = msgspec.json.encode


def opening_state(campaign: Campaign, encounter: Encounter) -> tuple[FightState, list[LogLine]]:
    combat = combat_of(campaign, encounter.ruleset)
    rules = campaign.rulebook.rules(campaign.rulebook.ruleset(encounter.ruleset))
    state, table = (
        combat.fight(id=new_id(), name=encounter.title, rules=rules, variant=encounter.variant),
        GameTable(),
    )
    for join in roster.joins(campaign, encounter):
        state, _ = combat.resolve(join, state, table)
    for command in encounter_goals.opening_commands(encounter, state):
        state, _ = combat.resolve(command, state, table)
    for each in absences.current(campaign):
        if each.encounter == encounter.id:
            row = campaign.index.get(each.record)
            table.say(
                "One {:name} is still driven off, until {}.",
                row.name if row else each.name,
                campaign_time.date_of(campaign, each.until),
                tone="muted",
            )
    return state, table.lines


def start(campaign: Campaign, encounter: Encounter) -> str:
    """Begin a new run of a prepared encounter, note that in the journal, and return its id."""
    state, lines = opening_state(campaign, encounter)
    row = FightRow(state.id, encounter.id, state.name, encounter.ruleset, time.time(), 0, b"")
    pieces = stored_fight.to_pieces(state, combat_of(campaign, encounter.ruleset))

    def write() -> None:
        campaign.file.fights.put(row)
        campaign.file.fights.add_step(row.id, 0, b"", _encode(lines), pieces)

    campaign.file.write(write)
    campaign.announce(ChangeNotice(settings=(f"fights/{row.id}",)))
    evening = evenings.with_entries(campaign, fight_entries.begun(campaign, row, state))
    campaign.commit(f"Note the start of {row.name}", [evening])
    return row.id


class LiveFight(CommandRunner):
    def __init__(self, campaign: Campaign, fight_id: str, chance: Random) -> None:
        self._fights = campaign.file.fights
        with campaign.file.reading():
            super().__init__(campaign, self._fights.get(fight_id).ruleset, chance)
        self._load(fight_id)

    @property
    def can_undo(self) -> bool:
        return bool(self.action or self.row.cursor)

    @property
    def can_redo(self) -> bool:
        return self.row.cursor < self._last and not self.action

    def do(self, command: Command, by_hand: bool = False, overruled: bool = False) -> None:
        super().do(command, by_hand, overruled)
        if isinstance(command, SetAlias) and command.seen_as:
            # The journal has named them since the fight was started.
            told = fight_entries.with_names_disguised(self.campaign, self.row, self.state)
            if told:
                self.campaign.commit(f"Disguise a name in {self.row.name}", told)

    def cancel(self) -> None:
        self._move(self.row.cursor)

    def undo(self) -> None:
        if self.can_undo:
            self._move(self.row.cursor - (not self.action))

    def rewind(self, step: int) -> None:
        """Goes to just after that step. Later steps can be redone until a new one is made."""
        self._move(max(0, min(step, self._last)))

    def redo(self) -> None:
        if self.can_redo:
            self._move(self.row.cursor + 1)

    def log(self, first: int, last: int) -> list[tuple[LogLine, ...]]:
        if first == last == self._last and self._last_lines is not None:
            return [self._last_lines]
        with self.campaign.file.reading():
            stored = self._fights.lines(self.row.id, first, last)
        return [msgspec.json.decode(lines, type=tuple[LogLine, ...]) for lines in stored]

    def _read(self, fight_id: str, cursor: int) -> tuple[list[bytes], FightState]:
        with self.campaign.file.reading():
            pieces = self._fights.pieces(fight_id, cursor)
        return pieces, stored_fight.from_pieces(pieces, self.combat)

    def _load(self, fight_id: str) -> None:
        with self.campaign.file.reading():
            self.row = self._fights.get(fight_id)
            self._stored, self.state = self._read(fight_id, self.row.cursor)
            self._last = self._fights.last_step(fight_id)
            self._version = self.campaign.file.outside_version()
        self.action = self.waiting = None
        self._last_lines: tuple[LogLine, ...] | None = None  # in the last step, if it was made here
        if self.row.pending:
            try:
                action = stored_fight.action_from_bytes(self.row.pending, self.combat)
                progress = self._try(action, nobody)
            except (Problem, msgspec.DecodeError):
                return  # A mended rule asks other questions now; the action is simply made again.
            if progress.prompt:
                self.action, self.waiting = action, progress

    def _keep(self, action: AnsweredCommand, progress: CommandProgress) -> None:
        made = stored_fight.action_to_bytes(action, self.combat)
        if progress.state is None:
            self._save(self.row._replace(pending=made))
            return
        row = self.row._replace(cursor=self.row.cursor + 1, pending=b"")
        pieces = stored_fight.to_pieces(progress.state, self.combat)
        step = (made, _encode(progress.table.lines), pieces, set(self._stored))
        self._save(row, lambda: self._fights.add_step(row.id, row.cursor, *step))
        self._stored, self._last, self._last_lines = pieces, row.cursor, tuple(progress.table.lines)

    def _move(self, cursor: int) -> None:
        # The step is read first, so that the fight is never left standing at a damaged one.
        self._save(
            self.row._replace(cursor=cursor, pending=b""), lambda: self._read(self.row.id, cursor)
        )
        self._load(self.row.id)
        self._announce()

    def _moved_on_elsewhere(self) -> bool:
        """Says whether another window has moved the fight on.

        An undo followed by a new step leaves the row as it was, so the state is compared too.
        """
        row, version = self.row, self.campaign.file.outside_version()
        if self._fights.get(row.id) != row or (
            version != self._version and self._fights.pieces(row.id, row.cursor) != self._stored
        ):
            return True
        self._version = version
        return False

    def _save(self, row: FightRow, also: Callable[[], object] = lambda: None) -> None:
        def write() -> None:
            self.campaign.refresh()
            if closed := self.campaign.setting(f"fights/{row.id}", str):
                raise Problem(f"This fight has been {closed}. Reopen it to carry on.")
            if self._moved_on_elsewhere():
                self._load(row.id)
                self._announce()
                raise Problem("Another window has moved this fight on. This is how it stands now.")
            self.campaign.end_redo_of(f"fights/{row.id}")  # or it would write outdated results
            self._fights.put(row)
            also()

        self.campaign.file.write(write)
        self.row = row
