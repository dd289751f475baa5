"""Defines a correction, as the aftermath of a fight offers it."""

from collections.abc import Callable
from typing import NamedTuple

from gamemanager.core.records.record_types import Character


class Correction(NamedTuple):
    """Holds an edit that the GM made to a combatant by hand, which the aftermath offers to keep."""

    key: str  # tells it from that combatant's other corrections
    words: str
    apply: Callable[[Character], Character]
