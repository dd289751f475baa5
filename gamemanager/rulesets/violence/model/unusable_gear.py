"""Finds the gear that a character carries but that Violence cannot use, and says why."""

from gamemanager.core.records.record_types import Carried, Character, Item
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, GEAR, loaded, sheet_of
from gamemanager.rulesets.violence.model.rules import ViolenceRules
from gamemanager.rulesets.violence.model.stat_block import StatBlock


def lacks_a_class(item: Item, rules: ViolenceRules) -> bool:
    """Says whether an item needs a class. Only armour and Unarmed may do without on purpose."""
    if item.kind == "gear" or rules.gear_class(GEAR.of(item).kind).use != "none":
        return False
    if item.kind == "weapon":
        return "Unarmed" not in (item.name, item.origin)
    return not GEAR.filled(item)


def why(copy: Carried, block: StatBlock | None, rules: ViolenceRules) -> str:
    """Returns why an item cannot be used, in words to follow its name. `block` is its bearer's."""
    gear, ammunition = GEAR.of(copy.item), AMMUNITION.of(copy)
    use = rules.gear_class(gear.kind).use
    if not copy.count:
        return ""
    if lacks_a_class(copy.item, rules):
        return "has no Violence class, so it changes no roll"
    if use == "gun" and block and block.shoots == "no":
        return "is no use to a monster that does not shoot"
    if use == "gun" and ammunition.spare == 0 and not loaded(gear, ammunition):
        return "has no rounds left"
    if use == "melee" and block:
        return "adds nothing, since a monster rolls its own dice"
    return ""


def warnings(character: Character, rules: ViolenceRules) -> list[str]:
    block = sheet_of(character).block
    return [
        f"{character.title}’s {copy.item.title} {reason}."
        for copy in character.inventory
        if (reason := why(copy, block, rules))
    ]
