"""Plays an encounter many times over and counts the results. No record is changed."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

import msgspec

from gamemanager.app.library.roster import SIDES
from gamemanager.core.combat.commands import Join, Leave
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.outcome import Outcome, outcome_of, still_fighting
from gamemanager.core.combat.playing.special_choice import left_out
from gamemanager.core.combat.state import Combatant, FightState
from gamemanager.core.combat.tactics import Fate, Orders, SimulatedFight
from gamemanager.core.combat.ways_out.commands import TakeWayOut
from gamemanager.core.errors import Problem
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.value import replace
from gamemanager.rulesets import RULESETS

ROUND_LIMIT = 50
USUAL_FIGHTS, MOST_FIGHTS = 2000, 1_000_000
BATCH = 50  # fights to a seed, so that the result does not depend on who plays which


class FightResult(NamedTuple):
    """Says how one fight went for the party. A worse result sorts after a better one."""

    dead: int
    lost: bool
    down: int
    rounds: int


class FightPlace(NamedTuple):
    """Says where a rehearsed fight can be found again."""

    seed: str  # of its batch
    number: int  # of fights before it in that batch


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
    goals_met: Counter[str] = field(default_factory=Counter)  # by the goal's id
    goals_failed: Counter[str] = field(default_factory=Counter)
    results: Counter[FightResult] = field(default_factory=Counter)
    examples: dict[FightResult, FightPlace] = field(default_factory=dict)  # one of each result

    def __add__(self, other: "RehearsalTally") -> "RehearsalTally":
        return RehearsalTally(
            self.fights + other.fights,
            self.dice + other.dice,
            self.wins + other.wins,
            self.deaths + other.deaths,
            self.wipe_outs + other.wipe_outs,
            self.fates + other.fates,
            self.rounds + other.rounds,
            self.goals_met + other.goals_met,
            self.goals_failed + other.goals_failed,
            self.results + other.results,
            other.examples | self.examples,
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
        """Returns the sides in their order of joining, but with the agents' side first."""
        sides = dict.fromkeys(fighter.side for fighter in self.cast)
        return sorted(sides, key=lambda side: side != SIDES[0])

    @property
    def party(self) -> str:
        """Returns the side that the results speak for: the one with the goals, or the first."""
        goals, sides = self.state.goals, self.sides
        return goals.plan.side if goals and goals.plan.side in sides else sides[0]

    @property
    def dead_word(self) -> str:
        """Returns what the rule system calls being dead, or nothing if its dice never kill."""
        return self.ruleset.engine.tactics.words[2].lower()

    @property
    def round_limit(self) -> int:
        """Returns the round after which a fight is a draw. A long goal is always played out."""
        goals = self.state.goals.plan.goals if self.state.goals else ()
        return max([ROUND_LIMIT, *(g.number for g in goals if g.kind in ("hold", "deadline"))])

    def orders_of(self, side: str) -> Orders:
        return self.orders.get(side, Orders())

    @property
    def warnings(self) -> list[str]:
        """Says which gear and special actions are left out, once for all copies of a record."""
        of_gear, rules = self.ruleset.gear_warnings, self.state.rules
        records = [fighter.as_record() for fighter in self.cast]
        found = (w for who in records for w in (*of_gear(who, rules), *left_out(who)))
        return list(dict.fromkeys(found))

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
        if self.state.goals and self.state.goals.status != "open":
            raise Problem("The goals have already decided this fight. Change them to rehearse it.")
        if not 1 <= self.fights <= MOST_FIGHTS:
            raise Problem(f"Rehearse from 1 to {MOST_FIGHTS:,} fights.")

    def tallies(self, play: BatchRunner = play_here) -> Generator[RehearsalTally, None, None]:
        """Yields the running total after each batch. Closing the generator stops the work."""
        self.check()
        orders = {side: self.orders_of(side) for side in self.sides}
        script = (self.ruleset.key, msgspec.json.encode(self.state), orders)
        batches = (
            (*script, f"{self.seed}/{n}", min(BATCH, self.fights - n))
            for n in range(0, self.fights, BATCH)
        )
        total = RehearsalTally()
        for tally in play(batches):
            total += tally
            yield total

    def played(self, play: BatchRunner = play_here) -> RehearsalTally:
        return deque(self.tallies(play), 1)[0]


@lru_cache(maxsize=2)
def _prepared(key: str, encoded: bytes) -> Rehearsal:
    ruleset = next(each for each in RULESETS if each.key == key)
    return Rehearsal(ruleset, msgspec.json.decode(encoded, type=ruleset.combat.fight))


