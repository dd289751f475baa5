"""The worked cases of the rules, one by one. Those about ties are in test_ties."""

import pytest
from msgspec.structs import replace

from gamemanager.core.combat.commands import End
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.errors import Refusal
from gamemanager.core.records.record_types import Item
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.nights.commands.simple_actions import Handle, Ready, Reposition
from gamemanager.rulesets.nights.commands.skill_actions import Aid, SkillRoll
from gamemanager.rulesets.nights.model.effects import LIMB, Effect
from gamemanager.rulesets.nights.model.gear import GEAR, NightsGear, WeaponBase
from gamemanager.rulesets.nights.model.rules import Cover, Feature
from gamemanager.rulesets.nights.model.sheet import SHEET, SufferedWound
from tests.rulesets.nights.scripted_fight import (
    COMBAT,
    COVERS,
    RULES,
    WOUNDS,
    ScriptedFight,
    duel,
    fast,
    person,
    race,
    slow,
)

BACK = {"actor": 1, "target": 0}
HEAVY_ARMOUR = "Modern heavy armour"


def test_a_sword_wins_by_two():
    bout = duel("Sword").attack("Defend", 3, 1, [])
    purchases = bout.purchases
    assert (bout.resilience(), purchases.budget) == (7, 2)
    assert not purchases.objection(["Injury"]) and not purchases.objection(["Trip", "Upper Hand"])
    assert purchases.objection(["Injury", "Trip"])


def test_a_defender_pays_the_first_success_for_the_stress():
    assert duel().attack("Defend", 1, 2).resilience(0) == 7
    bout = duel().attack("Defend", 1, 4, [])
    assert (bout.resilience(0), bout.purchases.budget) == (7, 2)


def test_an_axe_against_heavy_armour():
    bout = duel("Axe", foe=[HEAVY_ARMOUR])
    assert (bout.stress(), bout.prices()["Injury"], bout.prices()["Critical"]) == (0, 3, 4)
    assert bout.attack(3, []).purchases.objection(["Critical"])


def test_a_mace_against_heavy_armour_behind_a_flowerbed():
    bout = duel("Mace", foe=[HEAVY_ARMOUR]).correct(1, cover=COVERS["Stone flowerbed"])
    assert (bout.stress("Subdue", "Subdue"), bout.prices()["Injury"]) == (1 + 2 - 1, 5)


def test_a_stun_gun_against_a_veteran_in_heavy_armour():
    bout = ScriptedFight(person("Stun gun"), person(HEAVY_ARMOUR, talents=("Combat Veteran",)))
    assert (bout.stress("Stun", "Stun"), list(bout.prices())) == (2, ["Stun"])


def test_bare_hands_buy_no_wound():
    assert {"Injury", "Critical"}.isdisjoint(duel().prices())


def watched(foe):
    return race(fast("Shotgun"), foe).do(Ready(0, "overwatch")).next()


@pytest.mark.parametrize("wound", ["Broken leg", "Bruised leg"])
def test_overwatch_that_fells_a_mover_stops_the_move(wound):
    bout = watched(slow()).correct(1, cover=COVERS["Chair"])
    bout.do(Reposition(1, "move"), "Attack", 2, [f"Injury: {wound}"], "Left", "d6 1")
    assert bout.rolled[0] == (6,) * 6  # they had broken cover
    assert (bout[1].prone, bout[1].cover, "B moves" in bout.log) == (True, COVERS["Chair"], False)


def test_overwatch_that_only_stings_stops_no_move():
    bout = watched(slow()).correct(1, cover=COVERS["Chair"]).do(Reposition(1), "Attack", 1, [])
    assert (bout[1].cover, "B moves" in bout.log) == (None, True)


def test_a_broken_leg_stops_standing_up_and_a_broken_rib_a_climb():
    bout = watched(slow()).correct(1, prone=True)
    bout.do(Reposition(1, "stand"), "Attack", 2, ["Injury: Broken leg"], "Left", "d6 1")
    assert bout[1].prone
    climb = SkillRoll(actor=1, skill="Athletics", cost=2)
    assert (
        "is stopped" in watched(slow()).do(climb, "Attack", 2, ["Injury: Broken rib"], "d6 1").log
    )


