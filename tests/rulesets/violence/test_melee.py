import pytest

from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.violence.commands.melee import Melee
from tests.rulesets.violence.scripted_fight import ScriptedFight, edges, person

UNHURT, INJURED, FELLED = (0, False), (1, False), (1, True)


def test_worked_knife_against_a_chair_leg():
    fight = ScriptedFight(person("Knife", melee="trained"), person("Improvised weapon"))
    fight.do(Melee(0, 1), "d12 5, 6")
    assert "[5] + 3 = 8" in fight.log
    assert "[6] = 6" in fight.log
    assert (fight.harm(0), fight.harm(1)) == (INJURED, FELLED)


def test_worked_unarmed_and_even():
    fight = ScriptedFight(person(), person()).do(Melee(0, 1), "d12 7, 8")
    assert (fight.harm(0), fight.harm(1)) == (FELLED, FELLED)


@pytest.mark.parametrize(
    ("gap", "victor"),
    [(0, FELLED), (1, FELLED), (2, INJURED), (3, INJURED), (4, UNHURT), (11, UNHURT)],
)
def test_the_gap_picks_the_band_whoever_attacked(gap, victor):
    won = ScriptedFight(person(), person()).do(Melee(0, 1), f"d12 {1 + gap}, 1")
    lost = ScriptedFight(person(), person()).do(Melee(0, 1), f"d12 1, {1 + gap}")
    assert (won.harm(0), won.harm(1)) == (lost.harm(1), lost.harm(0)) == (victor, FELLED)


@pytest.mark.parametrize(
    ("fighter", "bonuses"),
    [
        (person("Unarmed"), (0, 0)),
        (person("Improvised weapon"), (1, 0)),
        (person("Knife"), (2, 0)),
        (person("Sword"), (3, 0)),
        (person("Sword", "Knife", "Axe"), (3, 0)),
        (person("Assault rifle", "Battle exo", "Riot shield"), (0, 0)),
        (person(melee="trained"), (2, 0)),
        (person(melee="masterful"), (3, 0)),
        (person(hurt=2), (0, 4)),
        (person("Sword", melee="masterful", hurt=1), (4, 0)),
    ],
)
def test_the_higher_total_adds_the_difference(fighter, bonuses):
    assert Melee(0, 1).bonuses(ScriptedFight(fighter, person()).state) == bonuses


def test_injuries_can_be_set_to_cost_two_in_all():
    fight = ScriptedFight(person(hurt=3), person(), injuries_stack=False)
    assert Melee(0, 1).bonuses(fight.state) == (0, 2)


def test_the_gm_can_choose_each_weapon_or_none():
    fight = ScriptedFight(person("Sword", "Knife"), person("Axe"))
    assert Melee(0, 1, weapons=(fight.arm(0, 1), "")).bonuses(fight.state) == (2, 0)


def test_advantage_never_applies():
    fight = ScriptedFight(person(), person())
    assert [offer.units for offer in Melee(0, 1).offers(fight.state)] == [(), ()]
    assert fight.do(Melee(0, 1, adjust=edges("attacker", 2)), "d12 6, 6").harm(0) == FELLED


def test_nobody_fights_themselves_or_someone_down():
    fight = ScriptedFight(person(), person()).correct(1, down=True)
    with pytest.raises(Problem, match="somebody else"):
        fight.do(Melee(0, 0))
    with pytest.raises(Refusal, match="is Down"):
        fight.do(Melee(0, 1))
