"""Rehearsals that are decided by their goals."""

from fractions import Fraction
from itertools import product

import pytest

from gamemanager.app.rehearsal.verdict import verdict
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.goals.commands import MarkGoal, SetGoals
from gamemanager.core.combat.tactics import Orders
from gamemanager.core.errors import Problem
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.violence import VIOLENCE
from tests.app.rehearsal.test_simulation import near, staged
from tests.rulesets.infinitas.scripted_contest import person as contender
from tests.rulesets.violence.scripted_fight import person


def after(rehearsal, command):
    state, _ = rehearsal.ruleset.combat.resolve(command, rehearsal.state, GameTable())
    return rehearsal._replace(state=state)


def aimed(rehearsal, *goals, side="A"):
    return after(rehearsal, SetGoals(GoalSet(side=side, goals=goals)))


def holding_chance(ours, theirs, rounds, bonus, foes):
    """Goes through every roll. A side loses a point when its best total is the lower."""
    rolls = [(own, max(rest) + bonus) for own, *rest in product(range(1, 7), repeat=1 + foes)]
    win, lose = (Fraction(sum(way * (a - b) > 0 for a, b in rolls), len(rolls)) for way in (1, -1))

    def chance(ours, theirs, rounds):
        if not (ours and theirs and rounds):
            return int(ours > 0)
        return (
            win * chance(ours, theirs - 1, rounds - 1)
            + lose * chance(ours - 1, theirs, rounds - 1)
            + (1 - win - lose) * chance(ours, theirs, rounds - 1)
        )

    return float(chance(ours, theirs, rounds))


@pytest.mark.parametrize(
    ("ours", "theirs", "rounds", "bonus", "foes"),
    [(1, 3, 1, 0, 1), (2, 3, 2, 1, 1), (2, 3, 3, 1, 1), (3, 2, 5, 0, 2)],
)
def test_holding_out_in_infinitas_matches_enumeration(ours, theirs, rounds, bonus, foes):
    sides = [contender(0, ours)], [contender(bonus, theirs)] * foes
    tally = aimed(staged(INFINITAS, *sides, fights=1500), Goal(kind="hold", number=rounds)).played()
    assert near(tally, tally.wins["A"], holding_chance(ours, theirs, rounds, bonus, foes))
    assert max(tally.rounds) == rounds and not tally.draws


def test_a_hold_longer_than_the_usual_limit_is_played_out():
    even = staged(INFINITAS, [contender(0, 99)], [contender(0, 99)], fights=2)
    tally = aimed(even, Goal(kind="hold", number=60)).played()
    assert (tally.wins["A"], set(tally.rounds)) == (2, {60})


def test_other_sides_fight_on_when_the_holders_have_fallen():
    sides = [contender(0, 1)], [contender(9, 2)], [contender(9, 2)]
    tally = aimed(staged(INFINITAS, *sides), Goal(kind="hold", number=3)).played()
    assert not (tally.draws or tally.wins["A"]) and tally.wins["B"] and tally.wins["C"]


def test_a_deadline_loses_a_fight_that_would_have_been_won_and_the_verdict_leads_with_it():
    sure, deadline = staged(INFINITAS, [contender(9)], [contender(0, 3)]), Goal(kind="deadline")
    assert aimed(sure, deadline).played().wins == {"A": 20}
    rushed = aimed(sure, replace(deadline, number=2))
    tally = rushed.played()
    assert (tally.wins, tally.goals_failed[deadline.id]) == ({"B": 20}, 20)
    told = "Beat every foe by round 2: A succeed in 0% of fights."
    assert verdict(rushed, tally) == told


def test_the_verdict_speaks_for_the_side_with_the_goals_and_counts_its_dead():
    fight = staged(VIOLENCE, [person()] * 3, [person()], fights=50)
    fight = aimed(fight, Goal(kind="hold", number=2), side="B")
    tally = fight.played()
    said = verdict(fight, tally)
    assert said.startswith("Hold out for 2 rounds: B succeed in ")
    assert tally.deaths["B"] and said.endswith(f"dead in {2 * tally.deaths['B']}%.")


def test_someone_wanted_alive_who_flees_has_got_away():
    wanted = replace(contender(0, 3), name="Voll")
    fight = staged(INFINITAS, [contender(9)], [wanted, contender(0, 1)])
    fight = aimed(fight, Goal(kind="capture", record=wanted.id, name="Voll"))
    assert fight.played().wins["A"] == 20
    assert not fight._replace(orders={"B": Orders(flee_at=1)}).played().wins["A"]


def test_a_fight_that_its_goals_have_decided_is_refused():
    hold = Goal(kind="hold")
    fight = aimed(staged(INFINITAS, [contender()], [contender()]), hold)
    with pytest.raises(Problem, match="already decided"):
        after(fight, MarkGoal(hold.id, "met")).check()
