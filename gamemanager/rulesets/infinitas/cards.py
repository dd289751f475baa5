"""Says what goes on cards and sheets under Infinitas."""

from collections.abc import Collection

from gamemanager.core.card_content import (
    Block,
    CardFigures,
    Stat,
    blanks,
    part,
    table,
    text,
    track,
    unbroken,
)
from gamemanager.core.combat.rolls.modifiers import total
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.text import signed
from gamemanager.rulesets.infinitas import weapons
from gamemanager.rulesets.infinitas.combat.contest import Contender, Contest
from gamemanager.rulesets.infinitas.sheet import SHEET, InfinitasRules, ways_of

EQUIPMENT = "Usually from −2 to +2, as it helps or hinders just now. Agree it before the round."


def _in_hand(character: Character, with_figure: bool) -> Block:
    weapon, way = weapons.in_hand(character), weapons.way_in_hand(character)
    skill = f" {signed(SHEET.of(character).skills.get(way, 0))}" if with_figure else ""
    return text(f"{weapon.title if weapon else 'No weapon'}, so {way}{skill}.", "In hand")


def fighter_card(state: Contest, fighter: Contender) -> CardFigures:
    """Returns a contender's card, headed by what is added to this round's roll."""
    record = fighter.as_record()
    stats = (
        Stat(str(fighter.points), "Points left"),
        Stat(signed(total(state.modifiers(fighter))), f"This round, with {state.way(fighter)}"),
    )
    in_hand = [] if fighter.stance.way else [_in_hand(record, True)]
    return CardFigures("", stats, [*in_hand, *_ways_and_gear(record, state.rules, ())])


def card(record: Character | Item, rules: InfinitasRules) -> CardFigures:
    if isinstance(record, Item):
        way = weapons.way_of(record) if record.kind == "weapon" else ""
        return CardFigures(
            blocks=[
                *([text(f"{way}.", "Skill")] if way else []),
                *part("Equipment", text(EQUIPMENT)),
            ],
            foot=part("Agreed modifiers", blanks(3)),
            icon={weapons.GUNFIGHT: "pistol", weapons.WEAPON: "sword"}.get(way, ""),
        )
    sheet = SHEET.of(record)
    heading = ways_of(sheet, rules)[:3]
    stats = (
        Stat(str(sheet.points), "Points"),
        *(Stat(signed(sheet.skills.get(way, 0)), way) for way in heading),
    )
    blocks = [_in_hand(record, False), *_ways_and_gear(record, rules, heading)]
    foot = [track("Points lost", sheet.points)]
    return CardFigures("house figures" if sheet.house else "", stats, blocks, foot)


def _ways_and_gear(record: Character, rules: InfinitasRules, above: Collection[str]) -> list[Block]:
    """Lists each way's level. Those whose figures head the card, `above`, have only its name."""
    sheet = SHEET.of(record)
    levels = {way: rules.level(sheet.skills.get(way, 0)) for way in ways_of(sheet, rules)}
    rows = (
        (way, told.rpartition(" ")[0] if way in above else told) for way, told in levels.items()
    )
    gear = ", ".join(
        unbroken(copy.item.title + (f" ×{copy.count}" if copy.count != 1 else ""))
        for copy in record.inventory
    )
    return [
        *part("Ways of contending", table(rows), section="skills"),
        *part("Gear", text(gear), section="gear"),
    ]
