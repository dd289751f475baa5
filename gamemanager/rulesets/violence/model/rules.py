"""Defines the figures, settings and house tables by which a campaign plays Violence."""

from functools import cached_property
from typing import Literal

from gamemanager.core.combat.wound_causes import WoundCause
from gamemanager.core.roll_ranges import RangeRow
from gamemanager.core.value import Value

PSEUDOHISTORICAL = "pseudohistorical"
Training = Literal["none", "trained", "masterful"]
ViolenceRange = Literal["close", "medium", "long"]
WoundKind = WoundCause | Literal["melee"]  # which is a blow of any kind
GearUse = Literal["none", "melee", "gun", "explosive", "smoke", "shield", "armour"]


class GearClass(Value, frozen=True):
    name: str
    use: GearUse
    melee: int = 0
    check: int = 0  # on the Injury Check of whoever is hit by it, or wears it
    check_at: dict[ViolenceRange, int] = {}
    family: str = ""  # in the Pseudohistorical tables, unless the item says otherwise
    nocks: bool = False  # loading it is part of shooting it
    house: bool = False  # its figure is ours, and not the author's


class Zone(Value, frozen=True):
    name: str
    injuries: str
    to_be_shot: int
    check: int


class AgeBand(Value, frozen=True):
    name: str
    skills: int  # the fewest that put an agent in this band
    youngest: int
    oldest: int


class RuleFigures(Value, frozen=True, dict=True):
    to_hit: int
    longest_burst: int
    per_injury: int
    dead_on: int
    training: dict[Training, int]
    skills: str
    classes: dict[str, GearClass]
    zones: dict[str, Zone]
    ages: tuple[AgeBand, ...]
    effectiveness: tuple[str, ...]
    families: dict[GearUse, tuple[str, ...]]

    @cached_property
    def uses(self) -> dict[str, GearUse]:
        return {key: kind.use for key, kind in self.classes.items()}


class WoundSuggestion(Value, frozen=True, cache_hash=True):
    """Suggests a name for an Injury."""

    name: str = "New injury"
    source: WoundKind = "melee"
    days: int = 14


CRITICAL_WOUND = WoundSuggestion("Critical wound", days=42)  # house, for an unknown cause


class FamilyRow(RangeRow, frozen=True, kw_only=True):
    young: tuple[str, ...] = ()
    mature: tuple[str, ...] = ()
    old: tuple[str, ...] = ()


class MatchupRow(Value, frozen=True):
    """Holds one weapon family's modifier against each column of a Pseudohistorical table."""

    name: str = ""
    values: dict[str, int] = {}


class Role(Value, frozen=True):
    agency: str = "Agency"
    title: str = "Role"
    skills: tuple[str, ...] = ()
    carry: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    shooting: bool = False
    melee: Training = "none"


class ViolenceRules(Value, frozen=True, kw_only=True):
    figures: RuleFigures
    down_on: int
    injuries_stack: bool
    experience_slots: int
    pace: Literal["pulp", "dour"]
    days_to_train: int
    hours_to_live: int
    aid: int = 2  # what it takes off the roll after the fight; 0 if there is no such rule
    weapon_against_weapon: tuple[MatchupRow, ...]
    melee_against_armour: tuple[MatchupRow, ...]
    ranged_against_armour: tuple[MatchupRow, ...]
    wounds: tuple[WoundSuggestion, ...]
    family: tuple[FamilyRow, ...]
    roles: tuple[Role, ...]
    given_names: tuple[str, ...]
    surnames: tuple[str, ...]
    skills: tuple[str, ...]
    shooting_skills: tuple[str, ...]
    melee_skills: tuple[str, ...]
    carry: tuple[str, ...]
    traits: tuple[str, ...]
    secrets: tuple[str, ...]

    def gear_class(self, key: str) -> GearClass:
        return self.figures.classes.get(key) or self.figures.classes["none"]
