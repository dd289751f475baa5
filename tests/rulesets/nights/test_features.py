"""Each feature and technology, against the same gear without it."""

import pytest
from msgspec.structs import replace

from gamemanager.core.errors import Refusal
from gamemanager.rulesets.nights.commands.simple_actions import Handle
from gamemanager.rulesets.nights.commands.skill_actions import Spot
from gamemanager.rulesets.nights.model import sheet
from gamemanager.rulesets.nights.model.effects import Effect
from gamemanager.rulesets.nights.model.gear import FITTING
from gamemanager.rulesets.nights.model.rules import Feature
from tests.rulesets.nights.scripted_fight import RULES, ScriptedFight, built, duel, person, ticked

ARMOURED = ["Modern heavy armour"]
SOFT = {"Intimidate", "Subdue", "Upper Hand"}


def figures(weapon, **how):
    """What a weapon does in ordinary hands, against heavy armour."""
    bout = duel(weapon, foe=ARMOURED)
    prices = bout.prices(**how)
    return {
        "attack": bout.dice(**how),
        "d8s": bout.pool(**how).sides.count(8),
        "defence": len(bout.defence()),
        "confined": bout.dice(adjust=ticked("Confined space")) - bout.dice(),
        "stress": bout.stress(**how),
        "injury": prices.get("Injury", 0),
        "critical": prices.get("Critical", 0),
        "load": sheet.load(bout[0].record, RULES)[0],
        "initiative": bout.next()[0].rank[0],
    }


def changes(before, after):
    return {key: after[key] - before[key] for key in before if after[key] != before[key]}


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("Martial", {"attack": 2, "defence": 2}),
        ("Easy Use", {"attack": 2}),
        ("Awkward", {"attack": -2, "defence": -2}),
        ("Fast", {"initiative": 2}),
        ("Personal", {"initiative": 2, "confined": 2}),
        ("Light", {"initiative": 1, "confined": 2, "load": -0.5}),
        ("Heavy", {"load": 1}),
        ("Devastating", {"injury": -1, "critical": -1}),
        ("Threatening", {"stress": 1}),
        ("Stun", {"stress": 1, "injury": -4, "critical": -5}),
        ("Armour Piercing 1", {"stress": 1, "injury": -1, "critical": -1}),
        ("Armour Piercing 5", {"stress": 1, "injury": -2, "critical": -2}),
    ],
)
def test_a_feature_changes_just_what_it_should(feature, expected):
    assert changes(figures(built("Spear")), figures(built("Spear", adds=(feature,)))) == expected


@pytest.mark.parametrize(
    ("base", "technology", "expected"),
    [
        ("Axe", "Dura", {"stress": 1}),
        ("Mace", "Power", {"injury": -1, "critical": -1}),
        ("Unarmed", "Power", {"injury": 3, "critical": 4}),
        ("Baton", "Energy", {"d8s": 2}),
        ("Sword", "Mercurium", {"d8s": 2, "initiative": 1, "confined": 2, "load": -0.5}),
        ("Knife", "Mercurium", {"attack": 2, "defence": 2, "d8s": 2, "initiative": 1}),
        ("Rifle", "Accelerator", {"stress": 1, "injury": -1, "critical": -1}),
        ("Pistol", "Thermal", {"d8s": 2, "stress": 1, "injury": -1, "critical": -1}),
        ("Pistol", "Vulcan", {"stress": 1}),
    ],
)
def test_a_technology_changes_just_what_it_should(base, technology, expected):
    assert changes(figures(built(base)), figures(built(base, technology))) == expected


def test_mercurium_removes_heavy():
    weak = duel(built("Sword", "Mercurium"), attributes=(2, 4, 4, 4))
    gear = weak[0].weapon.gear
    heavy = replace(gear, base=replace(gear.base, features=("Heavy",)))
    weak.correct(0, kit=(replace(weak[0].weapon, gear=heavy),))
    assert weak.stress() == 1


@pytest.mark.parametrize(
    ("weapon", "bonus"),
    [
        (built("Sword"), 0),
        (built("Knife"), 1),
        (built("Knife", "Mercurium"), 2),
        (built("Hand fan"), 3),
        (built("Vulcan Carbine PDW"), 2),
    ],
)
def test_initiative_bonuses_add_up(weapon, bonus):
    assert duel(weapon).next()[0].rank[0] == 6 + bonus


@pytest.mark.parametrize(
    ("weapon", "dice", "found"),
    [
        (built("Club"), 6, "nothing"),
        (built("Knife"), 6, "Knife"),
        (built("Sword", "Mercurium"), 6, "Sword"),
        (built("Knife", "Mercurium"), 4, "Knife"),
    ],
)
def test_spotting_a_hidden_weapon(weapon, dice, found):
    bout, look = duel(foe=["Spear", weapon]), Spot(actor=0, target=1)
    assert "Spots nothing" in bout.do(look, 0).log
    assert f"Spots {found}" in bout.do(look, 1).log
    assert bout.rolled == [(6,) * dice]


def test_energy_switched_on_trades_wounds_for_stress_and_stays_on():
    baton = built("Baton", "Energy")
    on = figures(baton, adjust=ticked("Energy on"))
    assert changes(figures(baton), on) == {"stress": 1, "injury": -4, "critical": -5}
    assert duel(baton).attack(0, adjust=ticked("Energy on")).stress("Subdue") == 3


