"""Plays an encounter many times over and counts the results. No record is changed."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

import msgspec

from gamemanager.core.combat.commands import End, Join, Leave
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.outcome import Outcome, outcome_of, still_fighting
from gamemanager.core.combat.state import Combatant, FightState
from gamemanager.core.combat.tactics import Fate, NeutralTactics, Orders, SimulatedFight
from gamemanager.core.errors import Problem
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.value import replace
from gamemanager.rulesets import RULESETS

ROUND_LIMIT = 50
USUAL_FIGHTS, MOST_FIGHTS = 2000, 1_000_000
BATCH = 50  # fights to a seed, so that the result does not depend on who plays which


@dataclass
class RehearsalTally:
    """Counts the results of rehearsed fights. Its size does not grow with their number."""

    fights: int = 0
    dice: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)  # at least one, by side
    wipe_outs: Counter[str] = field(default_factory=Counter)
    fates: Counter[tuple[int, int]] = field(
        default_factory=Counter
    )  # by fighter, and place in a Fate
    rounds: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "RehearsalTally") -> "RehearsalTally":
        return RehearsalTally(
            **{name: value + getattr(other, name) for name, value in vars(self).items()}
        )

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0

    def margin(self, count: int) -> float:
        """Returns a share's 95% margin by the Agresti-Coull method, which is never zero."""
        share = (count + 2) / (self.fights + 4)
        return 1.96 * sqrt(share * (1 - share) / (self.fights + 4))

    def count_fates(self, side: str, ids: list[int], endings: list[list[Fate]]) -> None:
        """Counts one side's deaths and other fates. Each ending lists them for one fight."""
        hurt, down, dead = map(attrgetter, Fate.__struct_fields__)
        self.deaths[side] += sum([any(map(dead, fates)) for fates in endings])
        self.wipe_outs[side] += sum([all(map(down, fates)) for fates in endings])
        for who, fates in zip(ids, zip(*endings, strict=True), strict=True):
            for place, befell in enumerate((hurt, down, dead)):
                if times := sum(map(befell, fates)):
                    self.fates[who, place] += times

    @property
    def draws(self) -> int:
        return self.fights - self.wins.total()


Batch = tuple[str, bytes, dict[str, Orders], str, int]
BatchRunner = Callable[[Iterable[Batch]], Iterator[RehearsalTally]]


def play_here(batches: Iterable[Batch]) -> Iterator[RehearsalTally]:
    return (play_batch(*batch) for batch in batches)


class Rehearsal(NamedTuple):
    ruleset: Ruleset[Any]
    state: FightState
    orders: Mapping[str, Orders] = {}
    fights: int = USUAL_FIGHTS
    seed: str = ""

    @property
    def cast(self) -> list[Combatant]:
        """Returns the combatants who are standing at the start, and those still to arrive."""
        combat = self.ruleset.combat
        return [f for f in self.state.fighters if still_fighting(combat, self.state, f)]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.cast))

    @property
    def gear_warnings(self) -> list[str]:
        """Says which gear will go unused, once for all the copies of a record."""
        warn, rules = self.ruleset.gear_warnings, self.state.rules
        return list(dict.fromkeys(w for f in self.cast for w in warn(f.as_record(), rules)))

    def with_number(self, like: int, number: int) -> "Rehearsal":
        """Returns this rehearsal with `number` copies of the combatant `like` on its side."""
        model, combat, state = self.state.fighters[like], self.ruleset.combat, self.state
        copies = [f.id for f in self.cast if (f.record.id, f.side) == (model.record.id, model.side)]
        table = GameTable(source=rolling(Random(self.seed)), overruled=True)
        if number < len(copies):
            state, _ = combat.resolve(Leave(tuple(copies[number:])), state, table)
        elif number > len(copies):
            count = str(number - len(copies))
            more = Join(model.record, model.side, count, template=True, arrives=model.arrives)
            state, _ = combat.resolve(more, state, table)
        return self._replace(state=state)

    def check(self) -> None:
        if self.state.over or len(self.sides) < 2:
            raise Problem("A rehearsal needs two sides with somebody standing on each.")
        if not 1 <= self.fights <= MOST_FIGHTS:
            raise Problem(f"Rehearse from 1 to {MOST_FIGHTS:,} fights.")

    def tallies(self, play: BatchRunner = play_here) -> Generator[RehearsalTally, None, None]:
        """Yields the running total after each batch. Closing the generator stops the work."""
        self.check()
        orders = {side: self.orders.get(side, Orders()) for side in self.sides}
        # The tactics do not play for goals, so to judge by them would count false defeats.
        state = replace(self.state, goals=None)
        script = (self.ruleset.key, msgspec.json.encode(state), orders)
        batches = (
            (*script, f"{self.seed}/{n}", min(BATCH, self.fights - n))
            for n in range(0, self.fights, BATCH)
        )
        total = RehearsalTally()
        for tally in play(batches):
            total += tally
            yield total


