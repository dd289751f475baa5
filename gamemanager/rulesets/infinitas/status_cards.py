"""Says what goes on the cards for situations under Infinitas, which has no talents or wounds."""

from gamemanager.core.card_content import Card, Stat, text
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import signed
from gamemanager.rulesets.infinitas.sheet import InfinitasRules, Preset

OUT = "At no points, they stop rolling. Points are not health, and come back for the next contest."


def status_cards(rules: InfinitasRules, who: Character | None) -> list[Card]:
    """Returns none for a character, since nothing outlasts a contest."""
    incapacitated = Card("Incapacitated", "Condition", blocks=(text(OUT),), kind="condition")
    return [] if who else [*map(_situation, rules.presets), incapacitated]


def _situation(preset: Preset) -> Card:
    blocks = [text("It lasts for one round." if preset.one_round else "It counts in every round.")]
    blocks += [text("A light or night vision does away with it.")] if preset.darkness else []
    stats = (Stat(signed(preset.value), "To the roll"),)
    icon = "weather-night" if preset.darkness else ""
    return Card(preset.name, "Situation", stats, tuple(blocks), "condition", icon=icon)
