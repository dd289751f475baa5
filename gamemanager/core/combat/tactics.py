"""Plays a fight with no GM, by a rule system's tactics."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import floor
from random import Random
from typing import Generic, Literal, cast
from weakref import ref

from gamemanager.core import dice
from gamemanager.core.combat.commands import End
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.logs.log import LogPart, Rolled
from gamemanager.core.combat.rolls.prompts import (
    Answer,
    Faces,
    Prompt,
    RollOwner,
    RollPrompt,
    RollTerms,
)
from gamemanager.core.combat.state import Combatant, CombatRules, Command, F, FightState, S, Scene
from gamemanager.core.errors import Problem
from gamemanager.core.value import T, Value

PlayLevel = Literal["reckless", "careful"]
PLAY_LEVELS: dict[PlayLevel, str] = {"reckless": "Reckless", "careful": "Careful"}


class Orders(Value, frozen=True, kw_only=True):
    """Holds the GM's orders for how one side fights in a rehearsal."""

    level: PlayLevel = "reckless"
    focus: bool = True
    rounds_at_range: int = 0
    burst: int = 3
    grenades: bool = True
    flee_at: int = 0  # the percentage of the side that is out when the rest run; 0 for never


class Fate(Value, frozen=True):
    hurt: bool
    down: bool
    dead: bool


@dataclass(frozen=True)
class Tactics(Generic[S, F]):
    stated: str  # how everybody plays, whatever their level
    orders: tuple[str, ...]  # the fields of Orders that it heeds
    words: tuple[str, str, str]  # what this system calls hurt, down and dead
    fate: Callable[[S, F, F], Fate]  # given the fighter as they began, and as they ended
    take_turn: Callable[["SimulatedFight[S, F]"], None]
    choose: Callable[[S, Prompt], Answer] | None = None
    round_in_play: Callable[[S], int] = lambda state: state.round
    tend: Callable[["SimulatedFight[S, F]", str], None] = lambda fight, side: None  # its fallen
    levels: Mapping[PlayLevel, str] = field(default_factory=dict)  # how each one plays

    def neutral(self) -> "NeutralTactics":
        """Returns these tactics typed for code that must work under every rule system."""
        return cast("NeutralTactics", self)


NeutralTactics = Tactics[FightState, Combatant]


class _SimulatedTable(GameTable, Generic[S, F]):
    """Rolls every die itself, makes choices by the tactics, and keeps no log until watched."""

    watched = False

    def __init__(self, chance: Random, choose: Callable[[S, Prompt], Answer] | None) -> None:
        super().__init__()
        self._random, self._choose = chance.random, choose
        self.dice = 0

    def attend(self, scene: Scene[S, F]) -> None:
        self._scene = ref(scene)  # with no cycle, a finished fight is freed at once

    def _faces(self, sides: tuple[int, ...]) -> tuple[int, ...]:
        self.dice += len(sides)
        random, faces = self._random, []
        for size in sides:
            faces.append(floor(random() * size) + 1)
        return tuple(faces)

    def ask(self, prompt: Prompt) -> Answer:
        if type(prompt) is RollPrompt:
            return Faces(self._faces(prompt.sides))
        scene, choose = self._scene(), self._choose
        assert scene is not None and choose
        answer = choose(scene.state, prompt)
        prompt.check(answer)
        return answer

    def roll(
        self,
        owner: RollOwner,
        label: str,
        *sides: int,
        terms: Callable[[], RollTerms] | None = None,
    ) -> Rolled:
        if len(sides) == 1:
            self.dice += 1
            return Rolled(sides, (floor(self._random() * sides[0]) + 1,))
        return Rolled(sides, self._faces(sides))

    def die(self, owner: RollOwner, label: str, size: int) -> int:
        self.dice += 1
        return floor(self._random() * size) + 1

    def lot(self, occasion: str, count: int) -> int:
        """Draws a fresh lot each time, since all the fights of a rehearsal have the same id."""
        return floor(self._random() * count)

    def total(self, owner: RollOwner, label: str, expression: str) -> int:
        if self.watched:
            return super().total(owner, label, expression)
        parsed = dice.parse(expression)
        return parsed.total(self._faces(parsed.sides)) if parsed.sides else parsed.bonus

    def say(self, template: str, *parts: LogPart, tone: str = "", by: int | None = None) -> None:
        if self.watched:
            super().say(template, *parts, tone=tone, by=by)


