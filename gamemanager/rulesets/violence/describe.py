"""Records in words."""

from collections.abc import Callable
from typing import Any

from gamemanager.core.fight import Badge
from gamemanager.core.gametime import span
from gamemanager.core.records import Character, Item
from gamemanager.core.ruleset import Summary
from gamemanager.core.text import counted, dotted, signed
from gamemanager.rulesets.violence import recovery
from gamemanager.rulesets.violence.profiles import GEAR, Gear, Sheet, sheet_of
from gamemanager.rulesets.violence.rules import Rules
from gamemanager.rulesets.violence.statblock import StatBlock


def gear_line(gear: Gear, rules: Rules) -> str:
    kind = rules.gear_class(gear.kind)
    if kind.use == "none":
        return ""
    at = ", ".join(f"{signed(bonus)} {distance}" for distance, bonus in kind.check_at.items())
    bonus = kind.melee or kind.check
    rounds = counted(gear.magazine, "round") if gear.magazine else "single shot"
    line = f"{kind.name} {at or (signed(bonus) if bonus else '')}".strip()
    return dotted(line, rounds if kind.use == "gun" and not kind.nocks else "")


def evasion(block: StatBlock) -> str:
    return "Always hit" if block.always_hit else f"Evasion {signed(block.evasion)}"


def melee(block: StatBlock) -> str:
    return "Devours" if block.devours else f"Melee {block.melee}"


def injury_badges(sheet: Sheet) -> list[Badge]:
    count = len(sheet.injuries)
    return [Badge(counted(count, "injury", "injuries"), "warning")] if count else []


def summary(record: Character | Item, rules: Callable[[], Rules]) -> Summary:
    if isinstance(record, Item):
        return Summary(gear_line(GEAR.of(record), rules()))
    sheet = sheet_of(record)
    states = {
        "Dying": (sheet.dying, "is Critically Injured, and under Violence starts Down."),
        "Broken down": (bool(sheet.breakdown), "has broken down, and is in no state to work."),
    }
    to_live = span(recovery.time_to_live(sheet, rules())) if sheet.dying else ""
    return Summary(
        dotted(evasion(sheet.block), melee(sheet.block)) if sheet.block else "",
        (*(Badge(name, "bad") for name, (on, _) in states.items() if on), *injury_badges(sheet)),
        tuple(f"{record.title} {warning}" for on, warning in states.values() if on),
        (
            *[f"Critically Injured, with {to_live} to live"] * sheet.dying,
            *["Broken down"] * bool(sheet.breakdown),
            *(f"{injury.name}, {recovery.healing(injury, rules())}" for injury in sheet.injuries),
        ),
        any(skill.in_training for skill in sheet.skills),
    )


def facts(record: Character | Item, rules: Rules) -> dict[str, Any]:
    if isinstance(record, Item):
        return {"violence_class": rules.gear_class(GEAR.of(record).kind).name}
    if record.kind == "monster":
        return {}
    return {"skills": [skill.name for skill in sheet_of(record).skills]}


def appearing(character: Character) -> str:
    block = sheet_of(character).block
    return block.appearing if block else ""
