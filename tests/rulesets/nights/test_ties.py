"""Those who tie act as they were when the moment began, whoever is listed first."""

from itertools import permutations
from random import Random

import msgspec
import pytest

from gamemanager.core.combat.commands import End, Join, Next
from gamemanager.core.combat.conditions import Impose
from gamemanager.core.combat.group_commands import Together
from gamemanager.core.combat.state import Condition
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.value import document
from gamemanager.rulesets.nights.combat import turns
from gamemanager.rulesets.nights.commands.attacks import AutoFire, Grenade, SuppressLocations
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.nights.commands.simple_actions import Ready, Reposition
from gamemanager.rulesets.nights.display import tracker
from gamemanager.rulesets.nights.model.state import NightsFight
from tests.rulesets.nights.scripted_fight import (
    COMBAT,
    COVERS,
    ScriptedFight,
    built,
    fast,
    person,
    slow,
)

AT_C = {"actor": 1, "target": 2}
BACK = {"actor": 1, "target": 0}
AUTOMATIC = built("Carbine", "Thermal")


def tied(mine, theirs, *others, **sheet):
    """A and B tie, and A is about to act. C comes last."""
    bout = ScriptedFight(person(mine), person(theirs, **sheet), *(others or [slow("Club")])).next()
    assert bout[0].rank == bout[1].rank and bout.state.turn == 0
    return bout


def badges(bout, who):
    (row,) = (row for row in COMBAT.standings(bout.state) if row.id == who)
    return [badge.text for badge in row.badges]


@pytest.mark.parametrize(
    "blow",
    [
        (1, ["Disarm"]),
        (1, ["Grapple"]),
        (1, ["Trip"]),
        (2, ["Injury: Broken rib"], "d6 1"),
        (2, ["Injury: Minor concussion"], "d6 1"),
        (2, ["Injury: Broken arm"], "Right", "d6 1"),
        (3, ["Critical: Internal bleeding"], "d6 1", "d6 1"),
        (3, ["Critical: Prime artery severed"], "d6 1", "d6 1"),
        (3, ["Critical: Head trauma"], "d6 1", "d6 1"),
        (7, ["Subdue"] * 7),
    ],
    ids=lambda blow: blow[1][0],
)
def test_nothing_from_the_moment_weakens_or_stops_an_action_in_it(blow):
    bout = tied("Sword", "Sword").attack(*blow).next()
    assert (bout.state.turn, bout[1].weapon.name, bout[1].actions) == (1, "Sword", 3)
    bout.attack(1, [], **AT_C)
    assert (bout.rolled, bout.resilience(2)) == ([(6,) * 8], 7)


def test_all_of_it_holds_from_the_end_of_the_moment():
    buys = ["Disarm", "Trip", "Injury: Broken rib"]
    bout = tied("Sword", "Sword").attack(4, buys, "d6 1").next()
    assert {"Then disarmed", "Then prone", "1 injury"} <= set(badges(bout, 1))
    bout.next()
    assert (bout[1].weapon.name, bout[1].prone, bout.skill("Melee", 1)) == ("Unarmed", True, 3)
    assert "B drops the Sword" in bout.log


def test_a_concussion_takes_what_is_still_held_when_the_moment_ends():
    bout = tied("Sword", "Sword").attack(2, ["Injury: Minor concussion"], "d6 1").next()
    assert bout.do(Ready(1, "defend")).next()[1].defends == 0


def test_being_winded_in_a_tie_takes_in_the_next_turn():
    bout = tied("Sword", "Sword").attack(2, ["Injury: Bruised torso"], "d6 1")
    assert [bout.next(turns).skill("Melee", 1) for turns in (1, 3, 3)] == [6, 3, 6]


def test_the_last_fighters_of_both_sides_can_all_be_out():
    bout = ScriptedFight(*(person("Shotgun", resilience=1) for _ in "AB")).next()
    bout.attack(1, []).next().attack(1, [], **BACK).next()
    assert [row.out for row in COMBAT.standings(bout.state)] == [True, True]
    assert bout.state.turn is None


def test_ending_the_fight_ends_the_moment():
    bout = tied("Sword", "Sword").attack(8, ["Disarm", *["Subdue"] * 7]).do(End())
    assert (bout.state.able(bout[1]), bout[1].weapon.name) == (False, "Unarmed")


@pytest.mark.parametrize(
    ("mine", "theirs", "rolls", "budget", "left"),
    [
        ("Shotgun", "Shotgun", (3, 2), 3, (8, 6)),
        ("Shotgun", "Shotgun", (2, 3), 3, (6, 8)),
        ("Shotgun", "Sword", (3, 2), 3, (8, 6)),
        ("Shotgun", "Sword", (2, 3), 1, (7, 8)),
        ("Sword", "Shotgun", (3, 2), 1, (8, 7)),
        ("Sword", "Shotgun", (2, 3), 3, (6, 8)),
    ],
)
def test_of_two_who_attack_each_other_only_the_higher_hits(mine, theirs, rolls, budget, left):
    bout = tied(mine, theirs).attack("Attack back", *rolls, [])
    assert (bout.purchases.budget, (bout.resilience(0), bout.resilience(1))) == (budget, left)


