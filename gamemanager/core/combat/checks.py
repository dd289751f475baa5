"""Defines what a rule system supplies so that one form can ask anybody for a check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, cast

from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Offer
from gamemanager.core.combat.state import Command, FightState, S

SKILL_MODIFIER = "skill"  # the key of the modifier that the rolled skill gives


class CheckRequest(NamedTuple):
    """Holds what the GM asks of one character."""

    what: str
    difficulty: int
    skill: str = ""  # empty for the one that the rule system finds likeliest
    adjust: Adjustments = AS_OFFERED


class SkillChoice(NamedTuple):
    """Describes one of several skills, of which a check rolls exactly one."""

    name: str
    bonus: int


class PreparedCheck(NamedTuple):
    """Holds a request as a rule system's own command, with all that could be changed about it."""

    command: Command
    offers: Sequence[Offer]  # the first is for the character's own roll
    terms: str  # what it is rolled with or against, in a few words
    skills: Sequence[SkillChoice] = ()  # none, where skills are modifiers like any other
    skill: str = ""


class DifficultyScale(NamedTuple):
    """Says what the difficulty of a check is called, what it means, and how far it can go."""

    name: str
    about: str
    usual: int
    lowest: int
    highest: int


@dataclass(frozen=True)
class CheckRules(Generic[S]):
    difficulty: DifficultyScale
    # Given a fight that has not begun, whose only combatant makes the check.
    prepare: Callable[[S, CheckRequest], PreparedCheck]
    # Given the lines of a finished check, returns its dice and result, toned good or bad.
    verdict: Callable[[Sequence[LogLine]], LogLine]

    def neutral(self) -> "CheckRules[FightState]":
        """Returns these rules typed for code that must work under every rule system."""
        return cast("CheckRules[FightState]", self)
