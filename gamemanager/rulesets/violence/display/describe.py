"""Puts records into words under Violence."""

import re
from collections.abc import Callable
from typing import Any

from gamemanager.core.combat.state import HURT, Badge
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.ruleset import IndexedSheet, Summary
from gamemanager.core.text import counted, dotted, signed
from gamemanager.core.time.game_time import span
from gamemanager.rulesets.violence import healing
from gamemanager.rulesets.violence.model.profiles import (
    GEAR,
    ViolenceGear,
    ViolenceSheet,
    melee_penalty,
    sheet_of,
)
from gamemanager.rulesets.violence.model.rules import ViolenceRules
from gamemanager.rulesets.violence.model.stat_block import StatBlock


def gear_line(gear: ViolenceGear, rules: ViolenceRules, pseudohistorical: bool = False) -> str:
    """Describes gear in a line. Under Pseudohistorical rules, its family replaces its figure."""
    kind = rules.gear_class(gear.kind)
    if kind.use == "none":
        return ""
    at = ", ".join(f"{signed(bonus)} {distance}" for distance, bonus in kind.check_at.items())
    bonus = kind.melee or kind.check
    rounds = counted(gear.magazine, "round") if gear.magazine else "single shot"
    line = f"{kind.name} {at or (signed(bonus) if bonus else '')}".strip()
    if pseudohistorical and kind.family:
        line = f"Counts as {(gear.family or kind.family).lower()}"
    elif kind.house:
        line += " (house)"
    return dotted(line, rounds if kind.use == "gun" and not kind.nocks else "")


def evasion(block: StatBlock) -> str:
    return "Always hit" if block.always_hit else f"Evasion {signed(block.evasion)}"


def dice_with(rolled: str, bonus: int) -> str:
    """Adds a bonus to a dice expression, so that 1d12+2 with −4 becomes 1d12−2."""
    if not bonus:
        return rolled
    if last := re.search(r"\s*([-+−–])\s*([0-9]+)\s*$", rolled):
        bonus += int(last[2]) if last[1] == "+" else -int(last[2])
        rolled = rolled[: last.start()]
    return rolled + signed(bonus) if bonus else rolled


def melee(block: StatBlock, bonus: int) -> str:
    return "Devours" if block.devours else f"Melee {dice_with(block.melee, bonus)}"


def injury_badges(sheet: ViolenceSheet) -> list[Badge]:
    count = len(sheet.injuries)
    badge = Badge(counted(count, "injury", "injuries"), "warning", players_see=HURT)
    return [badge] if count else []


def summary(record: Character | Item, rules: Callable[[], ViolenceRules]) -> Summary:
    if isinstance(record, Item):
        return Summary(gear_line(GEAR.of(record), rules()))
    sheet = sheet_of(record)
    states = {
        "Dying": (sheet.dying, "is Critically Injured, and under Violence starts Down."),
        "Broken down": (bool(sheet.breakdown), "has broken down, and is in no state to work."),
    }
    to_live = span(healing.time_to_live(sheet, rules())) if sheet.dying else ""
    penalty = melee_penalty(sheet, rules()) if sheet.block and sheet.injuries else 0
    return Summary(
        dotted(evasion(sheet.block), melee(sheet.block, penalty)) if sheet.block else "",
        (*(Badge(name, "bad") for name, (on, _) in states.items() if on), *injury_badges(sheet)),
        tuple(f"{record.title} {warning}" for on, warning in states.values() if on),
        (
            *([f"Critically Injured, with {to_live} to live"] if sheet.dying else []),
            *(["Broken down"] if sheet.breakdown else []),
            *(f"{injury.name}, {healing.healing(injury, rules())}" for injury in sheet.injuries),
        ),
        _is_training(sheet),
    )


def _is_training(sheet: ViolenceSheet) -> bool:
    return any(skill.in_training for skill in sheet.skills)


def facts(record: Character | Item, rules: ViolenceRules) -> dict[str, Any]:
    if isinstance(record, Item):
        return {"violence_class": rules.gear_class(GEAR.of(record).kind).name}
    if record.kind == "monster":
        return {}
    return {"skills": [skill.name for skill in sheet_of(record).skills]}


def _searched(sheet: ViolenceSheet) -> list[tuple[str, str]]:
    return [
        *[("Experience", each.text) for each in sheet.experiences],
        ("Breakdown", sheet.breakdown),
        *[("Injury", dotted(each.name, each.note)) for each in sheet.injuries],
        *[("Trait", each) for each in sheet.traits],
    ]


def searched(character: Character) -> list[tuple[str, str]]:
    return _searched(sheet_of(character))


def indexed(character: Character, rules: ViolenceRules) -> IndexedSheet:
    sheet = sheet_of(character)
    words = [] if character.kind == "monster" else [skill.name for skill in sheet.skills]
    words += [text for _, text in _searched(sheet)]
    return IndexedSheet(
        words, bool(sheet.dying or sheet.breakdown or sheet.injuries), _is_training(sheet)
    )


def appearing(character: Character) -> str:
    block = sheet_of(character).block
    return block.appearing if block else ""