def test_level_shots_both_fail():
    bout = tied("Shotgun", "Shotgun").attack("Attack back", 2, 2)
    assert (bout.resilience(0), bout.resilience(1)) == (8, 8)


def test_the_second_can_aim_as_the_first_could():
    bout = tied("Shotgun", "Shotgun").do(Ready(0, "aim")).attack("Attack back", 0, 0)
    assert (bout.rolled, bout[0].actions, bout[1].actions) == ([(6,) * 8] * 2, 0, 0)


def test_a_shot_is_answered_across_the_same_distance():
    bout = tied("Rifle", "Rifle").attack("Attack back", 0, 0, distance="Long")
    assert bout.rolled == [(6,) * 5] * 2


def test_the_panel_says_that_the_harmed_act_as_they_were():
    bout = tied("Sword", "Sword").attack(1, []).next()
    assert "Acts as before this moment" in tracker.turn_line(bout.state, 1)
    assert "this moment" not in tracker.turn_line(bout.next().state, 2)


@pytest.mark.parametrize("seed", range(8))
def test_the_same_rolls_leave_the_same_fight_in_whatever_order_the_tied_are_taken(seed):
    chance = Random(seed)
    manoeuvres = ["Disarm", "Trip", "Knock Back", "Subdue", "Upper Hand"]
    wounds = ["Injury: Broken rib", "Injury: Minor concussion", "Injury: Bruised abdomen"]
    plans = {}
    for who in range(3):
        buys = [*chance.sample(manoeuvres, 3), chance.choice(wounds), *["Grapple"] * (who == 0)]
        plans[who] = chance.choice([n for n in range(4) if n != who]), buys

    def result(order):
        bout = tied("Sword", "Sword", person("Sword", resilience=2), slow("Club"))
        for who in order:
            if bout.state.turn != who:
                bout.do(turns.HandOver(who))
            target, buys = plans[who]
            assert bout.attack(6, buys, "d6 1", actor=who, target=target).rolled[0] == (6,) * 8
            bout.next()
        return [
            (bout.resilience(f.id), sorted(bout.hurts(f.id)), f.weapon.name, f.prone, f.held_by)
            for f in bout.state.fighters
        ]

    first, *others = map(result, permutations(plans))
    assert others == [first] * 5


def test_a_target_of_auto_fire_may_attack_back():
    bout = tied(AUTOMATIC, "Shotgun")
    bout.do(AutoFire(0, bout.kit(0), (2, 1)), 0, "Attack back", 1, 2, [])
    assert (bout.resilience(0), bout.resilience(1)) == (6, 8)


def test_two_who_lean_out_at_each_other_have_the_same_cover():
    bout = tied("Shotgun", "Shotgun")
    for who in (0, 1):
        bout.correct(who, cover=COVERS["Leaning out"])
    assert bout.attack("Attack back", 0, 0).rolled == [(6,) * 4] * 2


def test_suppression_and_a_grenade_stop_nobody_at_that_moment():
    bout = tied(AUTOMATIC, "Shotgun", resilience=1)
    bout.do(SuppressLocations(0, bout.kit(0), (1,))).next().attack(1, [], **AT_C)
    assert (bout.resilience(1), bout.resilience(2)) == (0, 6)
    bout = ScriptedFight(person("Shotgun", "Smoke grenade"), person("Shotgun"), slow("Club")).next()
    bout.do(Grenade(0, bout.kit(0, 1), ((1, "Close"),)), 1).next()
    assert (bout.dice(**AT_C), bout.next().dice(**AT_C)) == (6, 3)


@pytest.mark.parametrize(
    "move",
    [Reposition(0, "prone"), Reposition(0, "cover", COVERS["Complete"])],
    ids=["prone", "cover"],
)
def test_going_first_gives_no_shelter_from_the_others(move):
    bout = tied("Shotgun", "Shotgun").do(move).next().attack(1, [], **BACK)
    assert (bout.rolled, bout.resilience(0)) == ([(6,) * 6], 6)
    assert bout.next().dice(**BACK) < 6


def test_a_third_party_meets_each_of_the_tied_as_they_were():
    bout = tied("Sword", "Sword", slow("Club", resilience=1))
    bout.attack(2, ["Injury: Broken rib"], "d6 1", target=2).next()
    assert bout.attack("Defend", 0, 0, **AT_C).rolled == [(6,) * 8, (6,) * 6]
    assert bout.next().state.round == 2


def test_overwatch_from_before_the_moment_lapses_for_all_the_tied_alike():
    bout = tied("Shotgun", "Shotgun").next().do(Ready(1, "overwatch")).next(2)
    assert bout.do(Reposition(0, "move")).questions == []


def test_overwatch_still_comes_first():
    bout = ScriptedFight(fast("Shotgun"), person("Shotgun"), person("Shotgun")).next()
    bout.do(Ready(0, "overwatch")).next().attack("Attack", 1, ["Disarm"], **BACK)
    assert (bout.resilience(0), "B is stopped" in bout.log) == (8, True)


