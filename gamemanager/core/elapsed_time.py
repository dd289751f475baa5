"""Describes time that passes between fights, and what it does to a character."""

from typing import NamedTuple

from gamemanager.core.records.record_types import Character


class ElapsedTime(NamedTuple):
    minutes: int = 0
    resting: bool = False
    ends_adventure: bool = False
    earlier: int = 0  # minutes of the same stretch that passed before it was stopped


class Peril(NamedTuple):
    """Describes what will kill a character before the time is up, unless it is treated."""

    key: str
    text: str


class TimeResult(NamedTuple):
    character: Character
    changes: list[str]
    perils: list[Peril]
