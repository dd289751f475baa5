"""The worked cases, the contest, and what can be bought."""

import pytest

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.rolls.prompts import Picks
from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready, Reposition
from tests.rulesets.nights.scripted_fight import (
    COVERS,
    NOSE,
    ScriptedFight,
    duel,
    fast,
    person,
    race,
    slow,
    ticked,
)

HEAVY = "Modern heavy armour"
MANOEUVRES = {"Disarm", "Intimidate", "Upper Hand", "Grapple", "Knock Back", "Subdue", "Trip"}


def test_three_successes_against_one_give_a_stress_and_two_to_spend():
    bout = duel("Sword").attack("Defend", 3, 1, [NOSE], "d6 1")
    assert (bout.purchases.budget, bout.resilience(), bout.hurts()) == (2, 7, ["Broken nose"])
    assert not bout.purchases.objection(["Trip", "Upper Hand"])
    assert "costs 3" in bout.purchases.objection(["Trip", "Injury"])


def test_a_defender_one_ahead_only_deals_the_stress():
    bout = duel("Sword").attack("Defend", 1, 2)
    assert (bout.resilience(0), bout.resilience(1)) == (7, 8)


def test_a_defender_three_ahead_has_two_to_spend():
    bout = duel("Sword").attack("Defend", 1, 4, ["Trip", "Subdue"])
    assert (bout.purchases.budget, bout.resilience(0), bout[0].prone) == (2, 6, True)


def test_a_defender_hits_with_their_own_weapon():
    assert duel(foe=["Shotgun"]).attack("Defend", 0, 1).resilience(0) == 7
    assert (
        duel(foe=["Axe"]).attack("Defend", 0, 2, [NOSE], "d6 1").purchases.purchase("Injury").cost
        == 1
    )


@pytest.mark.parametrize("answers", [(0,), ("Defend", 0, 0), ("Defend", 2, 2)])
def test_level_or_none_and_the_attack_fails(answers):
    bout = duel("Sword").attack(*answers)
    assert (bout.resilience(0), bout.resilience(1)) == (8, 8)
    assert "The attack fails" in bout.log


def test_a_shot_is_never_contested():
    assert duel("Revolver").do(Ready(1, "defend")).attack(0).questions == []


def test_an_axe_against_modern_heavy_armour():
    bout = duel("Axe", foe=[HEAVY])
    assert (bout.stress(), bout.prices()["Injury"], bout.prices()["Critical"]) == (0, 3, 4)
    with pytest.raises(Refusal, match="costs 4 in all, with 3"):
        bout.attack(3, ["Critical"])


def test_a_mace_against_modern_heavy_armour_behind_a_flowerbed():
    bout = duel("Mace", foe=[HEAVY]).do(Reposition(1, "cover", COVERS["Stone flowerbed"]))
    assert (bout.prices()["Injury"], bout.stress("Subdue", "Subdue")) == (5, 2)


def test_a_stun_gun_on_a_veteran_in_modern_heavy_armour():
    bout = ScriptedFight(person("Stun gun"), person(HEAVY, talents=("Combat Veteran",)))
    assert (bout.stress("Stun", "Stun"), bout.prices()) == (2, {"Stun": 1})


def test_unarmed_and_untrained_buys_no_wound():
    bout = duel(foe=["Knife"])
    assert set(bout.prices()) == MANOEUVRES
    with pytest.raises(Refusal, match="Not unarmed"):
        bout.attack(4, ["Injury"])


@pytest.mark.parametrize("weapon", ["Sword", "Improvised weapon", "Claws"])
def test_any_weapon_buys_wounds(weapon):
    expected = dict.fromkeys(MANOEUVRES, 1) | {"Injury": 2, "Critical": 3}
    assert duel(weapon, foe=["Knife"]).prices() == expected


def test_a_shot_buys_three_manoeuvres():
    expected = {"Disarm", "Intimidate", "Upper Hand", "Injury", "Critical"}
    assert set(duel("Revolver", foe=["Knife"]).prices()) == expected


@pytest.mark.parametrize("key", sorted(MANOEUVRES))
def test_only_three_manoeuvres_repeat(key):
    purchases = duel("Sword", foe=["Knife", "Rope"]).attack(2, []).purchases
    assert (not purchases.objection([key, key])) == (key in ("Disarm", "Intimidate", "Subdue"))


@pytest.mark.parametrize("buys", [["Injury", "Injury"], ["Injury", "Critical"]])
def test_one_wound_an_attack(buys):
    with pytest.raises(Refusal, match="at most"):
        duel("Sword").attack(6, buys)


def test_an_overruled_spend_happens_in_full_and_is_logged():
    buys = Picks((NOSE, "Critical: Serious concussion"), overruled=True)
    bout = duel("Sword").attack(1, buys, "d6 1", "d6 1", "d6 1")
    assert bout.hurts() == ["Broken nose", "Serious concussion"]
    assert "The GM overrules: An attack brings one injury" in bout.log


@pytest.mark.parametrize("buy", ["Pin", "pray", "Injury: Stubbed toe"])
def test_what_is_not_on_offer_cannot_be_overruled_into_being(buy):
    with pytest.raises(Problem, match=r"not something|has no Stubbed"):
        duel("Sword").attack(3, Picks((buy,), overruled=True))


