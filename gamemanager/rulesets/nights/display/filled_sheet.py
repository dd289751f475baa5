"""Reads the boxes of a fillable sheet back into a character under 1001 Nights."""

import re

from gamemanager.core import spreadsheet_cells
from gamemanager.core.filled_boxes import FilledBoxes, with_gear_used
from gamemanager.core.records.record_types import Character
from gamemanager.core.time.game_time import UNITS
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model.rules import NightsRules, WoundDefinition
from gamemanager.rulesets.nights.model.sheet import SHEET, SufferedWound
from gamemanager.rulesets.nights.spreadsheet.character_columns import USUAL_D6

_SIDE = re.compile(r"\(?\b(left|right)\b\)?", re.IGNORECASE)


def read_boxes(who: Character, rules: NightsRules, boxes: FilledBoxes) -> Character:
    before = own = SHEET.of(who)
    if (stress := boxes.count("stress", own.total_resilience, -1)) >= 0:
        own = own.with_resilience(own.total_resilience - stress)
    if (shock := boxes.count("shock", own.total_fortitude, -1)) >= 0:
        own = own.with_fortitude(own.total_fortitude - shock)
    new = (_wound(row, rules, boxes) for row in boxes.rows("new wound"))
    own = replace(own, hurts=(*own.hurts, *new))
    return with_gear_used(who if own == before else SHEET.put(who, own), boxes)


def _wound(row: str, rules: NightsRules, boxes: FilledBoxes) -> SufferedWound:
    """Finds a wound in the tables, so that its effects apply. Any other has only its words."""
    name, effect = boxes.line(f"{row}/name") or "Wound", boxes.line(f"{row}/effect")
    tables = {each.name: each for each in (*rules.criticals, *rules.injuries)}
    spellings = (name, " ".join(_SIDE.sub("", name).split()))
    known = next(filter(None, (spreadsheet_cells.spelt(each, tables) for each in spellings)), None)
    wound = tables[known] if known else WoundDefinition(name, effect)
    side = found[1].lower() if (found := _SIDE.search(name)) else "left"
    if not known:
        boxes.remarks[f"{row}/name"] = f"“{name}” is in neither table, so it changes no dice."
    elif wound.kills and f"{row}/kills in" not in boxes.changed:
        told = f"{known} kills in d6 {wound.kills}, but no time is given, so it counts as treated."
        boxes.remarks[f"{row}/name"] = told
    usual = USUAL_D6 * UNITS[wound.heals] if wound.heals else None
    return SufferedWound(
        id=boxes.id_for(row, wound.name),
        wound=wound,
        critical=bool(known) and wound not in rules.injuries,
        limb=wound.limb and f"{side} {wound.limb}",
        note=effect if known else "",
        heals_in=boxes.span(f"{row}/heals in", usual),
        dies_in=boxes.span(f"{row}/kills in", None),
    )
