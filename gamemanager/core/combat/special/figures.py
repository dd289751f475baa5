"""Defines the words and usual figures that a rule system gives to special actions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gamemanager.core.combat.checks import DifficultyScale
from gamemanager.core.records.special_actions import HarmKind, RollChange, SpecialAction


class RollWords(NamedTuple):
    """Describes a check or an attack. Its sentence reads: verb, skill, joint, number."""

    verb: str
    joint: str
    scale: DifficultyScale
    skill: str = ""  # the one that is rolled if the GM names none
    no_skill: str = ""  # what it means to name none, where there is no usual one
    takes_skill: bool = True

    def number(self, difficulty: int) -> str:
        told = f"{difficulty:+}" if self.scale.lowest < 0 else str(difficulty)
        return told.replace("-", "−")


class HarmWords(NamedTuple):
    """Describes one kind of harm. Its sentence reads: verb, amount, noun."""

    title: str
    verb: str
    one: str = ""  # empty if it has no amount
    many: str = ""
    about: str = ""
    is_named: bool = False  # the GM can name the wound that it leaves


@dataclass(frozen=True)
class SpecialFigures:
    ruleset: str
    check: RollWords
    attack: RollWords
    harms: Mapping[HarmKind, HarmWords]  # any other kind does nothing under this rule system
    cost: str  # a sentence on what using one takes
    usual_change: int = 0  # to a roll, by a condition
    units: tuple[str, str] = ("", "")  # in place of that number: for the worse, and for the better

    def words_for(self, action: SpecialAction) -> RollWords:
        return self.attack if action.test == "attack" else self.check

    def skill(self, action: SpecialAction) -> str:
        words = self.words_for(action)
        return (
            (action.figures(self.ruleset).skill.strip() or words.skill) if words.takes_skill else ""
        )

    def difficulty(self, action: SpecialAction) -> int:
        given = action.figures(self.ruleset).difficulty
        return self.words_for(action).scale.usual if given is None else given

    def change(self, change: RollChange) -> tuple[int, str]:
        """Returns what a condition gives to a roll, as a number and a unit."""
        size = change.sizes.get(self.ruleset, self.usual_change)
        return change.way * size, self.units[change.way > 0] if change.way and not size else ""
