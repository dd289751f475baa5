"""Plays a few seeded fights, and keeps each command that the tactics made."""

from random import Random

from gamemanager.app.rehearsal.simulation import FightPlayer
from gamemanager.core.combat.game_table import GameTable, rolling
from gamemanager.core.combat.goals.commands import SetGoals
from gamemanager.core.combat.tactics import Orders, SimulatedFight
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.value import new_id, replace
from tests.app.rehearsal.test_simulation import staged


class _Recorded(SimulatedFight):
    def do(self, command):
        before = self.state
        super().do(command)
        self.done.append((command, before))


class Rehearsed:
    """The sides are A and B, and combatants are numbered from 0. Goals and orders are A's."""

    def __init__(self, ruleset, *sides, **orders):
        # Each is a record of its own, so that a goal can name one of several who are alike.
        sides = [[e if e.kind == "monster" else replace(e, id=new_id()) for e in s] for s in sides]
        self.rehearsal = staged(ruleset, *sides, **orders)

    def first(self, *commands):
        state, table = self.rehearsal.state, GameTable(source=rolling(Random(1)), overruled=True)
        for command in commands:
            state, _ = self.rehearsal.ruleset.combat.resolve(command, state, table)
        self.rehearsal = self.rehearsal._replace(state=state)
        return self

    def against(self, **orders):
        self.rehearsal = self.rehearsal._replace(
            orders={**self.rehearsal.orders, "B": Orders(**orders)}
        )
        return self

    def goal(self, kind, who=None, **fields):
        if who is not None:
            fighter = self.rehearsal.state.fighters[who]
            fields |= {"record": fighter.record.id, "name": fighter.name}
        old = self.rehearsal.state.goals
        goals = (*(old.plan.goals if old else ()), Goal(id=kind, kind=kind, **fields))
        return self.first(SetGoals(GoalSet(side="A", goals=goals)))

    def play(self, fights=20, watched=False):
        rehearsal, rules = self.rehearsal, self.rehearsal.ruleset
        orders = {side: rehearsal.orders_of(side) for side in rehearsal.sides}
        fight = _Recorded(rules.combat, rules.engine.tactics, rehearsal.state, orders, Random(1))
        player, fight.done = FightPlayer(rehearsal, fight), []
        if watched:
            fight.start_log()
        self.done, self.ends, self.wins = fight.done, [], 0
        for _ in range(fights):
            self.wins += player.play()[0] == "A"
            self.ends.append(fight.state)
        return self

    def made(self, kind, by=None):
        """The commands of a kind, each with the state before it."""
        done = [(command, state) for command, state in self.done if isinstance(command, kind)]
        return [each for each in done if by is None or each[0].actor_id == by]

    def commands(self, kind, by=None):
        return [command for command, _ in self.made(kind, by)]
