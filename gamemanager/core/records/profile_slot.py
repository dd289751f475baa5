"""Reads and writes the profile that one rule system keeps on a record."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Profiled
from gamemanager.core.value import Value, document, replace

P = TypeVar("P", bound=Value)
H = TypeVar("H", bound=Profiled)


@dataclass(frozen=True)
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
        stored = dict(holder.profiles.get(self.ruleset, {}))
        version = stored.pop("version", 1) if stored else self.version
        if not isinstance(version, int) or not 1 <= version <= self.version:
            raise Problem("This record was saved by a newer Game Manager. Update to open it.")
        for upgrade in self.upgrades[version - 1 :]:
            stored = upgrade(stored)
        try:
            return msgspec.convert(stored, self.shape)
        except msgspec.ValidationError as error:
            raise Problem(f"This record's {self.ruleset} profile is unreadable: {error}") from error

    def put(self, holder: H, profile: P) -> H:
        stored = {"version": self.version} | document(profile)
        return replace(holder, profiles=holder.profiles | {self.ruleset: stored})
