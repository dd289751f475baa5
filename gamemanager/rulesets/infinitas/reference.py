"""Sets out the rules of Infinitas as tables, for reference cards."""

from gamemanager.core.card_content import Card, part, table
from gamemanager.core.text import dotted, signed
from gamemanager.rulesets.infinitas.sheet import BEST, InfinitasRules, Preset


def when_it_counts(preset: Preset) -> str:
    return dotted(
        "for one round" if preset.one_round else "", "without a light" if preset.darkness else ""
    )


def cards(rules: InfinitasRules) -> list[Card]:
    a_round = (
        ("Roll", "d6 + skill + equipment + situation"),
        ("Skill", "The one in use, and not the best. At first it follows what is in hand."),
        ("Highest", "That side wins. Sides tied for highest all win."),
        ("The rest", "Each loses a point."),
        ("No points", "Incapacitated. Points are not health, and return for the next contest."),
        ("Death", "Only with the player’s consent, or that of two operators."),
    )
    modifiers = [
        ("Equipment", "−2 to +2, as agreed"),
        *((p.name, f"{signed(p.value)} {when_it_counts(p)}".strip()) for p in rules.presets),
    ]
    levels = [(signed(level), name) for level, name in enumerate(rules.levels, -BEST)]
    return [
        Card("A round", blocks=(*table(a_round),)),
        Card("Modifiers", blocks=(*table(modifiers), *part("Skill", table(levels[::-1])))),
    ]