class SimulatedFight(Generic[S, F]):
    """Plays a rehearsed fight through the same commands as a live one."""

    def __init__(
        self,
        combat: CombatRules[S, F],
        tactics: Tactics[S, F],
        state: S,
        orders: Mapping[str, Orders],
        chance: Random,
    ) -> None:
        self.combat = combat
        self.orders, self.chance = orders, chance
        self.table: _SimulatedTable[S, F] = _SimulatedTable(chance, tactics.choose)
        self._scene = Scene(combat, state, self.table)
        self.table.attend(self._scene)
        self.state, self.opening = state, tactics.round_in_play(state) or 1
        self._tend = tactics.tend
        self._careful = {side for side in orders if orders[side].level == "careful"}
        self.last_aims: dict[int, tuple[int, ...]] = {}  # by attacker; kept only if there are goals

    def start_log(self) -> None:
        """Keeps all that is said from now on in `table.lines`. The dice fall as they would have."""
        self.table.watched = self._scene.watched = True

    def do(self, command: Command) -> None:
        """Makes a command. If it is refused, the fight stays as it was."""
        scene = self._scene
        scene.state = self.state
        self.state = state = self.combat.play(command, scene)
        if state.goals:
            self._remember(command)

    def _remember(self, command: Command) -> None:
        if self.state.over:
            self.last_aims.clear()
        elif (aims := command.aims) and (actor := command.actor_id) is not None:
            self.last_aims[actor] = aims

    def do_first(self, commands: Iterable[Command]) -> bool:
        """Makes the first of the commands that the rules allow. Returns whether there was one."""
        for command in commands:
            try:
                self.do(command)
            except Problem:
                continue
            return True
        return False

    def end(self) -> None:
        """Ends the fight. A Careful side that is left alone on the field first tends its fallen."""
        if self._careful:
            state, is_standing = self.state, self.combat.is_standing
            fighters = self.combat.fighters(state)
            left = {each.side for each in fighters if each.arrives or is_standing(state, each)}
            if len(left) == 1 and left <= self._careful:
                self._tend(self, left.pop())
        self.do(End())

    def is_careful(self, fighter: F) -> bool:
        return fighter.side in self._careful

    def friends(self, fighter: F) -> list[F]:
        """Returns the others of a fighter's side who are standing."""
        state, is_standing = self.state, self.combat.is_standing
        side = (each for each in self.combat.fighters(state) if each.side == fighter.side)
        return [each for each in side if each.id != fighter.id and is_standing(state, each)]

    def foes(self, fighter: F) -> list[F]:
        is_standing, state, side, foes = self.combat.is_standing, self.state, fighter.side, []
        for other in self.combat.fighters(state):
            if other.side != side and is_standing(state, other):
                foes.append(other)
        return foes

    def pick(self, fighter: F, foes: Sequence[F], health: Callable[[F], int]) -> F:
        """Choose the weakest foe under focused fire, or else any. Ties go by chance."""
        if len(foes) > 1 and self.orders[fighter.side].focus:
            healths = [*map(health, foes)]
            least = min(healths)
            if healths.count(least) == 1:
                return foes[healths.index(least)]
            foes = [foe for foe, has in zip(foes, healths, strict=True) if has == least]
        return self.chance.choice(foes) if len(foes) > 1 else foes[0]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        random = self.chance.random
        return sorted(things, key=lambda _: random())  # half the time of a shuffle

    def at_range(self, one: F, other: F) -> bool:
        played, orders = self.state.round - self.opening, self.orders
        return (
            played < orders[one.side].rounds_at_range or played < orders[other.side].rounds_at_range
        )
