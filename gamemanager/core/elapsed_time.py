"""Time going by between fights."""

from typing import NamedTuple

from gamemanager.core.records.record_types import Character


class ElapsedTime(NamedTuple):
    minutes: int = 0
    resting: bool = False
    ends_adventure: bool = False


class Peril(NamedTuple):
    """Something that kills before the time is up, unless it is treated."""

    key: str
    text: str


class TimeResult(NamedTuple):
    character: Character
    changes: list[str]
    perils: list[Peril]
