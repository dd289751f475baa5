"""Checks that imported records and rules keep to the limits that the window enforces."""

from gamemanager.core.errors import Problem, within
from gamemanager.core.records.record_types import Character, Item
from gamemanager.rulesets.infinitas.sheet import BEST, MOST_POINTS, SHEET, InfinitasRules
from gamemanager.rulesets.infinitas.weapons import WIELDED

LONGEST_WAY = 200


def check_import(record: Character | Item, rules: InfinitasRules) -> None:
    if isinstance(record, Character):
        sheet = SHEET.of(record)
        within("Points", sheet.points, 1, MOST_POINTS)
        for way, skill in sheet.skills.items():
            within(way, skill, -BEST, BEST)
    else:
        within("The length of its way of contending", len(WIELDED.of(record).way), 0, LONGEST_WAY)


def check_imported_rules(rules: InfinitasRules, shipped: InfinitasRules) -> None:
    if len(rules.levels) != len(shipped.levels):
        raise Problem(f"There must be {len(shipped.levels)} levels of skill.")
