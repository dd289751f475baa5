"""Reads and writes the profile that one rule system keeps on a record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Profiled
from gamemanager.core.value import Value, document, replace

P = TypeVar("P", bound=Value)
H = TypeVar("H", bound=Profiled)


@dataclass(frozen=True, eq=False)
class ProfileSlot(Generic[P]):
    """Reads and writes one rule system's profile. A missing one is that system's plain default."""

    ruleset: str
    shape: type[P]
    # Each takes a stored profile to the next version. Files and imports both come through them.
    upgrades: tuple[Callable[[dict[str, Any]], dict[str, Any]], ...] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)

    def filled(self, holder: Profiled) -> bool:
        return self.ruleset in holder.profiles

    def of(self, holder: Profiled) -> P:
        if not (stored := holder.profiles.get(self.ruleset)):
            return self.shape()
        stored = dict(stored)
        version = stored.pop("version", 1)
        if not isinstance(version, int) or not 1 <= version <= self.version:
            raise Problem("This record was saved by a newer Game Manager. Update to open it.")
        for upgrade in self.upgrades[version - 1 :]:
            stored = upgrade(stored)
        try:
            return msgspec.convert(stored, self.shape)
        except msgspec.ValidationError as error:
            raise Problem(f"This record's {self.ruleset} profile is unreadable: {error}") from error

    def put(self, holder: H, profile: P) -> H:
        return with_profiles(holder, {self: profile})


def with_profiles(holder: H, profiles: Mapping[ProfileSlot[Any], Value]) -> H:
    stored = dict(holder.profiles)
    for slot, fields in zip(profiles, document([*profiles.values()]), strict=True):
        stored[slot.ruleset] = {"version": slot.version, **fields}
    return replace(holder, profiles=stored)
