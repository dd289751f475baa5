import pytest

from gamemanager.rulesets.violence.model.profiles import GEAR
from tests.support import BUILT_INS

ITEMS = {
    r.name: GEAR.of(r) for r in BUILT_INS.records.values() if r.kind not in ("monster", "gear")
}
CLASSES = {
    "none": "Unarmed, Flight suit",
    "improvised": "Improvised weapon",
    "small": "Knife, Claws, Baton, Hand fan, Whip",
    "large": "Axe, Club, Halberd, Mace, Spear, Staff, Sword",
    "pistol": "Pistol, Cricket, Vulcan Scorpion pistol, Stun gun, Disruptor, Service pistol, "
    "Revolver",
    "rifle": "Rifle, Carbine, Accelerator Nestera Parox Rifle, Legionary Carbine Dayal-3, "
    "Vulcan Carbine PDW, Machine gun, Assault rifle",
    "shotgun": "Shotgun",
    "explosive": "Frag grenade, Thermal grenade, Concussion grenade",
    "smoke": "Smoke grenade, Sensor smoke grenade",
    "shield": "Primitive shield, Riot shield, Combat shield",
    "hardsuit": "Modern heavy armour, Armoured exo, Battle exo",
    "civilian": "Light primitive armour, Heavy primitive armour, Protective clothing, "
    "Modern light armour, Exo, Reinforced exo, Concealed vest, Mail shirt",
    "bow": "Short bow, Longbow, Sling",
    "crossbow": "Crossbow",
}


def test_every_weapon_armour_and_shield_has_its_class():
    expected = {name: kind for kind, names in CLASSES.items() for name in names.split(", ")}
    assert {name: gear.kind for name, gear in ITEMS.items()} == expected


def test_only_single_shot_guns_have_no_magazine():
    guns = {n: g for n, g in ITEMS.items() if g.kind in ("pistol", "rifle", "shotgun")}
    assert {name for name, gun in guns.items() if not gun.magazine} == {"Pistol", "Rifle"}
    assert {name for name, gun in guns.items() if gun.machine_gun} == {"Machine gun"}


@pytest.mark.parametrize(
    "name", ["Service pistol", "Revolver", "Shotgun", "Assault rifle", "Concealed vest"]
)
def test_the_modern_items_are_marked_house(name):
    assert "house" in BUILT_INS.records[name].tags
