"""A fight in progress. Each step is in the file before anybody is told of it."""

import operator
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from gamemanager.app import roster
from gamemanager.app.campaign import Campaign, Notice
from gamemanager.core.errors import Problem
from gamemanager.core.fight import Combat, Command, Fight
from gamemanager.core.log import Line
from gamemanager.core.prompts import Answer, Prompt, Unanswered
from gamemanager.core.records import Encounter
from gamemanager.core.table import Source, Table, nobody, rolling
from gamemanager.core.value import Value, new_id
from gamemanager.storage.fights import FightRow

State = Fight[Any, Any]
_encode = msgspec.json.encode


class Action(Value, frozen=True):
    """A command, and the answers that it has had so far."""

    command: msgspec.Raw
    answers: tuple[Answer, ...] = ()
    given: tuple[int, ...] = ()  # which of the answers came from the GM
    by_hand: bool = False  # the dice are real ones
    overruled: bool = False


class Trial(NamedTuple):
    """How far a command gets on the answers that it has."""

    state: State | None
    prompt: Prompt | None
    table: Table


def combat_of(campaign: Campaign, key: str) -> Combat[Any, Any]:
    ruleset = campaign.rulebook.ruleset(key)
    if not ruleset.combat:
        raise Problem(f"Fights cannot be run under {ruleset.name}.")
    return ruleset.combat


def opening_state(campaign: Campaign, encounter: Encounter) -> tuple[State, list[Line]]:
    combat = combat_of(campaign, encounter.ruleset)
    rules = campaign.rulebook.rules(campaign.rulebook.ruleset(encounter.ruleset))
    state, table = combat.fight(id=new_id(), name=encounter.title, rules=rules), Table()
    for join in roster.joins(campaign, encounter):
        state, _ = combat.resolve(join, state, table)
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
    return [_encode(piece) for piece in (rest.pop("rules"), *rest.pop("fighters"), rest)]


def _assembled(pieces: list[bytes], shape: type[State]) -> State:
    rules, *fighters, rest = (msgspec.Raw(piece) for piece in pieces)
    whole = msgspec.json.decode(rest) | {"rules": rules, "fighters": fighters}
    try:
        return msgspec.json.decode(_encode(whole), type=shape)
    except msgspec.DecodeError as error:
        raise Problem(f"This fight cannot be read: {error}") from error


class LiveFight:
    def __init__(self, campaign: Campaign, fight_id: str, chance: Random) -> None:
        self.campaign = campaign
        self.listeners: list[Callable[[], None]] = []
        self._rolling = rolling(chance)
        self._fights = campaign.file.fights
        self._load(fight_id)

    @property
    def can_undo(self) -> bool:
        return bool(self.action or self.row.cursor)

    @property
    def can_redo(self) -> bool:
        return self.row.cursor < self._last

    def do(self, command: Command, by_hand: bool = False, overruled: bool = False) -> None:
        if self.action:
            raise Problem("Finish or cancel the action under way first.")
        if self.state.over:
            raise Problem("The fight has ended. Undo that to carry on with it.")
        self._run(Action(msgspec.Raw(_encode(command)), by_hand=by_hand, overruled=overruled))

    def answer(self, answer: Answer) -> None:
        assert self.action
        answers, given = self.action.answers, self.action.given
        self._run(replace(self.action, answers=(*answers, answer), given=(*given, len(answers))))

    def roll_the_rest(self) -> None:
        assert self.action
        self._run(replace(self.action, by_hand=False))

    def back(self) -> None:
        """Take back the GM's last answer, or with none given, the action."""
        assert self.action
        if self.action.given:
            *given, last = self.action.given
            self._run(replace(self.action, answers=self.action.answers[:last], given=tuple(given)))
        else:
            self.undo()

    def undo(self) -> None:
        if self.can_undo:
            self._move(self.row.cursor - (not self.action))

    def redo(self) -> None:
        if self.can_redo:
            self._move(self.row.cursor + 1)

    def objection(self, command: Command) -> Problem | None:
        """Why a command could not be done now. Nothing is rolled or changed."""
        try:
            self._try(Action(msgspec.Raw(_encode(command))), nobody)
        except Problem as problem:
            return problem
        return None

    def log(self, first: int, last: int) -> list[tuple[Line, ...]]:
        with self.campaign.file.reading():
            stored = self._fights.lines(self.row.id, first, last)
        return [msgspec.json.decode(lines, type=tuple[Line, ...]) for lines in stored]

    def _load(self, fight_id: str) -> None:
        with self.campaign.file.reading():
            self.row = self._fights.get(fight_id)
            self._stored = self._fights.pieces(fight_id, self.row.cursor)
            self._last = self._fights.last_step(fight_id)
        self.ruleset = self.campaign.rulebook.ruleset(self.row.ruleset)
        self.combat = combat_of(self.campaign, self.row.ruleset)
        self._commands = msgspec.json.Decoder(reduce(operator.or_, self.combat.commands))
        self.state = _assembled(self._stored, self.combat.fight)
        self.action: Action | None = None
        self.waiting: Trial | None = None
        if self.row.pending:
            try:
                action = msgspec.json.decode(self.row.pending, type=Action)
                trial = self._try(action, nobody)
            except (Problem, msgspec.DecodeError):
                return  # A mended rule asks other questions now; the action is simply made again.
            if trial.prompt:
                self.action, self.waiting = action, trial

    def _try(self, action: Action, source: Source) -> Trial:
        table = Table(action.answers, source, action.overruled)
        try:
            state, _ = self.combat.resolve(self._commands.decode(action.command), self.state, table)
        except Unanswered as unanswered:
            return Trial(None, unanswered.prompt, table)
        return Trial(state, None, table)

    def _run(self, action: Action) -> None:
        trial = self._try(action, nobody if action.by_hand else self._rolling)
        action = replace(action, answers=tuple(trial.table.answers))
        if trial.state is None:
            with self._saving(self.row._replace(pending=_encode(action))):
                pass
            self.action, self.waiting = action, trial
        else:
            row, pieces = (
                self.row._replace(cursor=self.row.cursor + 1, pending=b""),
                _pieces(trial.state),
            )
            with self._saving(row):
                lines, stored = _encode(trial.table.lines), set(self._stored)
                self._fights.add_step(row.id, row.cursor, _encode(action), lines, pieces, stored)
            self.state, self._stored, self._last = trial.state, pieces, row.cursor
            self.action = self.waiting = None
        self._announce()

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

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()
