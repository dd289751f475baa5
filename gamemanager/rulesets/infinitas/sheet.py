"""Defines the rules of Infinitas, and what it keeps on a character."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.ruleset import Catalogue, Summary
from gamemanager.core.text import fold, signed
from gamemanager.core.value import Value

BEST, MOST_POINTS = 4, 99


class Preset(Value, frozen=True, cache_hash=True):
    name: str = "New modifier"
    value: int = -1
    one_round: bool = False
    darkness: bool = False  # a light or night vision does away with it


class Cue(Value, frozen=True):
    way: str = "Unarmed"
    words: tuple[str, ...] = ()


class InfinitasRules(Value, frozen=True, kw_only=True):
    ways: tuple[str, ...]
    levels: tuple[str, ...]
    presets: tuple[Preset, ...]
    cues: tuple[Cue, ...]

    def level(self, skill: int) -> str:
        return f"{self.levels[max(-BEST, min(BEST, skill)) + BEST]} {signed(skill)}"


class InfinitasSheet(Value, frozen=True, kw_only=True):
    points: int = 2
    skills: dict[str, int] = {}  # by way of contending
    house: bool = False


SHEET = ProfileSlot("infinitas", InfinitasSheet)


def ways_of(sheet: InfinitasSheet, rules: InfinitasRules) -> list[str]:
    return list(dict.fromkeys((*rules.ways, *sheet.skills)))


def summary(record: Character | Item, rules: Callable[[], InfinitasRules]) -> Summary:
    """Returns an empty summary, since points are not health and nothing outlasts a contest."""
    return Summary()


def facts(record: Character | Item, rules: InfinitasRules) -> dict[str, Any]:
    return {}


def fit(agent: Character, rules: InfinitasRules, words: Sequence[str], chance: Random) -> Character:
    """Gives a rolled agent skills that suit their description and gear.

    House: a skill is Poor or Beginner unless a word gives a reason, and each reason adds a level.
    """
    known = [f" {fold(word)}" for word in (*words, *(copy.item.name for copy in agent.inventory))]
    skills = {}
    for cue in rules.cues:
        reasons = sum(any(f" {fold(start)}" in word for start in cue.words) for word in known)
        skills[cue.way] = min(BEST - 1, reasons) if reasons else -chance.randint(1, 2)
    return SHEET.put(
        agent, InfinitasSheet(points=2 + (sum(skills.values()) > 0), skills=skills, house=True)
    )


def roll_npc(
    npc: Character, level: int, rules: InfinitasRules, catalogue: Catalogue, chance: Random
) -> Character:
    skills = {cue.way: level + chance.randint(0, 1) - 1 + (level > 0) for cue in rules.cues}
    return SHEET.put(npc, InfinitasSheet(points=2 + level, skills=skills, house=True))
