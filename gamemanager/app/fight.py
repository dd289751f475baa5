"""A fight in progress. Each step is in the file before anybody is told of it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

import msgspec
from msgspec.structs import asdict

from gamemanager.app import absences, roster
from gamemanager.app.campaign import Campaign, Notice
from gamemanager.app.play import Action, Play, State, Trial, combat_of
from gamemanager.core.errors import Problem
from gamemanager.core.gametime import date
from gamemanager.core.log import Line
from gamemanager.core.records import Encounter
from gamemanager.core.table import Table, nobody
from gamemanager.core.value import new_id
from gamemanager.storage.fights import FightRow

_encode = msgspec.json.encode
_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_LASTING = ("id", "name", "side", "group", "record", "joined_as")  # most of a combatant's bulk


def opening_state(campaign: Campaign, encounter: Encounter) -> tuple[State, list[Line]]:
    combat = combat_of(campaign, encounter.ruleset)
    rules = campaign.rulebook.rules(campaign.rulebook.ruleset(encounter.ruleset))
    state, table = (
        combat.fight(id=new_id(), name=encounter.title, rules=rules, variant=encounter.variant),
        Table(),
    )
    for join in roster.joins(campaign, encounter):
        state, _ = combat.resolve(join, state, table)
    for each in absences.current(campaign):
        if each.encounter == encounter.id:
            table.say(
                "One {:name} is still driven off, until {}.",
                getattr(campaign.rows.get(each.record), "name", each.name),
                date(each.until),
                tone="muted",
            )
    return state, table.lines


def start(campaign: Campaign, encounter: Encounter) -> str:
    """Begin a new run of a prepared encounter, and return its id."""
    state, lines = opening_state(campaign, encounter)
    row = FightRow(state.id, encounter.id, state.name, encounter.ruleset, time.time(), 0, b"")
    with campaign.file.writing():
        campaign.file.fights.put(row)
        campaign.file.fights.add_step(row.id, 0, b"", _encode(lines), _pieces(state))
    campaign.announce(Notice(settings=(f"fights/{row.id}",)))
    return row.id


def _pieces(state: State) -> list[bytes]:
    """Cut where a step usually leaves things alone, so that steps can share them."""
    rest = asdict(state)
    pieces = [rest.pop("rules")]
    for fighter in map(asdict, rest.pop("fighters")):
        pieces += [{field: fighter.pop(field) for field in _LASTING}, fighter]
    return [_encode(piece) for piece in (*pieces, rest)]


def _assembled(pieces: list[bytes], shape: type[State]) -> State:
    rules, *parts, rest = pieces
    fighters: list[dict[str, msgspec.Raw]] = []
    try:
        for part in map(_fields, parts):
            if "id" in part:
                fighters.append(part)
            else:
                fighters[-1] |= part
        whole = {**_fields(rest), "rules": msgspec.Raw(rules), "fighters": fighters}
        return msgspec.json.decode(_encode(whole), type=shape)
    except msgspec.DecodeError as error:
        raise Problem(f"This fight cannot be read: {error}") from error


class LiveFight(Play):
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

    def cancel(self) -> None:
        self._move(self.row.cursor)

    def undo(self) -> None:
        if self.can_undo:
            self._move(self.row.cursor - (not self.action))

    def rewind(self, step: int) -> None:
        """To just after that step. What follows it can be redone, until something else is done."""
        self._move(max(0, min(step, self._last)))

    def redo(self) -> None:
        if self.can_redo:
            self._move(self.row.cursor + 1)

    def log(self, first: int, last: int) -> list[tuple[Line, ...]]:
        with self.campaign.file.reading():
            stored = self._fights.lines(self.row.id, first, last)
        return [msgspec.json.decode(lines, type=tuple[Line, ...]) for lines in stored]

    def _load(self, fight_id: str) -> None:
        with self.campaign.file.reading():
            self.row = self._fights.get(fight_id)
            self._stored = self._fights.pieces(fight_id, self.row.cursor)
            self._last = self._fights.last_step(fight_id)
        self.state = _assembled(self._stored, self.combat.fight)
        self.action = self.waiting = None
        if self.row.pending:
            try:
                action = msgspec.json.decode(self.row.pending, type=Action)
                trial = self._try(action, nobody)
            except (Problem, msgspec.DecodeError):
                return  # A mended rule asks other questions now; the action is simply made again.
            if trial.prompt:
                self.action, self.waiting = action, trial

    def _keep(self, action: Action, trial: Trial) -> None:
        if trial.state is None:
            with self._saving(self.row._replace(pending=_encode(action))):
                return
        row, pieces = (
            self.row._replace(cursor=self.row.cursor + 1, pending=b""),
            _pieces(trial.state),
        )
        with self._saving(row):
            lines, stored = _encode(trial.table.lines), set(self._stored)
            self._fights.add_step(row.id, row.cursor, _encode(action), lines, pieces, stored)
        self._stored, self._last = pieces, row.cursor

    def _move(self, cursor: int) -> None:
        with self._saving(self.row._replace(cursor=cursor, pending=b"")):
            pass
        self._load(self.row.id)
        self._announce()

    @contextmanager
    def _saving(self, row: FightRow) -> Iterator[None]:
        with self.campaign.file.writing():
            self.campaign.refresh()
            if closed := self.campaign.setting(f"fights/{row.id}", str):
                raise Problem(f"This fight has been {closed}. Reopen it to carry on.")
            if self._fights.get(row.id) != self.row:
                self._load(row.id)
                self._announce()
                raise Problem("Another window has moved this fight on. This is how it stands now.")
            self.campaign.end_redo_of(f"fights/{row.id}")  # or it would write outdated results
            self._fights.put(row)
            yield
        self.row = row
