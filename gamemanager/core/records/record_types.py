"""What a campaign keeps. Each rule system adds its own profile to these neutral records."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

import msgspec

from gamemanager.core.errors import Problem
from gamemanager.core.value import Value, document, new_id, replace

CharacterKind = Literal["agent", "npc", "monster"]
ItemKind = Literal["weapon", "armour", "shield", "gear"]
CHARACTER_KINDS: tuple[CharacterKind, ...] = ("agent", "npc", "monster")
ITEM_KINDS: tuple[ItemKind, ...] = ("weapon", "armour", "shield", "gear")
KIND_NAMES = {kind: kind for kind in (*CHARACTER_KINDS, *ITEM_KINDS, "encounter")} | {"npc": "NPC"}
KIND_TITLES = {kind: name[0].upper() + name[1:] for kind, name in KIND_NAMES.items()}
OLDEST, MOST_OF_ONE = 9999, 999


class Profiled(Value, frozen=True, kw_only=True):
    id: str = msgspec.field(default_factory=new_id)
    profiles: dict[str, dict[str, Any]] = {}  # by rule system; read through a Slot


class Named(Profiled, frozen=True, kw_only=True):
    name: str
    tags: tuple[str, ...] = ()
    notes: str = ""
    portrait: str = ""  # the digest of a stored picture
    origin: str = ""  # the name of the built-in record that this can be reset to
    trashed: bool = False

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"


class Item(Named, frozen=True, kw_only=True, tag="Item"):
    kind: ItemKind


class Carried(Profiled, frozen=True, kw_only=True):
    """A character's own copy of an item. The copy keeps its source's id."""

    item: Item
    count: int = 1
    equipped: bool = False  # in hand, or worn


class Relative(Value, frozen=True):
    relation: str
    name: str


class HistoryEntry(Value, frozen=True):
    when: int  # on the campaign's clock
    text: str


class Character(Named, frozen=True, kw_only=True, tag="Character"):
    kind: CharacterKind
    agency: str = ""
    role: str = ""
    age: int | None = None
    family: tuple[Relative, ...] = ()
    carry: tuple[str, ...] = ()
    secret: str = ""  # the Handler's alone
    inventory: tuple[Carried, ...] = ()
    dead: bool = False
    history: tuple[HistoryEntry, ...] = ()


class RosterEntry(Value, frozen=True, kw_only=True):
    """One line of a prepared encounter."""

    id: str = msgspec.field(default_factory=new_id)
    record: str
    side: str
    count: int = 1
    grouped: bool = True
    hidden: bool = False
    arrives: int = 1  # the round
    changes: dict[str, Any] = {}  # laid over the record, for this encounter only


class Encounter(Named, frozen=True, kw_only=True, tag="Encounter"):
    kind: Literal["encounter"] = "encounter"
    ruleset: str
    variant: str = ""
    roster: tuple[RosterEntry, ...] = ()


Record = Character | Item | Encounter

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