def play_batch(
    key: str, encoded: bytes, orders: dict[str, Orders], seed: str, fights: int
) -> RehearsalTally:
    """Plays that many fights from one seed, and counts their results."""
    rehearsal, tally = _prepared(key, encoded), RehearsalTally(fights)
    combat, tactics = rehearsal.ruleset.combat, rehearsal.ruleset.engine.tactics
    fight = SimulatedFight(combat, tactics, rehearsal.state, orders, Random(seed))
    player, results = FightPlayer(rehearsal, fight), []
    party, (_, down, dead) = rehearsal.party, map(attrgetter, Fate.__struct_fields__)
    for _ in range(fights):
        winner, rounds = player.play()
        tally.rounds[rounds] += 1
        if winner is not None:
            tally.wins[winner] += 1
        if goals := fight.state.goals:
            for key, progress in goals.progress.items():
                tally.goals_met[key] += progress.status == "met"
                tally.goals_failed[key] += progress.status == "failed"
        ours = player.endings[party][-1]
        results.append((sum(map(dead, ours)), winner != party, sum(map(down, ours)), rounds))
    for result, count in Counter(results).items():
        tally.results[FightResult(*result)] = count
        tally.examples[FightResult(*result)] = FightPlace(seed, results.index(result))
    tally.dice = fight.table.dice
    for side, ids in player.sides.items():
        tally.count_fates(side, ids, player.endings[side])
    return tally


class FightPlayer:
    """Plays one rehearsal's fight from its start to its closing rolls, as often as it is asked."""

    def __init__(self, rehearsal: Rehearsal, fight: SimulatedFight[FightState, Combatant]) -> None:
        self._start, self._fight, cast = rehearsal.state, fight, rehearsal.cast
        self._tactics, self._limit = rehearsal.ruleset.engine.tactics, rehearsal.round_limit
        self.sides = {side: [f.id for f in cast if f.side == side] for side in fight.orders}
        self.endings: dict[str, list[list[Fate]]] = {side: [] for side in self.sides}
        self._may_flee = [side for side in self.sides if fight.orders[side].flee_at]

    def play(self) -> tuple[str | None, int]:
        """Returns the winning side, if there is one, and how many rounds the fight took."""
        fight, began, fate = self._fight, self._start.fighters, self._tactics.fate
        fight.state = self._start
        outcome, rounds = self._play_out()
        fight.end()
        state = fight.state
        for side, ids in self.sides.items():
            self.endings[side].append([fate(state, began[i], state.fighters[i]) for i in ids])
        if outcome and state.goals:  # the closing rolls may yet kill someone who is wanted alive
            outcome = outcome_of(fight.combat, state)
            if outcome and state.goals.status == "met":
                return outcome.winner, rounds
        return outcome.winner_after_end(self._is_wiped_out) if outcome else None, rounds

    def _is_wiped_out(self, side: str) -> bool:
        return side not in self.endings or all(each.down for each in self.endings[side][-1])

    def _play_out(self) -> tuple[Outcome | None, int]:
        """Returns the outcome, or None if the fight ran out of rounds, and how many it took."""
        fight, tactics, may_flee = self._fight, self._tactics, self._may_flee
        combat, rounds, limit = fight.combat, 1, self._limit
        while True:
            state = fight.state
            outcome = outcome_of(combat, state)
            under_way = tactics.round_in_play(state) - fight.opening + 1
            if outcome and not outcome.provisional:
                if not (outcome.by_goals and outcome.winner is None and self._others_fight_on()):
                    return outcome, rounds
                fight.state = replace(state, goals=None)
                continue
            if under_way > limit:
                return outcome, rounds
            if may_flee and not combat.mid_moment(state):
                # Every side decides before any leaves, so that none gains by being asked later.
                fleeing = [w for side in may_flee for w in _fleeing(fight, side, self.sides[side])]
                if fleeing and _flee(fight, fleeing):
                    continue
            if under_way > rounds:
                rounds = under_way
            tactics.take_turn(fight)

    def _others_fight_on(self) -> bool:
        """Says whether the side with the goals is out, and several others have yet to settle it."""
        combat, state = self._fight.combat, self._fight.state
        left = {f.side for f in state.fighters if still_fighting(combat, state, f)}
        return bool(state.goals and len(left) > 1 and state.goals.plan.side not in left)


def _flee(fight: SimulatedFight[FightState, Combatant], ids: list[int]) -> bool:
    """Takes out those who run, so that any goals count them as fled. Says whether any could."""
    state, why_held = fight.state, fight.combat.goals.why_held
    if not state.goals:
        fight.do(Leave(tuple(ids)))
        return True
    fighters = [state.fighters[who] for who in ids]
    if due := tuple(f.id for f in fighters if f.arrives):
        fight.do(Leave(due))
    if free := tuple(f.id for f in fighters if not (f.arrives or why_held(state, f))):
        fight.do(TakeWayOut(free, "fled"))
    return bool(due or free)


def _fleeing(fight: SimulatedFight[FightState, Combatant], side: str, ids: list[int]) -> list[int]:
    """Returns those of a side who run now: all who can, once enough of the side is out."""
    state = fight.state
    up = [who for who in ids if still_fighting(fight.combat, state, state.fighters[who])]
    return up if 100 * (len(ids) - len(up)) >= fight.orders[side].flee_at * len(ids) else []
