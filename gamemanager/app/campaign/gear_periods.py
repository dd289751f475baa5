"""Defines the periods that the built-in gear is sorted into."""

from collections.abc import Collection

from gamemanager.core.records.record_types import Item, Record
from gamemanager.core.value import Value

GEAR_PERIODS = "gear_periods"  # the setting; a campaign without it has the whole catalogue


class GearPeriod(Value, frozen=True, kw_only=True):
    key: str
    name: str
    about: str
    gear: tuple[str, ...]  # the names of its built-in items
    suits: tuple[str, ...] = ()  # the keys of the rule systems for which New suggests it
    usual: dict[str, str] = {}  # the item that a bare word means


class GearGuide(Value, frozen=True):
    periods: tuple[GearPeriod, ...]
    stand_ins: dict[str, tuple[str, ...]]
    cues: dict[str, tuple[str, ...]]

    def belongs(self, record: Record, periods: Collection[str]) -> bool:
        """Says whether a built-in record is of one of those periods. A monster is of them all."""
        chosen = (each for each in self.periods if each.key in periods)
        return not isinstance(record, Item) or any(record.origin in each.gear for each in chosen)
