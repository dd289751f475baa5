"""Describes characters, wounds and gear in words, for lists and sheets."""

from collections.abc import Callable
from typing import Any

from gamemanager.core.combat.state import HURT, Badge
from gamemanager.core.records.record_types import Carried, Character, Item
from gamemanager.core.ruleset import IndexedSheet, Summary
from gamemanager.core.text import counted, dotted, signed
from gamemanager.core.time.game_time import rough_span, span
from gamemanager.rulesets.nights.model import gear, unusable_gear
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.sheet import SHEET, NightsSheet, SufferedWound


def gear_line(item: Item, rules: NightsRules) -> str:
    own = gear.GEAR.of(item)
    guard = f"Stress {own.stress_reduction}, Injury {own.injury_reduction}"
    return dotted(
        f"Defence {signed(own.defence)}" if item.kind == "shield" else "",
        guard if item.kind in ("armour", "shield") else "",
        ", ".join(gear.named(gear.features(own, rules))),
    )


def outlook(hurt: SufferedWound) -> str:
    if hurt.dies_in is not None:
        return f"fatal in {span(hurt.dies_in)}"
    return "never heals" if hurt.heals_in is None else f"heals in {rough_span(hurt.heals_in)}"


def condition(sheet: NightsSheet) -> list[Badge]:
    criticals = sum(hurt.critical for hurt in sheet.hurts)
    injuries = len(sheet.hurts) - criticals
    states = (
        (any(hurt.dies_in is not None for hurt in sheet.hurts), Badge.public("Dying", "bad")),
        (sheet.broken, Badge.public("Broken", "bad")),
        (criticals, Badge(counted(criticals, "critical"), "bad", players_see=HURT)),
        (injuries, Badge(counted(injuries, "injury", "injuries"), "warning", players_see=HURT)),
    )
    return [badge for on, badge in states if on]


def ammunition_badges(character: Character) -> list[Badge]:
    lacking = unusable_gear.lacking_ammunition(character)
    return [Badge(unusable_gear.NO_AMMUNITION, "warning")] if lacking else []


def copy_line(copy: Carried, sheet: NightsSheet, rules: NightsRules, attack: str = "") -> str:
    """Describe something carried, beginning with its attack's pool or why it cannot be used."""
    reason = unusable_gear.why(copy, sheet, rules)
    return dotted(
        f"Cannot be used: {reason}" if reason else f"Attack\xa0{attack}" if attack else "",
        gear_line(copy.item, rules),
        ", ".join(filter(None, gear.FITTING.of(copy).features)),
    )


def summary(record: Character | Item, rules: Callable[[], NightsRules]) -> Summary:
    if isinstance(record, Item):
        return Summary(gear_line(record, rules()))
    sheet = SHEET.of(record)
    warnings = (
        [f"{record.title} is broken, and under 1001 Nights cannot act."] if sheet.broken else []
    )
    warnings += [
        f"{record.title} has {h.name}, {outlook(h)}." for h in sheet.hurts if h.dies_in is not None
    ]
    wounds = [
        f"{hurt.name}, {outlook(hurt)}"
        for hurt in sorted(sheet.hurts, key=lambda hurt: hurt.dies_in is None)
    ]
    badges, gear_badges = tuple(condition(sheet)), tuple(ammunition_badges(record))
    return Summary("", badges, tuple(warnings), (*wounds, *_spent(sheet)), gear_badges=gear_badges)


def _spent(sheet: NightsSheet) -> list[str]:
    reserves = (
        ("Resilience", sheet.current_resilience, sheet.total_resilience),
        ("Fortitude", sheet.current_fortitude, sheet.total_fortitude),
    )
    return [f"{name} {now} of {total}" for name, now, total in reserves if now < total or not now]


def _searched(sheet: NightsSheet) -> list[tuple[str, str]]:
    return [
        ("Critical" if hurt.critical else "Injury", dotted(hurt.name, hurt.note))
        for hurt in sheet.hurts
    ]


def searched(character: Character) -> list[tuple[str, str]]:
    return _searched(SHEET.of(character))


def indexed(character: Character, rules: NightsRules) -> IndexedSheet:
    sheet = SHEET.of(character)
    if sheet.hurts:
        return IndexedSheet([*sheet.talents, *(text for _, text in _searched(sheet))], ailing=True)
    # With nothing lost and no attribute at 0, there is no need to work out the totals.
    is_whole = sheet.resilience is None and sheet.fortitude is None
    is_whole = is_whole and min(sheet.attributes.values(), default=1) > 0
    return IndexedSheet(sheet.talents, ailing=not is_whole and bool(_spent(sheet)))


def facts(record: Character | Item, rules: NightsRules) -> dict[str, Any]:
    if isinstance(record, Character):
        return {"talents": list(SHEET.of(record).talents)}
    own = gear.GEAR.of(record)
    found = {"features": gear.named(gear.features(own, rules)), "tier": gear.tier(own, rules)}
    if record.kind not in ("armour", "shield"):
        return found
    return found | {
        "stress_reduction": own.stress_reduction,
        "injury_reduction": own.injury_reduction,
    }
