"""Counts a new character's points against the house budget, and hands out kits and talents."""

from random import Random
from typing import NamedTuple

from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Catalogue
from gamemanager.core.text import counted
from gamemanager.core.value import drop_at, replace
from gamemanager.rulesets.nights import random_characters
from gamemanager.rulesets.nights.model import unusable_gear
from gamemanager.rulesets.nights.model.effects import SIGNATURE
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, NightsRules, StartingKit
from gamemanager.rulesets.nights.model.sheet import SHEET, USUAL_ATTRIBUTE, NightsSheet, load


class PointTotal(NamedTuple):
    spent: int
    allowed: int

    def concerns(self, unit: str, verb: str = "spend") -> list[str]:
        left = self.allowed - self.spent
        if left < 0:
            return [f"That is {counted(-left, unit)} over the budget."]
        return [f"You have {counted(left, unit)} left to {verb}."] if left else []


def attribute_total(sheet: NightsSheet, rules: NightsRules) -> PointTotal:
    return PointTotal(sum(map(sheet.unhurt, ATTRIBUTES)), rules.budget.attributes)


def skill_total(sheet: NightsSheet, rules: NightsRules) -> PointTotal:
    return PointTotal(sum(sheet.skills.values()), rules.budget.skills)


def talent_total(sheet: NightsSheet, rules: NightsRules) -> PointTotal:
    return PointTotal(len(sheet.talents), rules.budget.talents)


def attribute_concerns(who: Character, rules: NightsRules) -> list[str]:
    sheet, (least, best) = SHEET.of(who), rules.budget.attribute_limits
    outside = (name for name in ATTRIBUTES if not least <= sheet.unhurt(name) <= best)
    told = [f"{name} should start from {least} to {best}." for name in outside]
    return attribute_total(sheet, rules).concerns("point") + told


def skill_concerns(who: Character, rules: NightsRules) -> list[str]:
    sheet, best = SHEET.of(who), rules.budget.best_skill
    told = [
        f"{name} should start at {best} or less." for name, n in sheet.skills.items() if n > best
    ]
    return skill_total(sheet, rules).concerns("point") + told


def needs_signature(sheet: NightsSheet, rules: NightsRules) -> bool:
    return any(SIGNATURE in e.when for name in sheet.talents for e in rules.talent(name).effects)


def signature_choices(who: Character) -> list[str]:
    carried = (copy.item.title for copy in who.inventory if copy.item.kind == "weapon")
    return list(dict.fromkeys((*carried, "Unarmed")))


def talent_concerns(who: Character, rules: NightsRules) -> list[str]:
    sheet = SHEET.of(who)
    told = talent_total(sheet, rules).concerns("talent", "choose")
    if needs_signature(sheet, rules) and sheet.signature not in signature_choices(who):
        told.append("Choose a signature weapon.")
    return told


def kit_concerns(who: Character, rules: NightsRules) -> list[str]:
    sheet, (filled, slots) = SHEET.of(who), load(who, rules)
    told = [
        f"The {copy.item.title} cannot be used: {reason}."
        for copy in who.inventory
        if (reason := unusable_gear.why(copy, sheet, rules))
    ]
    if filled > slots:
        told.append(f"The gear fills {filled:g} slots, and Power gives only {slots}.")
    return told


def with_kit(
    who: Character, old: StartingKit | None, new: StartingKit | None, catalogue: Catalogue
) -> Character:
    """Swaps one kit for another, and leaves whatever else is carried."""
    for item in filter(None, map(catalogue, old.gear if old else ())):
        ids = [copy.item.id for copy in who.inventory]
        if item.id in ids:
            who = replace(who, inventory=drop_at(who.inventory, ids.index(item.id)))
    for item in filter(None, map(catalogue, new.gear if new else ())):
        who = inventory.give(who, item)
    return who


def rolled_kit(who: Character, rules: NightsRules, chance: Random) -> StartingKit | None:
    """Rolls a kit. One that suits a skill of the character's is far likelier."""
    skills = SHEET.of(who).skills
    weights = [1 + 5 * skills.get(kit.skill, 0) for kit in rules.kits]
    return chance.choices(rules.kits, weights)[0] if rules.kits else None


def rolled_attributes(who: Character, rules: NightsRules, chance: Random) -> Character:
    budget = rules.budget
    return random_characters.roll_attributes(
        who, rules, budget.attributes, budget.attribute_limits, chance
    )


def rolled_skills(who: Character, rules: NightsRules, chance: Random) -> Character:
    """Rolls skills that suit the character's role and their best attributes."""
    sheet, budget = SHEET.of(who), rules.budget
    cued = random_characters.cued_skills([who.role], rules)
    preferences = {
        skill.name: 2 * cued[skill.name] + (sheet.unhurt(skill.attribute) > USUAL_ATTRIBUTE)
        for skill in rules.skills
    }
    return random_characters.roll_skills(
        who, rules, preferences, budget.skills, budget.best_skill, chance
    )


def rolled_talents(who: Character, rules: NightsRules, chance: Random) -> Character:
    names = list(dict.fromkeys(talent.name for talent in rules.talents))
    talents = chance.sample(names, min(len(names), rules.budget.talents))
    sheet = replace(SHEET.of(who), talents=tuple(talents))
    signature = signature_choices(who)[0] if needs_signature(sheet, rules) else ""
    return SHEET.put(who, replace(sheet, signature=signature))