def test_somebody_immobilised_picks_nothing_up():
    bout = watched(slow("Club"))
    bout.correct(1, dropped=(bout.kit(1),))
    artery = (3, ["Critical: Prime artery severed"], "d6 1", "d6 1")
    assert bout.do(Handle(1, "pick up", bout.kit(1)), "Attack", *artery)[1].dropped


@pytest.mark.parametrize(
    ("weapon", "blow"),
    [
        ("Sword", (3, ["Critical: Prime artery severed"], "d6 1", "d6 1")),
        ("Axe", (3, ["Critical: Internal damage, upper torso"], "d6 1", "d6 1")),
        ("Sword", (1, ["Grapple"])),
    ],
)
def test_reach_that_rules_out_the_attack_stops_it(weapon, blow):
    bout = race(fast(weapon), slow("Spear")).attack("Attack", *blow)
    assert (len(bout.rolled), "A is stopped" in bout.log) == (len(blow) - 1, True)


@pytest.mark.parametrize(("weapon", "wounds"), [("Sword", False), ("Knife", True)])
def test_the_grappled_defend_with_body_or_a_light_weapon(weapon, wounds):
    bout = duel("Club", foe=[weapon, "Riot shield"]).correct(1, held_by=0)
    bout.attack("Defend", 0, 3, [])
    assert len(bout.rolled[1]) == 6 - 2
    assert (not bout.purchases.objection(["Injury"])) == wounds


@pytest.mark.parametrize("buys", [["Knock Back"], ["Grapple"], ["Grapple", "Throw"], ["Trip"]])
def test_being_moved_or_held_loses_cover(buys):
    bout = duel(talents=("Path of the Body",)).correct(1, cover=COVERS["Chair"])
    bout.attack(len(buys), buys, *[1] * ("Throw" in buys))
    assert bool(bout[1].cover) == (buys == ["Trip"])


def test_the_grappled_cannot_hide_behind_a_shield():
    bout = duel(foe=["Riot shield"]).correct(1, passive_shield=True).attack(1, ["Grapple"])
    assert bout.dice() == 6 + 2
    with pytest.raises(Refusal, match="is grappled"):
        bout.do(Handle(1, "hide behind", bout.kit(1)))


@pytest.mark.parametrize(
    ("things", "wound", "side", "dropped"),
    [
        (("Sword", "Riot shield"), "Critical: Severed arm", "Right", ["Sword"]),
        (("Sword", "Riot shield"), "Critical: Severed arm", "Left", ["Riot shield"]),
        (("Sword",), "Critical: Severed arm", "Left", []),
        (("Halberd",), "Critical: Severed arm", "Left", ["Halberd"]),
        (("Sword", "Riot shield"), "Critical: Shattered arm", "Right", ["Sword"]),
        (("Sword", "Riot shield"), "Injury: Bruised arm", "Left", ["Riot shield"]),
        (("Sword",), "Injury: Bruised arm", "Left", ["Sword"]),
    ],
)
def test_an_arm_drops_what_it_held(things, wound, side, dropped):
    clocks = ["d6 1"] * (1 + ("Shattered" in wound))
    bout = duel(*things).do(Afflict((0,), 0, wound=wound), side, *clocks)
    assert [bout[0].item(each).name for each in bout[0].dropped] == dropped


def test_one_arm_cannot_hold_both_a_sword_and_a_shield():
    bout = duel("Sword", "Riot shield").wound(0, "Severed arm")
    assert len(bout.defence()) == 6 - 2 + 3
    assert len(bout.do(Handle(0, "pick up", bout.kit(0))).defence()) == 6 - 2 + 2


@pytest.mark.parametrize("wound", ["Severed leg", "Shattered leg"])
def test_losing_a_leg_is_a_fall(wound):
    assert duel().wound(0, wound)[0].prone


