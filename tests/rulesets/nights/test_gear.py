from collections import Counter

import pytest

from gamemanager.core.errors import Problem
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model import gear
from tests.support import BUILT_INS, shipped_rules

RULES = shipped_rules(NIGHTS)
ITEMS = [record for record in BUILT_INS.records.values() if record.kind != "monster"]
SEALED = "Oxygen Supply, Thermostatic Suit, Vacuum Suit"


def profile(name):
    return gear.GEAR.of(BUILT_INS.records[name])


def derived(built):
    return set(gear.named(gear.features(built, RULES))), gear.tier(built, RULES)


def names(text):
    return set(filter(None, text.split(", ")))


def test_the_whole_catalogue_is_there():
    kinds = Counter(
        profile(item.name).base.form if item.kind == "weapon" else item.kind
        for item in ITEMS
        if "house" not in item.tags and not profile(item.name).base.improvised
    )
    assert kinds == {"armour": 10, "shield": 3, "melee": 13, "ranged": 11, "grenade": 5}
    assert derived(profile("Improvised weapon"))[0] == {"Awkward"}


def test_every_feature_in_use_is_explained():
    used = {name for item in ITEMS for name in gear.features(profile(item.name), RULES)}
    used |= {gear.split(name)[0] for technology in RULES.technologies for name in technology.adds}
    assert [name for name in used if not RULES.feature(name).text] == []


@pytest.mark.parametrize(
    ("base", "technology", "features", "tier"),
    [
        ("Knife", "Mercurium", "Light, Martial", "Advanced"),
        ("Axe", "Dura", "Devastating, Heavy, Threatening", "Ordinary"),
        ("Mace", "Power", "Armour Piercing 1, Devastating, Easy Use, Heavy", "Ordinary"),
        (
            "Pistol",
            "Thermal",
            "Auto-fire 1, Devastating, Easy Use, Long Range, Threatening",
            "Advanced",
        ),
        ("Rifle", "Accelerator", "Armour Piercing 1, Extreme Range, Silent", "Ordinary"),
        ("Carbine", "Vulcan", "Auto-fire 3, Short Range, Threatening", "Ordinary"),
    ],
)
def test_a_built_weapon(base, technology, features, tier):
    assert derived(gear.with_technology(profile(base), base, technology)) == (names(features), tier)


@pytest.mark.parametrize(
    ("model", "features"),
    [
        ("Accelerator Nestera Parox Rifle", "Armour Piercing 2, Extreme Range, Silent"),
        ("Vulcan Scorpion pistol", "Auto-fire 2, Short Range, Threatening"),
        ("Vulcan Carbine PDW", "Auto-fire 3, Fast, Short Range, Threatening"),
        (
            "Legionary Carbine Dayal-3",
            "Auto-fire, Grenade Launcher, High Capacity, Long Range, Threatening",
        ),
    ],
)
def test_a_named_model(model, features):
    assert derived(profile(model)) == (names(features), "Ordinary")


@pytest.mark.parametrize(("base", "technology"), [("Club", "Dura"), ("Rifle", "Vulcan")])
def test_a_technology_that_is_not_permitted_is_refused_with_the_reason(base, technology):
    with pytest.raises(Problem, match=f"{base} cannot take the {technology} technology. It takes"):
        gear.with_technology(profile(base), base, technology)


def test_the_carbine_and_cricket_need_an_ammunition_type():
    lacking = {item.name for item in ITEMS if gear.lacks_ammunition_type(profile(item.name))}
    assert lacking == {"Carbine", "Cricket"}


@pytest.mark.parametrize(
    ("name", "reductions", "features", "tier"),
    [
        ("Flight suit", (0, 0), "", "Ordinary"),
        ("Protective clothing", (0, 1), "", "Ordinary"),
        ("Modern light armour", (0, 1), "Extra Features 1", "Ordinary"),
        ("Modern heavy armour", (1, 2), "Extra Features 1", "Ordinary"),
        ("Exo", (0, 1), f"Bulky, {SEALED}", "Ordinary"),
        ("Reinforced exo", (0, 1), f"Bulky, Extra Features 1, {SEALED}", "Ordinary"),
        ("Armoured exo", (1, 2), f"Extra Features 2, Reinforced Exo Servos, {SEALED}", "Advanced"),
        ("Battle exo", (1, 2), f"Extra Features 5, Reinforced Exo Servos, {SEALED}", "Advanced"),
        ("Primitive shield", (0, 1), "Heavy", "Primitive"),
        ("Riot shield", (1, 1), "Heavy", "Ordinary"),
        ("Combat shield", (1, 2), "Heavy", "Ordinary"),
    ],
)
def test_armour_and_shields(name, reductions, features, tier):
    worn = profile(name)
    assert (worn.stress_reduction, worn.injury_reduction) == reductions
    assert derived(worn) == (names(features), tier)
