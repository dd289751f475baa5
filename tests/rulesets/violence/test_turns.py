import pytest

from gamemanager.core.combat.commands import Join, Leave, Next
from gamemanager.core.errors import Problem
from gamemanager.rulesets.violence.combat.turns import ViolenceReorder
from gamemanager.rulesets.violence.commands.melee import Melee
from tests.rulesets.violence.scripted_fight import ScriptedFight, monster, person

HOUND = monster("Black Hound")


def three(dice="d20 15, 10, 5"):
    return ScriptedFight(person(), person(), person()).do(Next(), dice)


def now(fight):
    return fight.state.round, fight.state.turn


def test_highest_acts_first_and_everyone_rolls_again_each_round():
    fight = three("d20 3, 18, 9")
    assert [now(fight), now(fight.do(Next())), now(fight.do(Next()))] == [(1, 1), (1, 2), (1, 0)]
    assert now(fight.do(Next(), "d20 20, 2, 1")) == (2, 0)


def test_the_gm_can_reorder():
    fight = three().do(ViolenceReorder(2, -1))
    assert now(fight.do(Next())) == (1, 2)
    with pytest.raises(Problem, match="cannot be moved"):
        fight.do(ViolenceReorder(0, -1))


def test_a_corrected_initiative_moves_in_the_order():
    fight = three().correct(2, initiative=12)
    assert (fight.state.order, now(fight)) == ((0, 2, 1), (1, 0))


def test_another_correction_keeps_the_gms_order():
    assert three().do(ViolenceReorder(2, -1)).correct(2, name="Renamed").state.order == (0, 2, 1)


def test_a_group_rolls_one_d20():
    fight = ScriptedFight(person()).do(Join(HOUND, "Pack", "3")).do(Next(), "d20 10, 4")
    assert [fighter.initiative for fighter in fight.state.fighters] == [10, 4, 4, 4]


def test_copies_can_roll_one_each():
    fight = ScriptedFight().do(Join(HOUND, "Pack", "2", grouped=False)).do(Next(), "d20 4, 10")
    assert fight.state.order == (1, 0)


def test_someone_down_never_gets_a_turn_or_a_roll():
    fight = three().correct(1, down=True)
    assert now(fight.do(Next())) == (1, 2)
    assert fight.do(Next(), "d20 1, 2").state.order == (2, 0)


def test_going_down_on_your_own_turn_passes_it_on():
    assert now(three().do(Melee(0, 1), "d12 6, 6")) == (1, 2)


def test_with_everyone_down_no_round_begins():
    fight = ScriptedFight(person(), person()).do(Next(), "d20 2, 1").do(Melee(0, 1), "d12 6, 6")
    assert now(fight.do(Next())) == (1, None)


def test_someone_back_on_their_feet_rolls_and_acts():
    fight = ScriptedFight(person(), person()).correct(1, down=True).do(Next(), "d20 10")
    assert now(fight.correct(1, "d20 3", down=False).do(Next())) == (1, 1)


def test_someone_dying_starts_down():
    fight = ScriptedFight(person(dying=True), person()).do(Next(), "d20 1")
    assert now(fight) == (1, 1)


def test_a_latecomer_rolls_or_takes_its_groups_roll():
    fight = ScriptedFight(person(), HOUND).do(Next(), "d20 15, 5")
    fight.do(Join(person(), "agent"), "d20 9").do(Join(HOUND, "monster"))
    assert (fight.state.order, fight[3].initiative, now(fight)) == ((0, 2, 1, 3), 5, (1, 0))


def test_leaving_and_coming_back_gives_no_second_turn():
    fight = three().do(Next()).do(Leave((0,)))
    fight.do(Join(fight[0].record, "agent"), "d20 20")
    assert len(fight.state.fighters) == 3
    assert now(fight.do(Next())) == (1, 2)
