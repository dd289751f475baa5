"""Defines a spreadsheet's columns. Each shows one part of a record, and sets it from a cell."""

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import Any, NamedTuple

from gamemanager.core.records.profile_slot import P, ProfileSlot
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
        self._profiles: dict[str, Any] = {}
        self._changed: dict[str, ProfileSlot[Any]] = {}

    def __getitem__(self, slot: ProfileSlot[P]) -> P:
        profile: P | None = self._profiles.get(slot.ruleset)
        if profile is None:
            profile = self._profiles[slot.ruleset] = slot.of(self.record)
        return profile

    def __setitem__(self, slot: ProfileSlot[P], profile: P) -> None:
        if profile != self[slot]:
            self._profiles[slot.ruleset], self._changed[slot.ruleset] = profile, slot

    def start_from(self, other: Item) -> None:
        """Take another item's profiles, as a weapon does its base's."""
        record = self.finished()
        self.record, self._profiles = replace(record, profiles=record.profiles | other.profiles), {}

    def finished(self) -> Any:
        for name, slot in self._changed.items():
            self.record = slot.put(self.record, self._profiles[name])
        self._changed = {}
        return self.record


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
    steps = path.split(".")

    def follow(value: Any) -> Any:
        for step in steps:
            value = value.get(step, usual) if isinstance(value, dict) else getattr(value, step)
        return value

    get = follow if "." in path else attrgetter(path)

    def put(draft: RecordDraft, text: str) -> None:
        whole = draft[slot] if slot else draft.record
        before = get(whole)
        if (value := cell.read(text, before)) == before:
            return
        if slot:
            draft[slot] = _with(whole, steps, value)
        else:
            draft.record = _with(whole, steps, value)

    def show(draft: RecordDraft) -> CellValue:
        return cell.show(get(draft[slot] if slot else draft.record))

    return SpreadsheetColumn(header, kinds, show, put, cell.about, aliases, choices=cell.choices)


def _with(whole: Any, steps: list[str], value: object) -> Any:
    first, rest = steps[0], steps[1:]
    if isinstance(whole, dict):
        return whole | {first: value}
    return replace(whole, **{first: _with(getattr(whole, first), rest, value) if rest else value})
