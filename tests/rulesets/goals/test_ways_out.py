"""Fleeing, surrender, capture, carrying and surprise, under every rule system."""

import pytest

from gamemanager.core.combat.commands import Join, Next
from gamemanager.core.combat.ways_out.carrying import Carry, Drag, PutDown
from gamemanager.core.combat.ways_out.commands import ComeBack, Surprise, TakeWayOut
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.commands.checks import Check
from tests.rulesets.goals.goal_fight import SYSTEMS, A, B, C, D, GoalFight


@pytest.fixture(params=SYSTEMS)
def fight(request):
    return GoalFight(request.param)


@pytest.mark.parametrize("how", ["fled", "surrendered", "captured"])
def test_they_stop_counting_stay_listed_and_can_come_back(fight, how):
    fight.begin().do(TakeWayOut((C, D), how))
    assert (fight.winner, fight.badges(C)) == ("Us", [how.capitalize()])
    fight.do(ComeBack((C,)))
    assert (fight.winner, fight.badges(C)) == ("undecided", [])


def test_somebody_down_can_be_captured_but_cannot_run(fight):
    fight.begin().fell(C)
    with pytest.raises(Problem, match="no state to flee"):
        fight.do(TakeWayOut((C,), "fled"))
    harm = fight.badges(C)
    assert harm and fight.do(TakeWayOut((C,), "captured")).badges(C) == ["Captured", *harm]


def test_the_carried_leave_and_return_with_their_bearer(fight):
    fight.begin().fell(B).do(Carry(A, B))
    assert "Carried" in fight.badges(B)
    assert fight.do(TakeWayOut((A,), "fled"))[B].way_out == "carried off"
    assert not fight.do(ComeBack((A,)))[B].left
    fight.do(PutDown(A))
    assert not (fight[A].conditions or fight.state.carried)


def test_a_bearer_who_falls_drops_the_load(fight):
    fight.begin().fell(B).do(Carry(A, B)).fell(A)
    assert "A drops B." in fight.log and not fight.state.carried


def test_a_foe_who_is_dragged_off_is_a_prisoner(fight):
    fight.begin().fell(C)
    with pytest.raises(Problem, match="D is standing"):
        fight.do(Drag(A, D))
    assert fight.do(Drag(A, C))[C].way_out == "captured" and not fight[A].left


def test_carrying_takes_two_off_a_roll():
    fight = GoalFight("violence").begin().fell(B).do(Carry(A, B))
    assert "= 10, fails" in fight.do(Check(A), "d20 12").log


def test_lifting_is_a_slow_action_and_the_grappled_cannot_flee():
    fight = GoalFight("nights").begin().fell(B).do(Carry(A, B)).correct(C, held_by=A)
    assert fight[A].actions == 1
    with pytest.raises(Refusal, match="C is grappled"):
        fight.do(TakeWayOut((C,), "fled"))


def turns_in_the_round(fight):
    number, turns = fight.state.round, set()
    while fight.state.round == number:
        turns.add(fight.state.turn)
        fight.do(Next())
    return turns


@pytest.mark.parametrize("system", ["violence", "nights"])
def test_the_surprised_take_no_turn_in_round_one(system):
    fight = GoalFight(system).do(Surprise((A, B))).begin()
    assert fight.badges(A) == fight.badges(B) == ["Surprised"]
    assert turns_in_the_round(fight) == {C, D}
    assert fight.badges(A) == [] and turns_in_the_round(fight) == {A, B, C, D}
    with pytest.raises(Problem, match="before round 1"):
        fight.do(Surprise((C,)))


@pytest.mark.parametrize("system", ["violence", "nights"])
def test_if_all_are_surprised_the_fight_starts_in_round_two(system):
    fight = GoalFight(system).do(Surprise((A, B, C, D))).begin()
    assert fight.state.round == 2 and fight.state.turn is not None


def test_somebody_added_to_a_surprised_side_before_it_begins_is_surprised(fight):
    fight.do(Surprise((C, D))).do(Join(replace(fight[C].record, id="new"), "Them"))
    assert fight.state.surprised == (C, D, 4)


def test_surprise_in_infinitas_is_two_off_the_first_round():
    fight = GoalFight("infinitas", ("Us", "Them")).do(Surprise((A,)))
    assert [f.lost for f in fight.do(Next(), "d6 5, 4").state.fighters] == [1, 0]
    assert [f.lost for f in fight.do(Next(), "d6 5, 4").state.fighters] == [1, 1]


def test_somebody_carried_off_can_be_added_again_without_their_bearer(fight):
    fight.begin().fell(B).do(Carry(A, B)).do(TakeWayOut((A,), "fled"))
    fight.do(Join(fight[B].record, "Us"))
    assert not (fight[B].left or fight[B].way_out or fight.state.carried)
