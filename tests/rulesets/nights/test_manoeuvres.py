"""What each manoeuvre leaves behind, and when that ends."""

import pytest

from gamemanager.core.combat.commands import Leave
from gamemanager.core.errors import Refusal
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready, Reposition
from gamemanager.rulesets.nights.commands.skill_actions import BreakFree
from gamemanager.rulesets.nights.display.tracker import standings
from tests.rulesets.nights.scripted_fight import ScriptedFight, duel, fast, person, race, slow

BODY = ("Path of the Body",)
BACK = {"actor": 1, "target": 0}


@pytest.mark.parametrize("key", ["Intimidate", "Subdue"])
def test_each_purchase_adds_a_stress(key):
    assert [duel().stress(*[key] * count) for count in range(3)] == [1, 2, 3]


def test_a_disarmed_weapon_must_be_picked_up():
    bout = duel(foe=["Sword"]).attack(1, ["Disarm"])
    assert bout[1].weapon.name == "Unarmed"
    with pytest.raises(Refusal, match="Pick it up first"):
        bout.attack(weapon=bout.kit(1), **BACK)
    assert bout.do(Handle(1, "pick up", bout.kit(1))).dice(**BACK) == 8


def test_the_winner_chooses_what_is_dropped():
    bout = duel(foe=["Sword", "Rope", "Torch"]).attack(2, ["Disarm"] * 2, "Torch", "Rope")
    assert bout[1].dropped == (bout.kit(1, 2), bout.kit(1, 1))


@pytest.mark.parametrize("things", [[], ["Flight suit"], ["Unarmed"]])
def test_hands_and_clothes_cannot_be_dropped(things):
    assert "Disarm" not in duel(foe=things).prices()


def test_picking_up_a_grenade_leaves_the_weapon_in_hand():
    bout = duel(foe=["Sword", "Frag grenade"]).attack(1, ["Disarm"], "Frag")
    bout.do(Handle(1, "pick up", bout.kit(1, 1)))
    assert (bout[1].weapon.name, bout[1].dropped) == ("Sword", ())


def test_the_upper_hand_waits_for_one_attack_on_that_foe():
    bout = race(fast(), person(), slow()).attack(1, ["Upper Hand"]).next(6)
    assert (bout.dice(), bout.dice(target=2)) == (8, 6)
    assert bout.attack(0, target=2).next(3).dice() == 8
    assert bout.attack(0).dice() == 6


@pytest.mark.parametrize(("key", "prone"), [("Trip", True), ("Knock Back", False)])
def test_an_opening_lasts_to_the_end_of_the_next_turn(key, prone):
    bout = race(fast(), person(), slow()).attack(1, [key])
    assert (bout[1].prone, bout.dice(), bout.dice(target=2)) == (prone, 8, 6)
    assert bout.next(3).attack(0).dice() == 8
    assert bout.next().dice() == 6


def test_a_defenders_opening_ends_with_their_coming_turn():
    bout = race(fast(), slow()).attack("Defend", 0, 2, ["Trip"])
    assert [bout.next().dice(**BACK), bout.next().dice(**BACK)] == [8, 6]


def test_an_opening_won_at_the_same_moment_lasts_into_the_next_round():
    bout = duel().next().attack("Attack back", 0, 1, ["Trip"])
    assert [bout.next(3).dice(**BACK), bout.next().dice(**BACK)] == [8, 6]


def test_trip_and_knock_back_do_not_stack_but_the_upper_hand_does():
    assert duel().attack(2, ["Trip", "Knock Back"]).dice() == 8
    assert duel().attack(2, ["Trip", "Upper Hand"]).dice() == 10


def test_an_opening_is_lost_on_being_broken():
    bout = race(fast(), slow()).attack(1, ["Trip"])
    assert bout.do(Afflict((0,), shock=8))[0].marks == ()


