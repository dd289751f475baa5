"""Holds what a new campaign asks: which rule systems it uses, and which gear."""

from collections.abc import Sequence
from typing import Any

from gamemanager.app.campaign.gear_periods import GEAR_PERIODS
from gamemanager.app.campaign.rulebook import HIDDEN
from gamemanager.core.errors import Problem
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.value import Value


class GameSetup(Value, frozen=True):
    rulesets: tuple[str, ...]  # their keys
    periods: tuple[str, ...]

    def as_settings(self, known: Sequence[Ruleset[Any]]) -> dict[str, object]:
        """Returns the settings that store it, or raises a Problem if nothing is chosen."""
        hidden = [each.key for each in known if each.key not in self.rulesets]
        if len(hidden) == len(known):
            raise Problem("A campaign needs at least one rule system.")
        if not self.periods:
            raise Problem("A campaign needs at least one kind of gear.")
        return {HIDDEN: hidden or None, GEAR_PERIODS: sorted(self.periods)}
