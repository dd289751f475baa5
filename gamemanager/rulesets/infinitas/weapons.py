"""Works out which way of contending goes with what a character has in hand."""

import re
from functools import lru_cache

from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.text import fold
from gamemanager.core.value import Value

UNARMED, WEAPON, GUNFIGHT = "Unarmed", "Weapon", "Gunfight"
_GUN_CLASSES = ("pistol", "rifle", "shotgun")
_GUN_NAME = re.compile(r"(gun|pistol|revolver|rifle|carbine|musket|blaster)s?\b")


class Wielded(Value, frozen=True):
    way: str = ""  # empty for the one that `usual_way` gives


WIELDED = ProfileSlot("infinitas", Wielded)


def usual_way(weapon: Item) -> str:
    """Infinitas has no figures for gear, so a gun is known by the item's other stored profiles.

    An item that has none is known by its name.
    """
    gear_class = weapon.profiles.get("violence", {}).get("kind", "none")
    base = weapon.profiles.get("nights", {}).get("base")
    shoots = (
        isinstance(base, dict) and base.get("form") == "ranged" and base.get("tier") != "Primitive"
    )
    return _usual_way(weapon.name, str(gear_class), shoots)


@lru_cache(maxsize=256)
def _usual_way(name: str, gear_class: str, shoots: bool) -> str:
    if fold(name) == fold(UNARMED):
        return UNARMED
    if gear_class != "none":
        return GUNFIGHT if gear_class in _GUN_CLASSES else WEAPON
    return GUNFIGHT if shoots or _GUN_NAME.search(fold(name)) else WEAPON


def way_of(weapon: Item) -> str:
    return WIELDED.of(weapon).way or usual_way(weapon)


def in_hand(character: Character) -> Item | None:
    held = (copy.item for copy in character.inventory if copy.equipped and copy.count)
    return next((item for item in held if item.kind == "weapon"), None)


def way_in_hand(character: Character) -> str:
    """Ruling: Gunfight for a gun, Weapon for any other weapon, and otherwise Unarmed."""
    weapon = in_hand(character)
    return way_of(weapon) if weapon else UNARMED
