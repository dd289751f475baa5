"""Every rule system's fights are decided by the one function."""

import pytest

from gamemanager.core.combat.commands import Join, Leave
from gamemanager.core.combat.outcome import Outcome, outcome_of
from gamemanager.core.value import replace
from gamemanager.rulesets import RULESETS
from tests.app.builders import prepare, run
from tests.support import record

every_system = pytest.mark.parametrize("ruleset", [each.key for each in RULESETS])


def three_sides(campaign, ruleset):
    """Combatants 0 and 2 are on side A, 1 is on B, and 3 is on C."""
    fight = run(campaign, prepare(campaign, ruleset=ruleset))
    for side in "ABAC":
        fight.do(Join(record(campaign, "Dock foreman"), side))
    return fight


def outcome(fight):
    return outcome_of(fight.combat, fight.state)


@every_system
def test_the_last_side_left_wins(example, ruleset):
    fight = three_sides(example, ruleset)
    assert outcome(fight) is None
    fight.do(Leave((1,)))
    assert outcome(fight) is None
    fight.do(Leave((3,)))
    assert outcome(fight) == Outcome("A")
    fight.do(Leave((0, 2)))
    assert outcome(fight) == Outcome(None)


@every_system
def test_the_dead_keep_no_side_in_the_fight(example, ruleset):
    fight = three_sides(example, ruleset)
    fighters = tuple(replace(each, dead=each.side != "B") for each in fight.state.fighters)
    assert outcome_of(fight.combat, replace(fight.state, fighters=fighters)) == Outcome("B")


@every_system
def test_a_side_with_reinforcements_on_the_way_has_not_lost(example, ruleset):
    fight = three_sides(example, ruleset)
    fight.do(Leave((1, 3)))
    fight.do(Join(record(example, "Dock foreman"), "B", arrives=3))
    assert outcome(fight) is None


def test_a_win_is_provisional_while_somebody_has_yet_to_act_at_the_same_moment(example):
    fight = three_sides(example, "nights")
    fight.do(Leave((1, 3)))
    unfinished = replace(fight.state, unfinished=(0,))
    assert outcome_of(fight.combat, unfinished) == Outcome("A", provisional=True)


def test_a_winner_that_the_closing_rolls_wipe_out_has_not_won():
    assert Outcome("A").winner_after_end(lambda side: side == "B") == "A"
    assert Outcome("A").winner_after_end(lambda side: side == "A") is None
