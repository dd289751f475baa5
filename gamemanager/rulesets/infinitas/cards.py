"""Says what goes on cards and sheets under Infinitas."""

from gamemanager.core.card_content import (
    Block,
    Card,
    CardDetail,
    CardFigures,
    Stat,
    blanks,
    boxes,
    part,
    text,
)
from gamemanager.core.combat.rolls.modifiers import total
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.text import signed
from gamemanager.rulesets.infinitas import weapons
from gamemanager.rulesets.infinitas.combat.contest import Contender, Contest
from gamemanager.rulesets.infinitas.sheet import BEST, SHEET, InfinitasRules, ways_of

IN_HAND = "In hand"
EQUIPMENT = "Usually from −2 to +2, as it helps or hinders just now. Agree it before the round."


def in_hand_in_words(character: Character) -> str:
    weapon, way = weapons.in_hand(character), weapons.way_in_hand(character)
    skill = signed(SHEET.of(character).skills.get(way, 0))
    return f"{weapon.title if weapon else 'No weapon'}, so {way} {skill}."


def fighter_card(state: Contest, fighter: Contender) -> CardFigures:
    """Returns a contender's card, headed by what is added to this round's roll."""
    record = fighter.as_record()
    made = card(record, state.rules, "card")
    stats = (
        Stat(str(fighter.points), "Points left"),
        Stat(signed(total(state.modifiers(fighter))), f"This round, with {state.way(fighter)}"),
    )
    overridden = text(in_hand_in_words(record), IN_HAND) if fighter.stance.way else None
    return made._replace(stats=stats, blocks=[each for each in made.blocks if each != overridden])


def card(record: Character | Item, rules: InfinitasRules, detail: CardDetail) -> CardFigures:
    if isinstance(record, Item):
        used = [text(f"{weapons.way_of(record)}.", "Skill")] if record.kind == "weapon" else []
        return CardFigures(
            blocks=[*used, *part("Equipment", text(EQUIPMENT))],
            foot=part("Agreed modifiers", blanks(3)),
        )
    sheet, blank = SHEET.of(record), detail == "blank"
    room = 0 if detail == "card" else 4
    ways = ways_of(sheet, rules)
    skills = [
        Block("blank", lead=way) if blank else text(rules.level(sheet.skills.get(way, 0)), way)
        for way in ways
    ]
    gear = ", ".join(
        copy.item.title + (f" ×{copy.count}" if copy.count != 1 else "")
        for copy in record.inventory
    )
    stats = (
        Stat(str(sheet.points), "Points"),
        *(Stat(signed(sheet.skills.get(w, 0)), w) for w in ways[:3]),
    )
    blocks = [
        *([] if blank else [text(in_hand_in_words(record), IN_HAND)]),
        *part("Ways of contending", skills, blanks(room)),
        *part("Gear", text(gear), blanks(room)),
    ]
    foot = part("This contest", boxes("Points lost", 6 if blank else sheet.points))
    return CardFigures("house figures" if sheet.house else "", stats, blocks, foot)


def reference(rules: InfinitasRules) -> list[Card]:
    presets = [
        text(
            signed(p.value)
            + (", for one round" if p.one_round else "")
            + (", without a light" if p.darkness else ""),
            p.name,
        )
        for p in rules.presets
    ]
    a_round = (
        text(
            "Everyone rolls d6 + skill + equipment + situation. Everyone not on the side of the "
            "highest total loses a point. Sides tied for highest all win."
        ),
        text(
            "It is the one in use, and not the best. At first it follows what is in hand.", "Skill"
        ),
        text(
            "They are incapacitated. Points are not health, and come back for the next contest.",
            "At no points",
        ),
        text("Only with the player’s consent, or that of two operators.", "Death"),
    )
    levels = [Block("row", name, signed(level)) for level, name in enumerate(rules.levels, -BEST)]
    modifiers = (
        text(EQUIPMENT, "Equipment"),
        *part("Situation", presets),
        *part("Skill", levels[::-1]),
    )
    return [Card("A round", blocks=a_round), Card("Modifiers", blocks=modifiers)]
