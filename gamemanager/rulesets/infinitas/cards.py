"""What cards and sheets say under Infinitas."""

from gamemanager.core.cards import Block, Card, Detail, Figures, Stat, blanks, boxes, part, text
from gamemanager.core.records import Character, Item
from gamemanager.core.text import signed
from gamemanager.rulesets.infinitas.sheet import BEST, SHEET, Rules, ways_of

EQUIPMENT = "Usually from −2 to +2, as it helps or hinders just now. Agree it before the round."


def card(record: Character | Item, rules: Rules, detail: Detail) -> Figures:
    if isinstance(record, Item):
        return Figures(
            blocks=part("Equipment", text(EQUIPMENT)), foot=part("Agreed modifiers", blanks(3))
        )
    sheet, blank = SHEET.of(record), detail == "blank"
    room = 0 if detail == "card" else 4
    ways = ways_of(sheet, rules)
    skills = [
        Block("blank", lead=way) if blank else text(rules.level(sheet.skills.get(way, 0)), way)
        for way in ways
    ]
    gear = ", ".join(
        copy.item.title + f" ×{copy.count}" * (copy.count != 1) for copy in record.inventory
    )
    stats = (
        Stat(str(sheet.points), "Points"),
        *(Stat(signed(sheet.skills.get(w, 0)), w) for w in ways[:3]),
    )
    blocks = [
        *part("Ways of contending", skills, blanks(room)),
        *part("Gear", text(gear), blanks(room)),
    ]
    foot = part("This contest", boxes("Points lost", 6 if blank else sheet.points))
    return Figures("house figures" * sheet.house, stats, blocks, foot)


def reference(rules: Rules) -> list[Card]:
    presets = [
        text(
            signed(p.value) + ", for one round" * p.one_round + ", without a light" * p.darkness,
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