@lru_cache(maxsize=2)
def _prepared(key: str, encoded: bytes) -> Rehearsal:
    ruleset = next(each for each in RULESETS if each.key == key)
    return Rehearsal(ruleset, msgspec.json.decode(encoded, type=ruleset.combat.fight))


def play_batch(
    key: str, encoded: bytes, orders: dict[str, Orders], seed: str, fights: int
) -> RehearsalTally:
    """Plays that many fights from one seed, and counts their results."""
    rehearsal, chance, tally = _prepared(key, encoded), Random(seed), RehearsalTally(fights)
    combat, tactics = rehearsal.ruleset.combat, rehearsal.ruleset.engine.tactics
    cast = rehearsal.cast
    sides = {side: [fighter.id for fighter in cast if fighter.side == side] for side in orders}
    began, fate = rehearsal.state.fighters, tactics.fate
    endings: dict[str, list[list[Fate]]] = {side: [] for side in sides}

    def is_wiped_out(side: str) -> bool:
        return all(each.down for each in endings[side][-1])

    fight, end = SimulatedFight(combat, tactics, rehearsal.state, orders, chance), End()
    for _ in range(fights):
        fight.state = rehearsal.state
        outcome, rounds = _play_out(fight, tactics, sides)
        fight.do(end)
        tally.rounds[rounds] += 1
        state = fight.state
        for side, ids in sides.items():
            endings[side].append([fate(state, began[i], state.fighters[i]) for i in ids])
        if outcome and (winner := outcome.winner_after_end(is_wiped_out)) is not None:
            tally.wins[winner] += 1
    tally.dice = fight.table.dice
    for side, ids in sides.items():
        tally.count_fates(side, ids, endings[side])
    return tally


def _play_out(
    fight: SimulatedFight[FightState, Combatant],
    tactics: NeutralTactics,
    sides: dict[str, list[int]],
) -> tuple[Outcome | None, int]:
    """Returns the fight's outcome, or None if it ran out of rounds, and how many rounds it took."""
    combat, rounds = fight.combat, 1
    may_flee = [side for side in sides if fight.orders[side].flee_at]
    while True:
        state = fight.state
        outcome = outcome_of(combat, state)
        under_way = tactics.round_in_play(state) - fight.opening + 1
        if under_way > ROUND_LIMIT or (outcome and not outcome.provisional):
            return outcome, rounds
        if may_flee and not combat.mid_moment(state):
            # Every side decides before any leaves, so that none gains by being asked later.
            fleeing = [who for side in may_flee for who in _fleeing(fight, side, sides[side])]
            if fleeing:
                fight.do(Leave(tuple(fleeing)))
                continue
        if under_way > rounds:
            rounds = under_way
        tactics.take_turn(fight)


def _fleeing(fight: SimulatedFight[FightState, Combatant], side: str, ids: list[int]) -> list[int]:
    """Returns those of a side who run now: all who can, once enough of the side is out."""
    state = fight.state
    up = [who for who in ids if still_fighting(fight.combat, state, state.fighters[who])]
    return up if 100 * (len(ids) - len(up)) >= fight.orders[side].flee_at * len(ids) else []