def test_a_grapple_helps_the_holder_and_hinders_the_held():
    bout = duel("Knife", "Spear", foe=["Sword", "Knife"]).attack(1, ["Grapple"])
    assert (bout.dice(), bout.dice(weapon="bare"), bout.dice(weapon=bout.kit(0, 1))) == (8, 8, 6)
    assert bout.attack(0, weapon=bout.kit(1, 1), **BACK).rolled == [(6,) * 4]
    with pytest.raises(Refusal, match="unarmed or with a Light weapon"):
        bout.attack(weapon=bout.kit(1), **BACK)
    with pytest.raises(Refusal, match="cannot get away"):
        bout.do(Reposition(1, "move"))


def test_the_held_can_attack_only_their_holder():
    with pytest.raises(Refusal, match="can only attack A"):
        ScriptedFight(person(), person(), person()).attack(1, ["Grapple"]).attack(actor=1, target=2)


@pytest.mark.parametrize(("skill", "dice"), [("Melee", 6), ("Athletics", 4), ("Agility", 4)])
@pytest.mark.parametrize(("mine", "holder"), [(1, 0), (2, None)])
def test_breaking_free_is_a_slow_opposed_roll(skill, dice, mine, holder):
    bout = race(fast(), slow()).attack(1, ["Grapple"]).next()
    bout.do(BreakFree(actor=1, skill=skill), mine, 1)
    assert (bout[1].held_by, bout[1].actions) == (holder, 1)
    assert [len(sides) for sides in bout.rolled] == [dice, 9]


@pytest.mark.parametrize(
    "command",
    [Reposition(0, "release"), Reposition(0, "move"), Afflict((0,), 8), Leave((0,)), Leave((1,))],
)
def test_a_grapple_ends(command):
    assert race(fast(), slow()).attack(1, ["Grapple"]).do(command)[1].held_by is None


def test_knocking_back_ends_a_grapple():
    assert duel().attack(1, ["Grapple"]).attack(1, ["Knock Back"])[1].held_by is None


@pytest.mark.parametrize("key", ["Pin", "Throw"])
def test_pin_and_throw_need_the_talent_and_a_grapple(key):
    assert key not in duel().attack(1, ["Grapple"]).prices()
    bout = duel(talents=BODY)
    with pytest.raises(Refusal, match="needs a Grapple"):
        bout.attack(2, [key])
    assert bout.attack(1, ["Grapple"]).attack(1, []).purchases.objection([key]) == ""


def test_somebody_pinned_can_only_struggle():
    bout = duel(talents=BODY).do(Ready(1, "defend")).attack(2, ["Grapple", "Pin"])
    assert bout.attack(0).questions == []
    with pytest.raises(Refusal, match="only try to break free"):
        bout.attack(**BACK)
    bout.do(BreakFree(actor=1), 1, 0)
    assert (len(bout.rolled[0]), bout[1].pinned, bout[1].held_by) == (4, False, None)


def test_somebody_pinned_holds_nobody():
    bout = duel(talents=BODY).attack(1, ["Grapple"], **BACK).attack(2, ["Grapple", "Pin"])
    assert (bout[0].held_by, bout[1].held_by) == (None, 0)


@pytest.mark.parametrize(
    ("landing", "hurts"), [((1,), []), ((0, "d3 2; d6 5", "d6 1"), ["Broken nose"])]
)
def test_a_throw(landing, hurts):
    bout = duel(talents=BODY).attack(2, ["Grapple", "Throw"], *landing)
    assert (bout.hurts(), bout.resilience(), bout[1].prone) == (hurts, 6, True)
    assert bout[1].held_by is None


def test_a_throw_is_the_attacks_one_injury():
    with pytest.raises(Refusal, match="a Throw counts"):
        duel("Knife", talents=BODY).attack(4, ["Grapple", "Throw", "Injury"])


def test_the_order_shows_both_ends_of_a_grapple():
    rows = standings(duel().attack(1, ["Grapple"]).state)
    assert [[badge.text for badge in row.badges] for row in rows] == [["Grappling"], ["Grappled"]]


def test_the_dead_are_given_no_place_in_the_order():
    log = ScriptedFight(person(), person()).correct(1, dead=True).next().log
    assert "A acts on" in log
    assert "B acts on" not in log