def test_the_bases_of_two_stress_do_not_stack():
    baton = built("Baton", "Energy", adds=("Threatening", "Stun"))
    assert duel(baton).stress(adjust=ticked("Energy on")) == 2


def test_armour_piercing_does_not_touch_a_veteran():
    assert ScriptedFight(person("Mace"), person(talents=("Combat Veteran",))).stress("Subdue") == 1


@pytest.mark.parametrize("key", ["Grapple", "Trip", "Disarm", "Knock Back"])
def test_an_improved_manoeuvre_trades_spends_for_dice(key):
    bout = duel(built("Spear", adds=(f"Improved {key}",)), foe=["Knife"])
    taken = ticked(improved=f"Improved {key}")
    assert (bout.dice(), len(bout.prices())) == (6, 9)
    assert (bout.dice(adjust=taken), len(bout.defence(taken))) == (8, 8)
    assert set(bout.prices(adjust=taken)) == SOFT | {key}


def test_an_advanced_weapons_improved_dice_are_d8s():
    pool = duel(built("Staff", "Energy")).pool(adjust=ticked(improved="Improved Trip"))
    assert pool.sides == (6,) * 6 + (8, 8)


def test_one_improved_bonus_to_a_roll():
    both = ticked(improved="Improved Trip", adjust=ticked(improved="Path of the Land"))
    bout = duel("Staff", talents=("Path of the Land",))
    assert bout.dice(adjust=both) == 8
    with pytest.raises(Refusal, match="Only one"):
        bout.attack(adjust=both)


def test_heavy_under_power_4_is_overruled_once():
    bout = duel("Club", attributes=(3, 4, 4, 4))
    with pytest.raises(Refusal, match="needs Power 4, and A has 3"):
        bout.attack()
    assert "The GM overrules" in bout.attack(0, overruled=True).log
    assert "overrules" not in bout.attack(0).log


@pytest.mark.parametrize(("weapon", "dice"), [("Revolver", 6), ("Shotgun", 8)])
def test_brandishing_a_threatening_weapon(weapon, dice):
    bout = duel(weapon)
    assert bout.skill("Presence") == 6
    assert bout.skill("Presence", adjust=ticked("Brandishing it")) == dice


def test_shock_goes_through_armour_and_buys_nothing_else():
    bout = ScriptedFight(person("Disruptor"), person(*ARMOURED, talents=("Combat Veteran",)))
    assert bout.prices() == {"Shock": 1}
    bout.attack(2, ["Shock", "Shock"])
    assert (bout[1].sheet.current_fortitude, bout.resilience()) == (5, 8)


@pytest.mark.parametrize(("heard", "told"), [(0, "goes unnoticed"), (1, "is noticed")])
def test_silent_mode(heard, told):
    bout = duel(built("Rifle", "Accelerator"))
    assert [len(sides) for sides in bout.attack(0).rolled] == [6]
    bout.attack(0, heard, adjust=ticked("Silent mode"))
    assert ([len(sides) for sides in bout.rolled], told in bout.log) == ([5, 6], True)


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [
        (built("Rifle"), (5, 3)),
        (built("Rifle", adds=("Scope",)), (5, 4)),
        (built("Rifle", "Accelerator"), (5, 4)),
        (built("Carbine", "Vulcan"), (3, 3)),
        (built("Legionary Carbine Dayal-3"), (5, 3)),
    ],
)
def test_what_changes_a_guns_range(weapon, dice):
    assert tuple(duel(weapon).dice(distance=far) for far in ("Long", "Extreme")) == dice


def test_single_shot_needs_a_reload():
    bout = duel("Pistol").attack(0)
    with pytest.raises(Refusal, match="Reload it first"):
        bout.attack()
    assert bout.do(Handle(0, "reload", bout.kit(0))).stress() == 1


@pytest.mark.parametrize("technology", ["Accelerator", "Thermal", "Vulcan"])
def test_modern_ammunition_ends_single_shot(technology):
    assert duel(built("Pistol", technology)).attack(0)[0].empty == ()


def test_a_carbine_does_not_fire_without_an_ammunition_type():
    with pytest.raises(Refusal, match="no ammunition type"):
        duel("Carbine").attack()


@pytest.mark.parametrize(
    ("armour", "agility", "feat"),
    [("Flight suit", 6, 6), ("Heavy primitive armour", 4, 6), ("Battle exo", 6, 8)],
)
def test_bulk_and_servos(armour, agility, feat):
    bout = duel(armour)
    assert (bout.skill("Agility"), bout.skill("Athletics")) == (agility, 6)
    assert bout.skill("Athletics", adjust=ticked("Feat of strength")) == feat


@pytest.mark.parametrize(
    ("armour", "dice"), [("Flight suit", 6), ("Modern light armour", 7), ("Armoured exo", 8)]
)
def test_extra_features_hold_so_many_of_the_gms_own(armour, dice):
    own = tuple(Feature(name, effects=(Effect("dice", 1, ("Pilot",)),)) for name in "XYZ")
    wearer = person(armour)
    fitted = FITTING.put(wearer.inventory[0], FITTING.shape(("X", "Y", "Z")))
    bout = ScriptedFight(replace(wearer, inventory=(fitted,)), features=RULES.features + own)
    assert bout.skill("Pilot") == dice


def test_load():
    carrier = person("Axe", "Knife", "Sword", "Torch", "Exo", attributes=(3, 4, 4, 4))
    assert sheet.load(carrier, RULES) == (2 + 0.5 + 1, 6)