@pytest.mark.parametrize(("bought", "stopped"), [(0, False), (1, True)])
def test_only_what_comes_first_counts_towards_stopping_an_action(bought, stopped):
    """B has Resilience 3. A deals 2 at that moment, and C's overwatch deals 2 or 3."""
    bout = ScriptedFight(person("Shotgun"), person("Shotgun", resilience=3), fast("Shotgun"))
    bout.correct(2, side="Us").next().do(Ready(2, "overwatch")).next().attack(1, []).next()
    bout.attack("Attack", 1, ["Intimidate"] * bought, *[0] * (not stopped), **BACK)
    assert ("B is stopped" in bout.log, bout.resilience(1)) == (stopped, 0)


@pytest.mark.parametrize("spear", [0, 1])
def test_reach_comes_first_whichever_of_the_two_is_listed_first(spear):
    bout = tied(*(("Spear", "Sword") if spear == 0 else ("Sword", "Spear")))
    bout.attack("Attack", 1, ["Disarm"])
    assert (bout.resilience(spear), bout[1 - spear].weapon.name) == (8, "Unarmed")


def test_only_growth_still_comes_first():
    bout = tied("Sword", "Sword", talents=("Only Growth",))
    bout.attack(2, ["Injury: Broken rib"], "Strike back", 0, ["Disarm"], "d6 1")
    assert bout[0].weapon.name == "Unarmed"


def test_stress_and_lost_attributes_add_up_the_same_in_any_order():
    blows = [(3, ["Critical: Internal bleeding"], "d6 1", "d6 1"), (3, ["Subdue"] * 3)]
    for first, second in permutations(blows):
        bout = tied("Sword", "Sword").attack(*first, target=2).next()
        assert bout.attack(*second, **AT_C).next().resilience(2) == 3


def test_a_group_that_attacks_at_once_does_not_learn_who_has_fallen():
    bout = ScriptedFight(slow("Club", resilience=1), slow("Club"))
    bout.correct(1, side="Us").do(
        Join(msgspec.structs.replace(fast("Shotgun"), name="G"), "X", "2")
    )
    bout.next().do(Together(document(bout.swing(2, 0))), 1, [], 1, [])
    assert (bout.resilience(0), bout.resilience(1)) == (0, 8)


def test_the_gm_outranks_the_moment():
    bout = tied("Sword", "Sword").attack(2, ["Injury: Broken rib"], "d6 1")
    bout.correct(1, sheet=bout[1].sheet.with_resilience(0))
    assert bout.next().state.turn == 2
    bout = (
        tied("Sword", "Sword")
        .attack(1, [])
        .do(Afflict((1,), 0, wound="Injury: Broken rib"), "d6 1")
    )
    assert bout.skill("Melee", 1) == 3


def test_the_tied_can_be_taken_in_any_order():
    bout = tied("Sword", "Sword").do(turns.HandOver(1))
    assert bout.attack(0, **BACK).questions[0] == "A acts at the same moment"
    assert [bout.next().state.turn for _ in range(2)] == [0, 2]
    with pytest.raises(Problem, match="does not act at the same moment") as refused:
        tied("Sword", "Sword").do(turns.HandOver(2))
    assert not isinstance(refused.value, Refusal)


def test_a_latecomer_who_is_faster_waits_for_the_moment_to_end():
    bout = tied("Sword", "Sword").attack(1, ["Disarm"])
    bout.do(Join(msgspec.structs.replace(fast(), name="D"), "Us"))
    assert [bout.next().state.turn for _ in range(3)] == [1, 3, 2]


def test_a_moment_survives_being_stored():
    bout = tied("Sword", "Sword").attack(8, ["Disarm", *["Subdue"] * 7])
    bout.state = msgspec.json.decode(msgspec.json.encode(bout.state), type=NightsFight)
    assert bout.do(Next()).attack(0, **AT_C).rolled == [(6,) * 8]
    assert bout.next()[1].weapon.name == "Unarmed"


def test_a_moment_that_format_1_stopped_in_carries_on():
    """Format 1 landed everything at once, and listed whoever was felled as unfinished."""
    bout = tied("Shotgun", "Shotgun")
    stored = document(bout.state) | {"unfinished": [1], "opened": [0], "declaring": False}
    stored.pop("tie", None)
    stored["fighters"][1]["sheet"]["resilience"] = 0
    bout.state = msgspec.convert(stored, NightsFight)
    bout.attack(0, quick=True, target=2).next().attack(1, [], **AT_C)
    assert bout.resilience(2) == 6
    assert (bout.next().state.turn, bout.state.able(bout[1])) == (2, False)


def test_a_condition_that_waits_for_a_tied_turn_to_start_waits_for_the_next_round():
    bout = ScriptedFight(person(), person()).next()
    bout.do(Impose((0,), Condition("Dazed", until="start", of=1)))
    assert (bout.next().state.turn, len(bout[0].conditions)) == (1, 1)
    assert (bout.next().state.round, bout[0].conditions) == (2, ())
