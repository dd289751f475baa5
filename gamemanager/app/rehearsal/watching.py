"""Plays one of a rehearsal's fights again, with a log that the GM can read."""

from collections import Counter
from random import Random
from typing import NamedTuple

from gamemanager.app.rehearsal.simulation import (
    FightPlayer,
    FightResult,
    Rehearsal,
    RehearsalTally,
)
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.logs.transcript import ASIDE
from gamemanager.core.combat.state import Combatant, Command, FightState
from gamemanager.core.combat.tactics import SimulatedFight
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted, listed

MOST_TRIES = 200


class WatchedFight(NamedTuple):
    result: FightResult
    summary: str
    lines: list[LogLine]


class _LoggedFight(SimulatedFight[FightState, Combatant]):
    def do(self, command: Command) -> None:
        """Makes a command. If it is refused, what it has said is taken back too."""
        said = len(self.table.lines)
        try:
            super().do(command)
        except Problem:
            del self.table.lines[said:]
            raise


def typical(tally: RehearsalTally) -> FightResult:
    """Returns the middle one of the commonest kind of fight: won or lost, with a death or not."""
    kinds = Counter[tuple[bool, bool]]()
    for result, count in tally.results.items():
        kinds[result.dead > 0, result.lost] += count
    kind = max(sorted(kinds), key=kinds.__getitem__)
    passed = 0
    for result in sorted(each for each in tally.results if (each.dead > 0, each.lost) == kind):
        if 2 * (passed := passed + tally.results[result]) >= kinds[kind]:
            break
    return result


def worst(tally: RehearsalTally) -> FightResult:
    """Returns the worst result: by deaths, then defeat, then those down, then speed."""
    return max(tally.results, key=lambda each: each._replace(rounds=-each.rounds))


def watch(rehearsal: Rehearsal, tally: RehearsalTally, result: FightResult) -> WatchedFight:
    """Finds a fight of the rehearsal that had that result, by rolling the same dice again."""
    place, ruleset = tally.examples[result], rehearsal.ruleset
    orders = {side: rehearsal.orders_of(side) for side in rehearsal.sides}
    tactics = ruleset.engine.tactics
    fight = _LoggedFight(ruleset.combat, tactics, rehearsal.state, orders, Random(place.seed))
    player = FightPlayer(rehearsal, fight)
    for _ in range(place.number):
        player.play()
    fight.start_log()
    # A rule system may take shortcuts when nobody is watching, so the same dice can end otherwise.
    nearest = _logged(rehearsal, fight, player)
    for _ in range(MOST_TRIES):
        if nearest.result[:2] == result[:2]:
            break
        another = _logged(rehearsal, fight, player)
        nearest = min(nearest, another, key=lambda each: _unlikeness(each.result, result))
    return nearest


def _unlikeness(one: FightResult, other: FightResult) -> list[int]:
    return [abs(own - theirs) for own, theirs in zip(one, other, strict=True)]


def _logged(rehearsal: Rehearsal, fight: _LoggedFight, player: FightPlayer) -> WatchedFight:
    party, tactics = rehearsal.party, rehearsal.ruleset.engine.tactics
    fight.table.lines.clear()
    winner, rounds = player.play()
    names = (fight.state.fighters[who].name for who in player.sides[party])
    fates = list(zip(names, player.endings[party][-1], strict=True))
    dead = [name for name, fate in fates if fate.dead]
    down = [name for name, fate in fates if fate.down and not fate.dead]
    won = "Nobody wins" if winner is None else f"{party} {'win' if winner == party else 'lose'}"
    tolls = zip(tactics.words[:0:-1], (dead, down), strict=True)
    told = "".join(f" {word}: {listed(who)}." for word, who in tolls if who)
    return WatchedFight(
        FightResult(len(dead), winner != party, sum(fate.down for _, fate in fates), rounds),
        f"{won} in {counted(rounds, 'round')}.{told or ' They are all still standing.'}",
        [line for line in fight.table.lines if line.tone != ASIDE],
    )
