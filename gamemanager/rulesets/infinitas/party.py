"""Shows the party under Infinitas, which counts neither wounds nor ammunition."""

from gamemanager.core.columns.party_columns import (
    NO_WEAPON,
    WELL,
    PartyCell,
    PartyColumn,
    PartyRules,
    Phrase,
    with_commas,
)
from gamemanager.core.combat.state import Badge
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import signed
from gamemanager.rulesets.infinitas import weapons
from gamemanager.rulesets.infinitas.sheet import SHEET, InfinitasRules


def _skills(character: Character) -> PartyCell:
    best_first = sorted(SHEET.of(character).skills.items(), key=lambda pair: -pair[1])
    return with_commas(
        Phrase(f"{way} {signed(level)}", "muted" if level < 0 else "", way)
        for way, level in best_first
    )


def _state(character: Character) -> PartyCell:
    return PartyCell(badges=(Badge("Dead", "bad"),)) if character.dead else WELL


def _points(character: Character) -> PartyCell:
    return PartyCell((Phrase(str(SHEET.of(character).points)),))


def _in_hand(character: Character) -> PartyCell:
    if not (held := weapons.in_hand(character)):
        return NO_WEAPON
    name = Phrase(held.title, record=held.id)
    return PartyCell((name, Phrase(f"({weapons.way_of(held)})", "muted")))


def columns(rules: InfinitasRules) -> list[PartyColumn]:
    return [
        PartyColumn("Skills", _skills),
        PartyColumn("State", _state),
        PartyColumn("Points", _points),
        PartyColumn("In hand", _in_hand),
    ]


PARTY = PartyRules(columns)
