"""Checks that imported records and rules are within the limits that the window enforces."""

from collections.abc import Iterable

from gamemanager.core.errors import Problem, within
from gamemanager.core.records.record_types import Character, Item
from gamemanager.rulesets.nights.combat import harm
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.effects import Effect
from gamemanager.rulesets.nights.model.rules import (
    Feature,
    NightsRules,
    Situation,
    Talent,
    WoundDefinition,
)
from gamemanager.rulesets.nights.model.sheet import MONSTROUS, SHEET

HIGHEST = 99


def check_import(record: Character | Item, rules: NightsRules) -> None:
    if isinstance(record, Item):
        own = gear.GEAR.of(record)
        _check_features((*own.base.features, *own.adds, *own.removes))
        within("stress_reduction", own.stress_reduction, 0, HIGHEST)
        within("injury_reduction", own.injury_reduction, 0, HIGHEST)
        within("defence", own.defence, 0, HIGHEST)
        within("cover", own.cover, 0, HIGHEST)
        return
    sheet = SHEET.of(record)
    for name, rating in (*sheet.attributes.items(), *sheet.skills.items()):
        within(name, rating, 0, MONSTROUS)
    for hurt in sheet.hurts:
        _check_effects(hurt.wound.name, hurt.wound.effects)
    for natural in sheet.natural:
        _check_features(natural.features)
    for copy in record.inventory:
        _check_features(gear.FITTING.of(copy).features)


def _check_features(features: Iterable[str]) -> None:
    for name, rating in map(gear.split, features):
        within(name, rating, 0, HIGHEST)


def _check_effects(name: str, effects: Iterable[Effect]) -> None:
    for effect in effects:
        within(f"An effect of {name}", effect.value, -HIGHEST, HIGHEST)


def check_imported_rules(rules: NightsRules, shipped: NightsRules) -> None:
    if (rules.spends, rules.range_dice) != (shipped.spends, shipped.range_dice):
        raise Problem("The author’s own figures cannot be changed.")
    if len(rules.threats) != len(shipped.threats):
        raise Problem(f"There must be {len(shipped.threats)} levels of NPC.")
    rules.budget.checked()
    entries: tuple[Feature | Talent | WoundDefinition | Situation, ...] = (
        *rules.features,
        *rules.talents,
        *harm.checked(rules.injuries),
        *harm.checked(rules.criticals),
        *rules.situations,
    )
    for entry in entries:
        _check_effects(entry.name, entry.effects)
