import pytest

from gamemanager.core.combat.commands import End, Leave, Next
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.commands.suppression import Expose, Suppress, firers_on
from gamemanager.rulesets.violence.display.tracker import standings
from tests.rulesets.violence.scripted_fight import ScriptedFight, monster, person
from tests.support import chance_of

PISTOLS = ("Service pistol",) * 3


def pinned(*guns, target=None, double=False):
    """Combatant 0, under fire from one firer for each gun."""
    firers = (person(gun, name=f"Firer {n}") for n, gun in enumerate(guns, 1))
    fight = ScriptedFight(target or person("Revolver"), *firers)
    for who in range(1, len(guns) + 1):
        fight.do(Suppress(who, fight.arm(who), (0,), double))
    return fight


@pytest.mark.parametrize(("dice", "hits"), [("d6 2; d3 1; d2 1; d20 1, 1", 2), ("d6 4", 0)])
def test_worked_three_firers(dice, hits):
    assert pinned(*PISTOLS).do(Expose(0), dice).harm(0) == (hits, False)


@pytest.mark.parametrize(("dice", "hits"), [("d6 1; d3 2; d20 1", 1), ("d6 2", 0)])
def test_worked_three_firers_at_an_obscured_target(dice, hits):
    fight = pinned(*PISTOLS).correct(0, obscured=True)
    assert fight.do(Expose(0), dice).harm(0) == (hits, False)


def test_one_firer_cannot_touch_an_obscured_target():
    hidden = AS_OFFERED.switch("fire", "obscured", True)
    assert pinned("Revolver").do(Expose(0, hidden)).harm(0) == (0, False)


def test_each_hit_comes_from_a_different_firer():
    log = pinned(*PISTOLS).do(Expose(0), "d6 2; d3 1; d2 1; d20 1, 1").log
    assert [log.count(f"Hit by Firer {n}") for n in (1, 2, 3)] == [1, 1, 0]


@pytest.mark.parametrize(("firer", "harm"), [(1, (1, False)), (2, (0, True))])
def test_a_hit_is_with_that_firers_weapon(firer, harm):
    fight = pinned("Revolver", "Assault rifle")
    assert fight.do(Expose(0), f"d6 1; d2 {firer}; d20 6").harm(0) == harm


def test_double_cost_counts_as_two_firers_and_can_hit_twice():
    assert pinned("Revolver", double=True).do(Expose(0), "d6 2; d20 1, 1").harm(0) == (2, False)


@pytest.mark.parametrize(
    ("gun", "double", "left"),
    [
        ("Assault rifle", False, 15),
        ("Service pistol", False, 7),
        ("Service pistol", True, 0),
        ("Machine gun", False, 90),
        ("Machine gun", True, 80),
    ],
)
def test_the_cost_is_rounded_up_after_doubling(gun, double, left):
    assert pinned(gun, double=double)[1].arms[0].loaded == left


def test_it_takes_a_magazine_with_enough_in_it():
    with pytest.raises(Refusal, match="no magazine"):
        pinned("Rifle")
    fight = pinned("Service pistol")
    with pytest.raises(Refusal, match="takes 8 rounds"):
        fight.do(Suppress(1, fight.arm(1), (0,)))


def test_a_monster_that_does_not_shoot_does_not_suppress():
    fight = ScriptedFight(monster("Black Hound", "Revolver"), person())
    with pytest.raises(Refusal, match="does not shoot"):
        fight.do(Suppress(0, fight.arm(0), (1,)))


def test_it_lasts_into_the_next_round_until_the_firers_turn():
    fight = ScriptedFight(person(), person("Revolver")).do(Next(), "d20 1, 20")
    fight.do(Suppress(1, fight.arm(1), (0,))).do(Next()).do(Next(), "d20 20, 1")
    assert len(firers_on(fight.state, 0)) == 1
    assert not firers_on(fight.do(Next()).state, 0)


def test_it_ends_for_good_when_the_firer_is_down():
    fight = pinned("Revolver").do(Next(), "d20 20, 1")
    fight.correct(1, down=True).correct(1, down=False)
    with pytest.raises(Problem, match="Nobody is suppressing"):
        fight.do(Expose(0))


def test_it_ends_when_the_firer_leaves():
    assert not firers_on(pinned("Revolver").do(Leave((1,))).state, 0)


def test_someone_shot_down_while_exposed_never_fires():
    fight = pinned("Revolver").shoot("d6 1; d20 10")
    assert (fight[0].down, fight[0].arms[0].loaded) == (True, 6)


def test_only_an_exposing_action_draws_fire():
    assert pinned("Revolver").do(Check(0), "d20 5").harm(0) == (0, False)
    covered = AS_OFFERED.switch("fire", "exposed", False)
    assert pinned("Revolver").shoot("d20 1", adjust=covered).harm(0) == (0, False)


def test_adjustments_to_the_targets_check_do_not_reach_the_shooters_own():
    fight = pinned("Revolver", target=person("Revolver", "Battle exo"))
    adjust = AS_OFFERED.switch("check", "armour", False).add("check", "Head shot", 5)
    assert fight.shoot("d6 1; d20 13; d20 1", adjust=adjust).harm(0) == (1, False)


def test_nobody_is_shown_under_fire_once_the_fight_is_over():
    fight = pinned("Service pistol")
    assert all(row.badges for row in standings(fight.state))
    assert not any(row.badges for row in standings(fight.do(End()).state))


@pytest.mark.parametrize("rifle", [1, 2])
def test_when_every_firer_hits_the_bullets_land_in_order_of_initiative(rifle):
    guns = ["Revolver", "Revolver"]
    guns[rifle - 1] = "Assault rifle"
    fight = ScriptedFight(person(), *map(person, guns))
    fight.do(Next(), "d20 1, 20, 10" if rifle == 1 else "d20 1, 10, 20")
    for _ in guns:
        fight.do(Suppress(fight.state.turn, fight.arm(fight.state.turn), (0,))).do(Next())
    # The rifle's 5 + 4 Injures, and so does the revolver's 7 + 2. The other way round is Down.
    (bar,) = VIOLENCE.engine.odds(Expose(0), fight.state).bars
    assert fight.do(Expose(0), "d6 2; d20 5, 7").harm(0) == (2, False)
    one_hit, two_hits = (5 / 20 + 9 / 20) / 2, 5 / 20 * 7 / 20
    assert chance_of(bar, "Injured") == pytest.approx((one_hit + two_hits) / 6)
