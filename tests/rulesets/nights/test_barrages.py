"""Auto-fire, suppression, grenades, smoke and fire."""

import pytest

from gamemanager.core.combat.commands import Next
from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.nights.commands.attacks import AutoFire, Grenade, SuppressLocations
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready, Reposition
from gamemanager.rulesets.nights.commands.skill_actions import Douse
from tests.rulesets.nights.scripted_fight import (
    COVERS,
    ScriptedFight,
    built,
    duel,
    fast,
    person,
    race,
    slow,
    ticked,
)

GUN, DAYAL = "Assault rifle", "Legionary Carbine Dayal-3"
NEAR = ((1, "Close"), (2, "Short"), (3, "Long"))


def squad(*things):
    return race(fast(*things), *(person("Rifle", speed=speed) for speed in (2, 1, 0)))


def left(bout):
    return [bout.resilience(who) for who in (1, 2, 3)]


def test_auto_fire_takes_the_turn_and_gets_harder_with_each_target():
    bout = squad(GUN)
    bout.do(AutoFire(0, bout.kit(0), (1, 2, 3)), 1, [], 0, 1, ["Intimidate"])
    assert [len(sides) for sides in bout.rolled] == [4, 3, 2]
    assert (left(bout), bout[0].actions) == ([7, 8, 6], 0)


def test_aim_helps_only_the_first_shot_of_a_burst():
    bout = squad(GUN).do(Ready(0, "aim"))
    burst = AutoFire(0, bout.kit(0), (1, 2))
    with pytest.raises(Refusal, match="takes a whole turn"):
        bout.do(burst)
    assert [len(sides) for sides in bout.next(4).do(burst, 0, 0).rolled] == [6, 3]


@pytest.mark.parametrize("command", [AutoFire, SuppressLocations])
def test_what_cannot_be_sprayed(command):
    bout = squad("Shotgun")
    with pytest.raises(Refusal, match="no Auto-fire"):
        bout.do(command(0, bout.kit(0), (1,)))
    for targets, reason in (((0,), "somebody else"), ((1, 1), "each target once")):
        with pytest.raises(Problem, match=reason):
            bout.do(command(0, bout.kit(0), targets))


@pytest.mark.parametrize(
    ("gun", "rounds"),
    [
        (built("Pistol", "Thermal"), 1),
        (built("Cricket", "Thermal"), 1),
        (built("Vulcan Scorpion pistol"), 2),
        (built("Carbine", "Vulcan"), 3),
        (built("Rifle", "Thermal"), 3),
        (built("Machine gun"), 9),
        (built(DAYAL), 9),
    ],
)
def test_rounds_before_a_reload(gun, rounds):
    bout = duel(gun)
    for _ in range(2):
        fired = 0
        while not bout[0].empty and fired < 9:
            bout.do(AutoFire(0, bout.kit(0), (1,)), 0)
            fired += 1
        assert fired == rounds
        bout.do(Handle(0, "reload", bout.kit(0)))


def test_suppression_goes_through_cover_but_not_armour():
    bout = ScriptedFight(person(GUN), person(), person("Modern heavy armour"), person())
    bout.do(Reposition(1, "cover", COVERS["Complete"])).do(
        SuppressLocations(0, bout.kit(0), (1, 2))
    )
    assert (left(bout), bout[0].bursts) == ([7, 8, 8], {bout.kit(0): 1})


def test_suppression_covers_as_many_locations_as_the_ranged_skill():
    bout = squad(GUN)
    with pytest.raises(Refusal, match="covers 2 locations"):
        bout.do(SuppressLocations(0, bout.kit(0), (1, 2, 3)))
    assert left(bout.do(SuppressLocations(0, bout.kit(0), (1, 2, 3), shared=1))) == [7, 7, 7]


def test_breaking_cover_or_entering_draws_ever_harder_fire():
    bout = squad(built("Pistol", "Thermal"))
    bout.do(Reposition(1, "cover", COVERS["Complete"]), overruled=True)
    bout.do(SuppressLocations(0, bout.kit(0), (1, 2))).next()
    assert bout.do(Ready(1, "aim")).questions == []
    assert len(bout.attack("Fire", 0, 0, actor=1, target=0).rolled[0]) == 8 - 2 - 2
    assert len(bout.next().do(Reposition(2, "move"), "Fire", 0).rolled[0]) == 8 - 3
    assert bout.next().do(Reposition(3, "move")).questions == []
    assert len(bout.do(Reposition(3, into_fire=True), "Fire", 0).rolled[0]) == 8 - 4
    assert bout[0].barrage.targets == (1, 3)
    assert bout.next()[0].barrage is None


