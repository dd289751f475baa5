"""Checks that imported records and rules keep to the limits that the window enforces."""

from gamemanager.core import dice
from gamemanager.core.errors import Problem, within
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.time import game_time
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, GEAR, MOST_ROUNDS, SHEET
from gamemanager.rulesets.violence.model.rules import ViolenceRules
from gamemanager.rulesets.violence.model.stat_block import StatBlock


def check_import(record: Character | Item, rules: ViolenceRules) -> None:
    if isinstance(record, Item):
        within("Magazine", GEAR.of(record).magazine, 0, MOST_ROUNDS)
        return
    for copy in record.inventory:
        within("Rounds fired", AMMUNITION.of(copy).fired, 0, MOST_ROUNDS)
    sheet = SHEET.of(record)
    within("Effectiveness", sheet.effectiveness, 0, len(rules.figures.effectiveness) - 1)
    if sheet.block:
        _check_block(sheet.block)


def _check_block(block: StatBlock) -> None:
    optional = filter(None, (block.appearing, block.extra_injuries, block.per_assistant))
    for rolled in (block.melee, *optional, *(table.dice for table in block.tables)):
        dice.parse(rolled)
    within("Suppresses as", block.suppresses_as, 0, 12)
    for table in block.tables:
        if not table.rows:
            raise Problem(f"The table “{table.name}” has no rows.")
        for row in table.rows:
            if row.driven_off:
                game_time.parse_rolled_span(row.driven_off)


def check_imported_rules(rules: ViolenceRules, shipped: ViolenceRules) -> None:
    if rules.figures != shipped.figures:
        raise Problem("The author’s own figures cannot be changed.")
    if not rules.family:
        raise Problem("The family table has no rows.")
    within("Experience slots", rules.experience_slots, 1, 20)
