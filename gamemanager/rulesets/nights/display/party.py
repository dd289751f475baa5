"""Shows the party under 1001 Nights, where every weapon begins a fight loaded."""

from collections.abc import Iterator
from functools import partial

from gamemanager.core.columns.party_columns import (
    NO_WEAPON,
    WELL,
    PartyCell,
    PartyColumn,
    PartyRules,
    Phrase,
    equipped,
    with_commas,
)
from gamemanager.core.combat.state import Badge
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import dotted
from gamemanager.core.value import drop_at, replace
from gamemanager.rulesets.nights.display import describe
from gamemanager.rulesets.nights.model import unusable_gear
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.sheet import SHEET


def _skills(rules: NightsRules, character: Character) -> PartyCell:
    sheet = SHEET.of(character)
    pools = {name: sheet.dice(name, rules) for name, level in sheet.skills.items() if level}
    best_first = sorted(pools, key=lambda name: (-pools[name], name))
    cell = with_commas(Phrase(f"{name} {pools[name]}", skill=name) for name in best_first)
    return cell._replace(explained="Each number is the attribute and the skill together, in dice.")


def _state(character: Character) -> PartyCell:
    if character.dead:
        return PartyCell(badges=(Badge("Dead", "bad"),))
    sheet = SHEET.of(character)
    badges = [Badge("Broken", "bad")] if sheet.broken else []
    badges += [
        Badge(
            dotted(hurt.name, describe.outlook(hurt)),
            "bad" if hurt.critical or hurt.dies_in is not None else "warning",
        )
        for hurt in sorted(sheet.hurts, key=lambda hurt: hurt.dies_in is None)
    ]
    return PartyCell(badges=tuple(badges)) if badges else WELL


def _points(now: int, total: int) -> PartyCell:
    tone = "bad" if not now else "warning" if now < total else ""
    return PartyCell((Phrase(f"{now}/{total}", tone),))


def _resilience(character: Character) -> PartyCell:
    sheet = SHEET.of(character)
    return _points(sheet.current_resilience, sheet.total_resilience)


def _fortitude(character: Character) -> PartyCell:
    sheet = SHEET.of(character)
    return _points(sheet.current_fortitude, sheet.total_fortitude)


def _in_hand(rules: NightsRules, character: Character) -> PartyCell:
    if not (held := equipped(character, "weapon")):
        return NO_WEAPON
    sheet = SHEET.of(character)
    unusable = unusable_gear.why(held, sheet, rules)
    return PartyCell(
        (Phrase(held.item.title, record=held.item.id),),
        (Badge("Cannot be used", "warning"),) if unusable else (),
        explained=describe.copy_line(held, sheet, rules),
    )


def columns(rules: NightsRules) -> list[PartyColumn]:
    return [
        PartyColumn("Skills", partial(_skills, rules)),
        PartyColumn("State", _state),
        PartyColumn("Resilience", _resilience),
        PartyColumn("Fortitude", _fortitude),
        PartyColumn("In hand", partial(_in_hand, rules)),
    ]


def without_each_wound(character: Character) -> Iterator[tuple[str, Character]]:
    sheet = SHEET.of(character)
    for place, wound in enumerate(sheet.hurts):
        yield wound.name, SHEET.put(character, replace(sheet, hurts=drop_at(sheet.hurts, place)))


PARTY = PartyRules(columns, without_each_wound=without_each_wound)
