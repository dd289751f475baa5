"""Weapons and shields that a character carries but cannot use, and why."""

from gamemanager.core.records.record_types import Carried, Character
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet

NO_AMMUNITION = "No ammunition type"


def lacking_ammunition(character: Character) -> list[Carried]:
    return [
        copy
        for copy in character.inventory
        if copy.count
        and copy.item.kind == "weapon"
        and gear.lacks_ammunition_type(GEAR.of(copy.item))
    ]


def why(copy: Carried, sheet: NightsSheet, rules: NightsRules) -> str:
    """Give the reason that the owner of that sheet cannot use it, or nothing if they can."""
    if copy.item.kind not in ("weapon", "shield") or not copy.count:
        return ""
    own = GEAR.of(copy.item)
    if gear.lacks_ammunition_type(own):
        return "it has no ammunition type"
    needs = gear.effects(own, rules).most("strength")
    if sheet.attribute("Power") < needs:
        return f"it needs Power {needs}"
    arms = {hurt.limb for hurt in sheet.hurts if any("Arm useless" in e.to for e in hurt.effects())}
    if len(arms) > 1:
        return "it needs a working arm"
    return "it needs both arms" if arms and needs and copy.item.kind == "weapon" else ""


def warnings(character: Character, rules: NightsRules) -> list[str]:
    sheet = SHEET.of(character)
    found = (
        f"{character.title} cannot use the {copy.item.title} under 1001 Nights: {reason}."
        for copy in character.inventory
        if (reason := why(copy, sheet, rules))
    )
    return list(dict.fromkeys(found))