def chips(bout, skill):
    offer = SkillRoll(actor=0, skill=skill).attempt(bout.state).offer
    return [(each.value, each.on) for each in offer.modifiers if each.value < 0]


PLAINLY = {
    "Broken fingers": {"Melee", "Ranged", "Medicurgy", "Technology"},
    "Broken toes": {"Melee", "Athletics", "Agility"},
}


@pytest.mark.parametrize("wound", PLAINLY)
@pytest.mark.parametrize("stored_by_format_1", [False, True])
def test_a_limbs_penalty_is_offered_and_ticked_where_it_is_plainly_used(wound, stored_by_format_1):
    row = WOUNDS[wound][1]
    if stored_by_format_1:
        row = replace(row, effects=(Effect("dice", -2, ("Physical",), (LIMB,)),))
    bout = duel("Shotgun", hurts=(SufferedWound(wound=row, limb=f"left {row.limb}"),))
    for skill in (each.name for each in RULES.skills):
        assert chips(bout, skill) == [(-2, skill in PLAINLY[wound])], skill
    assert bout.dice() == (4 if wound == "Broken fingers" else 6)
    assert bout.dice(adjust=AS_OFFERED.switch("pool", bout[0].sheet.hurts[0].name, True)) == 4


def test_sights_penalty_is_offered_on_any_roll():
    bout = duel().wound(0, "Blood in eyes")
    assert (chips(bout, "Observation"), chips(bout, "Culture")) == ([(-2, True)], [(-2, False)])


def test_a_crushed_chest_that_is_treated_keeps_them_out_of_this_fight():
    bout = race(fast(), slow()).wound(1, "Crushed chest")
    bout.do(Aid(actor=0, target=1, mends=bout[1].sheet.hurts[0].id), 1)
    assert bout[1].sheet.hurts[0].dies_in is None
    assert (bout.state.why_out(bout[1]), bout[1].sheet.attribute("Power")) == ("is unconscious", 4)
    assert bout.next().state.turn == 0
    written, _ = COMBAT.write_back(bout.do(End()).state, bout[1], bout[1].joined_as)
    sheet = SHEET.of(written)
    assert (sheet.hurts[0].wound, sheet.attribute("Power")) == (WOUNDS["Crushed chest"][1], 2)
    assert ScriptedFight(written).state.able(ScriptedFight(written)[0])


SURGICAL = Feature("Surgical", effects=(Effect("dice", 2, ("Medicurgy",)),), fits=("gear",))
MEDKIT = GEAR.put(
    Item(name="Kit", kind="gear"), NightsGear(base=WeaponBase(features=("Surgical", "Light")))
)


@pytest.mark.parametrize("kits", [1, 2])
def test_a_carried_kit_gives_its_dice_once(kits):
    bout = ScriptedFight(
        person(*[MEDKIT] * kits), person(), features=(*RULES.features, SURGICAL)
    ).next()
    assert (bout.skill("Medicurgy"), bout.skill("Culture")) == (8, 6)
    assert bout[0].rank == bout[1].rank  # Light gives initiative only to a weapon in hand
    assert bout.correct(0, dropped=tuple(kit.id for kit in bout[0].kit)).skill("Medicurgy") == 6


@pytest.mark.parametrize(
    ("cover", "heard", "dice"),
    [("Curtain", True, 6), ("Curtain", False, 3), ("Chair", True, 4)],
)
def test_blade_in_the_dark_sees_through_cover_that_stops_nothing(cover, heard, dice):
    bout = duel(talents=("Blade in the Dark",)).correct(1, cover=COVERS[cover])
    assert bout.dice(adjust=AS_OFFERED.switch("situation", "Can hear the target", heard)) == dice


def test_blade_in_the_dark_finds_somebody_who_is_wholly_hidden():
    screen = Cover("Screen", 3, complete=True)
    bout = duel(talents=("Blade in the Dark",)).correct(1, cover=screen)
    assert bout.attack(0).rolled == [(6,) * 6]
    with pytest.raises(Refusal, match="complete cover"):
        duel().correct(1, cover=screen).attack(0)
