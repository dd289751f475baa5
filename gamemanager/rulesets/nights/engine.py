"""The parts of 1001 Nights that are not needed to start."""

from gamemanager.core.combat.special.offering import SpecialRules
from gamemanager.core.ruleset import Engine
from gamemanager.rulesets.nights import check_rules, import_checks
from gamemanager.rulesets.nights.analysis import odds, tactics
from gamemanager.rulesets.nights.combat_rules import COMBAT
from gamemanager.rulesets.nights.display import (
    cards,
    filled_sheet,
    printed_sheet,
    reference,
    status_cards,
)
from gamemanager.rulesets.nights.special import NightsSpecial
from gamemanager.rulesets.nights.spreadsheet import character_columns
from gamemanager.rulesets.nights.spreadsheet.table_hints import table_hints

ENGINE = Engine(
    card=cards.card,
    status_cards=status_cards.status_cards,
    fighter_card=cards.fighter_card,
    reference=reference.cards,
    sheet=printed_sheet.sheet,
    read_boxes=filled_sheet.read_boxes,
    run_tracks=printed_sheet.run_tracks,
    odds=odds.of,
    columns=character_columns.columns,
    table_hints=table_hints,
    check_import=import_checks.check_import,
    check_imported_rules=import_checks.check_imported_rules,
    tactics=tactics.TACTICS.neutral(),
    checks=check_rules.CHECKS.neutral(),
    specials=SpecialRules(NightsSpecial).neutral(),
    combat=COMBAT.neutral(),
)
