"""Works out which way of contending goes with what a character has in hand."""

import re

from gamemanager.core.records.record_types import Character, Item, ProfileSlot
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
    if fold(weapon.name) == fold(UNARMED):
        return UNARMED
    gear_class = weapon.profiles.get("violence", {}).get("kind", "none")
    base = weapon.profiles.get("nights", {}).get("base")
    if gear_class != "none":
        is_gun = gear_class in _GUN_CLASSES
    elif (
        isinstance(base, dict) and base.get("form") == "ranged" and base.get("tier") != "Primitive"
    ):
        is_gun = True
    else:
        is_gun = bool(_GUN_NAME.search(fold(weapon.name)))
    return GUNFIGHT if is_gun else WEAPON


def way_of(weapon: Item) -> str:
    return WIELDED.of(weapon).way or usual_way(weapon)


def in_hand(character: Character) -> Item | None:
    held = (copy.item for copy in character.inventory if copy.equipped and copy.count)
    return next((item for item in held if item.kind == "weapon"), None)


def way_in_hand(character: Character) -> str:
    """Ruling: Gunfight for a gun, Weapon for any other weapon, and otherwise Unarmed."""
    weapon = in_hand(character)
    return way_of(weapon) if weapon else UNARMED