def test_somebody_suppressed_at_their_own_moment_still_acts():
    bout = ScriptedFight(person(GUN), person("Rifle", resilience=1)).next()
    assert bout.do(SuppressLocations(0, bout.kit(0), (1,))).next().state.turn == 1


def test_a_frag_grenade_is_one_roll_with_close_blast():
    bout = squad("Frag grenade")
    throw = Grenade(0, bout.kit(0), NEAR)
    bout.do(throw, 1, ["Injury: Broken nose"], "d6 1")
    assert (len(bout.rolled[0]), left(bout), bout.hurts()) == (8, [7, 8, 8], ["Broken nose"])
    assert (bout[0].actions, bout[0].kit[0].count) == (1, 0)
    with pytest.raises(Refusal, match="no Frag grenade left"):
        bout.next(4).do(throw)


def test_a_short_blast_is_spent_afresh_on_each_target():
    bout = squad("Concussion grenade")
    assert left(bout.do(Grenade(0, bout.kit(0), NEAR), 2, ["Stun"] * 2, ["Stun"])) == [4, 5, 8]


def test_a_grenade_that_misses_is_still_gone():
    bout = squad("Frag grenade")
    assert (left(bout.do(Grenade(0, bout.kit(0), NEAR), 0)), bout[0].kit[0].count) == ([8] * 3, 0)


def test_complete_cover_stops_a_blast():
    bout = duel("Frag grenade").do(Reposition(1, "cover", COVERS["Complete"]))
    assert bout.do(Grenade(0, bout.kit(0), NEAR[:1]), 3).resilience() == 8


def test_only_a_grenade_is_thrown():
    bout = duel("Sword", "Frag grenade")
    with pytest.raises(Problem, match="not a grenade"):
        bout.do(Grenade(0, bout.kit(0), NEAR[:1]))
    with pytest.raises(Problem, match="with the Grenade action"):
        bout.attack(weapon=bout.kit(0, 1))


@pytest.mark.parametrize(("gun", "dice"), [(GUN, 5), (DAYAL, 7)])
def test_a_launcher_sends_it_to_the_guns_range(gun, dice):
    bout = duel(gun, "Frag grenade")
    assert len(bout.do(Grenade(0, bout.kit(0, 1), NEAR[:1], "Long"), 0).rolled[0]) == dice


@pytest.mark.parametrize(
    ("grenade", "scanning"), [("Smoke grenade", 6), ("Sensor smoke grenade", 3)]
)
def test_smoke_hides_those_in_it_until_they_move(grenade, scanning):
    bout = ScriptedFight(person("Rifle", grenade), person("Rifle"), person(), person())
    bout.do(Grenade(0, bout.kit(0, 1), NEAR), 1)
    assert ([bout.dice(target=who) for who in (1, 2, 3)], left(bout)) == ([3, 3, 6], [8] * 3)
    assert bout.dice(actor=1, target=0) == bout.dice(adjust=ticked("Blind")) == 3
    assert bout.dice(adjust=ticked("Using scanners")) == scanning
    assert bout.do(Reposition(1, "move")).dice() == 6


@pytest.mark.parametrize(("armour", "burnt"), [("Flight suit", 2), ("Modern heavy armour", 1)])
def test_fire_burns_each_turn_until_it_is_put_out(armour, burnt):
    bout = race(fast("Thermal grenade"), slow(armour))
    before = bout.do(Grenade(0, bout.kit(0), NEAR[:1]), 1, []).resilience()
    assert bout.do(Next(), "d6 6, 6").resilience() == before - burnt
    bout.do(Douse(actor=1, patient=1), 0).next().do(Next(), "d6 5, 1")
    assert bout.do(Douse(actor=1, patient=1), 1).next(2).resilience() == before - burnt


def test_somebody_broken_by_fire_loses_the_turn():
    bout = race(fast(), slow(resilience=1)).correct(1, burning=1).do(Next(), "d6 6")
    assert (bout.state.round, bout.state.turn) == (2, 0)
