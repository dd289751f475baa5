"""Defines a spreadsheet's columns. Each shows one part of a record, and sets it from a cell."""

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import Any, NamedTuple

from gamemanager.core.records.profile_slot import P, ProfileSlot, with_profiles
from gamemanager.core.records.record_types import Item
from gamemanager.core.spreadsheet_cells import CellFormat, CellValue
from gamemanager.core.value import replace

PEOPLE = ("agent", "npc")


class RecordDraft:
    """Holds a record while its row is read or written, decoding and storing each profile once."""

    def __init__(self, record: Any, catalogue: Callable[[str], Item | None]) -> None:
        self.record, self.catalogue = record, catalogue
        self.unknown: list[str] = []  # names in the cell being read that mean nothing here
        self.claimed: set[str] = set()  # the ids of its parts that entries have been matched to
        self.form = ""  # "melee", "ranged" or "grenade", once one system's cell has shown which
        self._profiles: dict[ProfileSlot[Any], Any] = {}
        self._changed: dict[ProfileSlot[Any], Any] = {}

    def __getitem__(self, slot: ProfileSlot[P]) -> P:
        profile: P | None = self._profiles.get(slot)
        if profile is None:
            profile = self._profiles[slot] = slot.of(self.record)
        return profile

    def __setitem__(self, slot: ProfileSlot[P], profile: P) -> None:
        if profile != self[slot]:
            self._profiles[slot] = self._changed[slot] = profile

    def start_from(self, other: Item) -> None:
        """Take another item's profiles, as a weapon does its base's."""
        record = self.finished()
        self.record, self._profiles = replace(record, profiles=record.profiles | other.profiles), {}

    def finished(self) -> Any:
        if self._changed:
            self.record, self._changed = with_profiles(self.record, self._changed), {}
        return self.record


class RecordField:
    """Shows one field of a profile or of the record. Called with a cell's text, it sets it."""

    def __init__(
        self, slot: ProfileSlot[Any] | None, path: str, cell: CellFormat, usual: object
    ) -> None:
        self.slot, self.path, self.cell, self.usual = slot, path, cell, usual
        self._steps = path.split(".")
        self._get = self._follow if "." in path else attrgetter(path)

    def _follow(self, value: Any) -> Any:
        for step in self._steps:
            value = value.get(step, self.usual) if isinstance(value, dict) else getattr(value, step)
        return value

    def show(self, draft: RecordDraft) -> CellValue:
        return self.cell.show(self._get(draft[self.slot] if self.slot else draft.record))

    def __call__(self, draft: RecordDraft, text: str) -> None:
        whole = draft[self.slot] if self.slot else draft.record
        before = self._get(whole)
        if (value := self.cell.read(text, before)) == before:
            return
        if self.slot:
            draft[self.slot] = _with(whole, self._steps, value)
        else:
            draft.record = _with(whole, self._steps, value)


class SpreadsheetColumn(NamedTuple):
    header: str
    kinds: Collection[str]
    show: Callable[[RecordDraft], CellValue]
    put: Callable[[RecordDraft, str], None]
    about: str
    aliases: tuple[str, ...] = ()
    early: bool = False  # it is read before the others, which may override it
    otherwise: Callable[[RecordDraft], None] | None = None  # for a new record whose cell is empty
    choices: tuple[str, ...] = ()  # all that a cell can say, if that is fixed

    @property
    def plain_field(self) -> RecordField | None:
        """Returns the field, or the key of a dict in one, if the column only shows and sets it."""
        part = self.put
        if not isinstance(part, RecordField):
            return None
        is_as_made = self.show == part.show and self.about == part.cell.about
        is_shallow = part.path.count(".") == (0 if part.usual is None else 1)
        return part if is_as_made and is_shallow else None


def field(
    header: str,
    kinds: Collection[str],
    slot: ProfileSlot[Any] | None,
    path: str,
    cell: CellFormat,
    *aliases: str,
    usual: object = None,
) -> SpreadsheetColumn:
    """Makes a column for a path such as "block.evasion", in a profile or else in the record.

    `usual` stands for a key that a dict along the way does not have.
    """
    part = RecordField(slot, path, cell, usual)
    return SpreadsheetColumn(
        header, kinds, part.show, part, cell.about, aliases, choices=cell.choices
    )


def _with(whole: Any, steps: list[str], value: object) -> Any:
    first, rest = steps[0], steps[1:]
    if isinstance(whole, dict):
        return whole | {first: value}
    return replace(whole, **{first: _with(getattr(whole, first), rest, value) if rest else value})