def test_nobody_attacks_themselves():
    with pytest.raises(Problem, match="somebody else"):
        duel().attack(target=0)


@pytest.mark.parametrize(
    ("weapon", "distance", "dice"),
    [
        ("Rifle", "Close", 3),
        ("Rifle", "Short", 6),
        ("Rifle", "Long", 5),
        ("Rifle", "Extreme", 3),
        ("Accelerator Nestera Parox Rifle", "Extreme", 4),
        ("Shotgun", "Long", 3),
    ],
)
def test_range(weapon, distance, dice):
    assert duel(weapon).dice(distance=distance) == dice


def test_two_steps_past_its_range_is_impossible():
    with pytest.raises(Refusal, match="cannot reach Extreme"):
        duel("Shotgun").attack(distance="Extreme")


def test_close_range_helps_against_the_unaware_and_the_immobile():
    assert duel("Rifle").dice(distance="Close", adjust=ticked("Surprise")) == 9
    assert duel("Rifle").wound(1, "Prime artery severed").dice(distance="Close") == 9


@pytest.mark.parametrize(("weapon", "dice"), [("Rifle", 5), ("Club", 6)])
def test_only_a_shot_at_somebody_prone_is_harder(weapon, dice):
    assert duel(weapon).do(Reposition(1, "prone")).dice() == dice


def test_aim_helps_one_attack():
    bout = duel("Club").do(Ready(0, "aim"))
    assert (bout.dice(), len(bout.defence()), bout.attack(0).dice()) == (8, 6, 6)


def test_a_quick_attack():
    assert (duel("Knife").dice(quick=True), duel("Rifle").dice(quick=True)) == (4, 4)
    with pytest.raises(Refusal, match="Light or Personal"):
        duel("Sword").attack(quick=True)
    with pytest.raises(Refusal, match="Short range at most"):
        duel("Rifle").attack(quick=True, distance="Long")


@pytest.mark.parametrize(
    ("cover", "dice", "stress", "injury"),
    [
        ("Legs or one side covered", 5, 2, 2),
        ("Half covered", 4, 2, 2),
        ("Leaning out", 3, 2, 2),
        ("Curtain", 3, 2, 2),
        ("Chair", 4, 2, 3),
        ("Stone flowerbed", 5, 1, 4),
    ],
)
def test_cover(cover, dice, stress, injury):
    bout = duel("Shotgun").do(Reposition(1, "cover", COVERS[cover]))
    assert (bout.dice(), bout.stress(), bout.prices()["Injury"]) == (dice, stress, injury)
    assert bout.do(Reposition(1, "move")).dice() == 6


@pytest.mark.parametrize(("quick", "dice"), [(True, 3), (False, 4)])
def test_complete_cover_is_left_by_attacking_until_the_next_turn(quick, dice):
    bout = race(fast("Shotgun"), slow("Shotgun")).do(Reposition(0, "cover", COVERS["Complete"]))
    with pytest.raises(Refusal, match="complete cover"):
        bout.attack(actor=1, target=0)
    assert bout.attack(0, quick=quick).next().attack(0, actor=1, target=0).rolled == [(6,) * dice]
    with pytest.raises(Refusal, match="complete cover"):
        bout.next(2).attack(actor=1, target=0)


def test_the_gm_can_switch_a_reduction_off():
    adjust = AS_OFFERED.switch("guard 1", "armour", False)
    assert duel("Club", foe=[HEAVY]).prices(adjust=adjust)["Injury"] == 2


@pytest.mark.parametrize(
    ("shield", "active", "passive"),
    [
        ("Primitive shield", 2, (5, 2, 3)),
        ("Riot shield", 3, (4, 1, 3)),
        ("Combat shield", 3, (4, 1, 4)),
    ],
)
def test_a_shield_is_active_or_passive(shield, active, passive):
    def figures():
        return bout.dice(), bout.stress(), bout.prices()["Injury"]

    bout = duel("Shotgun", foe=[shield])
    assert figures() == (6, 2, 2)
    assert len(bout.attack("Defend", 0, 0, weapon="bare").rolled[1]) == 6 + active
    bout.do(Handle(1, "hide behind", bout.kit(1)))
    assert figures() == passive
    assert len(bout.attack("Defend", 0, 0, weapon="bare").rolled[1]) == 6


def test_reductions_add_up_but_only_the_worse_penalty_counts():
    bout = duel("Shotgun", foe=["Riot shield", HEAVY])
    bout.do(Handle(1, "hide behind", bout.kit(1)))
    bout.do(Reposition(1, "cover", COVERS["Stone flowerbed"]))
    assert (bout.dice(), bout.prices()["Injury"]) == (4, 2 + 1 + 2 + 2)
    assert bout.stress("Intimidate", "Intimidate") == 2 + 2 - 3


def test_a_shield_is_no_use_under_power_4():
    bout = duel("Riot shield", attributes=(3, 4, 4, 4))
    assert len(bout.defence()) == 5
    with pytest.raises(Refusal, match="needs Power 4"):
        bout.do(Handle(0, "hide behind", bout.kit(0)))


def test_a_weapon_that_is_too_heavy_is_not_defended_with():
    bout = ScriptedFight(person(), person("Axe", attributes=(3, 4, 4, 4))).attack(
        "Defend", 0, 3, []
    )
    assert "Not unarmed" in bout.purchases.objection(["Injury"])
