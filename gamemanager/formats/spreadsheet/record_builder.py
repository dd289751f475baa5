"""Turns rows into records. A row updates the record of its kind and name, if there is one."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem
from gamemanager.core.records import gm_only_parts, gm_only_text, player_visible
from gamemanager.core.records.kinds import KINDS, goes_in_spreadsheets
from gamemanager.core.records.record_types import (
    CHARACTER_KINDS,
    ITEM_KINDS,
    Character,
    Item,
    Record,
)
from gamemanager.core.text import as_it_looks, counted, shortened
from gamemanager.core.value import new_id, replace
from gamemanager.formats import added_notes
from gamemanager.formats.spreadsheet import namesakes
from gamemanager.formats.spreadsheet.actors_weapons import ActorsWeapons
from gamemanager.formats.spreadsheet.cell_remarks import CellRemarks
from gamemanager.formats.spreadsheet.columns import (
    KIND,
    NAME,
    NOTES,
    SECRET,
    STAMP,
    STAMP_LENGTH,
    ColumnSet,
    meant,
    tidy,
)
from gamemanager.formats.spreadsheet.import_rows import ImportRow, RowFault
from gamemanager.formats.spreadsheet.row_kinds import RowKinds, UnknownKind
from gamemanager.formats.spreadsheet.row_reading import BadCell, RowReader, RowReading, is_a_players

SpreadsheetRecord = Character | Item
MOST_REPEATS, LONGEST_NAME, DEEPEST_BASE = 5, 1000, 10
READ_TOGETHER = 100  # rows
MOST_STAMPED = 1000  # of one kind; it is only for a remark
STAYS = "That stays: a new name makes a new record."
KEPT_GM_FIELDS = "Its GM-only fields stay as you have them, since the row is out of date."


class BuiltRecord(NamedTuple):
    record: SpreadsheetRecord
    remarks: tuple[str, ...]
    outdated: bool  # its row was exported from an earlier version of the record
    # That earlier version, without and with the row's edits.
    over_ancestor: tuple[SpreadsheetRecord, SpreadsheetRecord] | None = None


class _RowInFile(NamedTuple):
    file: str
    line: ImportRow
    name: str
    remarks: tuple[str, ...]


class _NewRow(NamedTuple):
    placed: _RowInFile
    blank: SpreadsheetRecord
    key: str  # by which its name is matched


@lru_cache(4096)
def matched_by(name: str) -> str:
    plain = unicodedata.normalize("NFKC", as_it_looks(name))
    return " ".join(plain.casefold().replace("’", "'").split())


class RecordBuilder:
    def __init__(
        self,
        columns: ColumnSet,
        known: Iterable[tuple[str, str, str]],
        get: Callable[[str], SpreadsheetRecord],
        earlier: Callable[[str], Iterable[SpreadsheetRecord]],
        on_fault: Callable[[RowFault], None],
    ) -> None:
        """`known` has the kind, name and id of each record that a line could match.

        `earlier` gives a record's earlier versions, the latest first. `on_fault` is told of each
        row that cannot be read, which is then left out.
        """
        self._columns, self._stored, self._earlier = columns, cache(get), earlier
        self._reader = RowReader(columns, self._catalogue)
        self._ids: dict[tuple[str, str], list[str]] = {}
        self._items: dict[str, str] = {}
        self._items_loosely: dict[str, str] = {}
        self._found_items: dict[str, Item | None] = {}  # by name, since an item was last made
        self._waiting: list[_NewRow] = []  # new characters, which are read several at a time
        self._waiting_keys: set[str] = set()
        self._made: dict[str, BuiltRecord] = {}
        self._on_fault, self._cell_remarks = on_fault, CellRemarks(columns)
        self._kinds = RowKinds(columns, lambda kind, name: (kind, matched_by(name)) in self._ids)
        self._known: dict[str, list[str]] = {}  # ids by kind
        self._stamps: dict[str, dict[str, str]] = {}  # names by kind and stamp
        for kind, name, record_id in sorted(known):
            self._index_name(kind, name, matched_by(name), record_id)
            self._known.setdefault(kind, []).append(record_id)

    def make(
        self, files: Sequence[tuple[str, Sequence[ImportRow]]], step: Callable[[], None]
    ) -> list[BuiltRecord]:
        """Builds the records, items and their bases first so that any row can name them.

        `step` is called twice for each row.
        """
        groups: dict[tuple[int, str, str], list[_RowInFile]] = {}
        weapons = ActorsWeapons(self._columns, self._catalogue)
        for number, (file, lines) in enumerate(files):
            for line in weapons.told_apart(lines):
                step()
                try:
                    name = as_it_looks(meant(line.cells.get(NAME, "")))
                    kind, remarks = self._kind(line, name)
                    # Spreadsheets can each have some columns of a record; an actor is all of one.
                    source = number if line.headers else -1
                    key = (source, kind, matched_by(meant(line.cells[NAME])))
                    groups.setdefault(key, []).append(_RowInFile(file, line, name, remarks))
                except Problem as problem:
                    self._failed(file, line, problem)

        bases = {
            key[2]: matched_by(base)
            for key, group in groups.items()
            if (base := group[0].line.cells.get("Base"))
        }

        def build_order(key: tuple[int, str, str]) -> int:
            if key[1] in CHARACTER_KINDS:
                return DEEPEST_BASE + 1
            name, depth = key[2], 0
            while name in bases and depth < DEEPEST_BASE:
                name, depth = bases[name], depth + 1
            return depth

        for key in sorted(groups, key=build_order):
            self._make_group(key[1], key[2], groups[key], step)
        self._make_waiting()
        made, self._made = self._made, {}
        return list(made.values())

    def _failed(self, file: str, line: ImportRow, problem: Problem) -> None:
        needs_kind = isinstance(problem.__cause__, UnknownKind)
        name = line.cells.get(NAME, "")
        self._on_fault(RowFault(file, line.where, name, str(problem), needs_kind))

    def _index_name(self, kind: str, name: str, key: str, record_id: str) -> None:
        self._ids.setdefault((kind, key), []).append(record_id)
        if kind in ITEM_KINDS:
            self._found_items.clear()
            self._items.setdefault(key, record_id)
            self._items_loosely.setdefault(spreadsheet_cells.key(name), record_id)

    def _get(self, record_id: str) -> SpreadsheetRecord:
        return self._made[record_id].record if record_id in self._made else self._stored(record_id)

    def _catalogue(self, name: str) -> Item | None:
        if name not in self._found_items:
            self._found_items[name] = self._find_item(name)
        return self._found_items[name]

    def _find_item(self, name: str) -> Item | None:
        key = self._items.get(matched_by(name)) or self._items_loosely.get(
            spreadsheet_cells.key(name)
        )
        found = self._get(key) if key else None
        return found if isinstance(found, Item) else None

    def _kind(self, line: ImportRow, name: str) -> tuple[str, tuple[str, ...]]:
        if not name or len(name) > LONGEST_NAME:
            raise BadCell(NAME, f"Every row needs a name, of at most {LONGEST_NAME:,} letters.")
        try:
            return self._kinds.of(line, name)
        except Problem as problem:
            raise BadCell(KIND, problem) from problem

    def _make_group(
        self, kind: str, key: str, group: list[_RowInFile], step: Callable[[], None]
    ) -> None:
        """Builds the records of the rows whose names are all matched by that key."""
        placed = group[0]
        name = placed.name
        if placed.line.unless_known and (item := self._catalogue(name)):
            told = "The catalogue’s is used, and not the file’s figures or description."
            self._made.setdefault(item.id, BuiltRecord(item, (told,), False))
            return
        if key in self._waiting_keys or (kind, key) in self._ids:
            self._make_waiting()
        ids = sorted(self._ids.get((kind, key), ()))
        if placed.line.unless_known:
            group = group[:1]
        elif len(group) > max(1, len(ids)):
            group = _without_repeats(group)
        if not ids:
            new_ids = namesakes.ids_after(ids) if len(group) > 1 else [new_id()]
            for placed, record_id in zip(group, new_ids, strict=False):
                self._make_new(placed, kind, name, key, record_id)
                step()
            return
        paired = self._paired(group, ids) if len(ids) > 1 or len(group) > 1 else {}
        left = sorted({*ids} - {*paired.values()})
        if len(left) > len(group) - len(paired) > 0:
            several = counted(len(ids), KINDS[kind].name)
            cause = BadCell(NAME, f"{several} are called “{shortened(name)}”. Rename one first.")
            for placed in group:
                self._failed(placed.file, placed.line, cause)
            return
        unsure = ("It is matched to one of that name by its order alone.",)
        spare, old = chain(left, namesakes.ids_after(ids)), set(ids)
        for number, placed in enumerate(group):
            record_id = paired.get(number) or next(spare)
            guessed = number not in paired and len(group) - len(paired) > 1
            if record_id in old:
                self._make_waiting()
                before = self._get(record_id)
                try:
                    self._make_over(placed, before, unsure if guessed else ())
                except Problem as problem:
                    self._failed(placed.file, placed.line, problem)
            else:
                self._make_new(placed, kind, name, key, record_id)
            step()

    def _make_new(self, placed: _RowInFile, kind: str, name: str, key: str, record_id: str) -> None:
        self._waiting.append(_NewRow(placed, _blank(kind, name, record_id), key))
        self._waiting_keys.add(key)
        if kind in ITEM_KINDS or len(self._waiting) >= READ_TOGETHER:  # the next may name an item
            self._make_waiting()

    def _make_waiting(self) -> None:
        if not (rows := self._waiting):
            return
        self._waiting, self._waiting_keys = [], set()
        readings = self._reader.read([(row.placed.line, row.blank) for row in rows], are_new=True)
        for (placed, blank, key), reading in zip(rows, readings, strict=True):
            line = placed.line
            try:
                record, more = _finished(reading, reading.draft.record)
                was = self._exported_as(blank.kind, line.cells.get(STAMP, ""))
            except Problem as problem:
                self._failed(placed.file, line, problem)
                continue
            remarks = [f"It was exported as “{was}”. {STAYS}"] if was else []
            remarks += self._cell_remarks.of(line, blank, is_known=False)
            self._keep(
                BuiltRecord(record, (*remarks, *placed.remarks, *line.remarks, *more), False)
            )
            self._index_name(blank.kind, blank.name, key, blank.id)

    def _keep(self, built: BuiltRecord) -> None:
        self._made[built.record.id] = built
        if isinstance(built.record, Item):
            self._found_items.clear()

    def _paired(self, group: list[_RowInFile], ids: list[str]) -> dict[int, str]:
        stamps = cache(lambda record_id: self._short_stamps(self._get(record_id)))

        def exported_from(number: int, record_id: str) -> bool:
            mark = group[number].line.cells.get(STAMP)
            return bool(mark and mark.startswith(stamps(record_id)))

        def describes(number: int, record_id: str) -> bool:
            with suppress(Problem):  # it is reported when the row is made
                record = self._get(record_id)
                return self._applied(group[number].line, record)[0] == record
            return False

        return namesakes.pair(len(group), ids, exported_from, describes)

    def _short_stamps(self, record: SpreadsheetRecord) -> tuple[str, ...]:
        """Returns how the stamp begins in a player's row for that record, and in the GM's."""
        versions = (player_visible.for_a_player(record), record)
        return tuple(self._columns.stamp(self._columns.shown(each), False) for each in versions)

    def _as_exported(self, line: ImportRow, record: SpreadsheetRecord) -> ImportRow | None:
        """Returns the line with its erasures if it was exported from that version of the record."""
        # Format 1 stamped a player's row as it did the GM's.
        for version in (player_visible.for_a_player(record), record)[not is_a_players(line) :]:
            shown = self._columns.shown(version)
            if line.cells[STAMP].startswith(self._columns.stamp(shown, SECRET in line.headers)):
                return _with_erasures(line, shown)
        return None

    def _make_over(
        self, placed: _RowInFile, before: SpreadsheetRecord, remarks: tuple[str, ...]
    ) -> None:
        line, over_ancestor = placed.line, None
        exported = self._as_exported(line, before) if STAMP in line.cells else None
        record, more = self._applied(exported or line, before, bool(exported))
        remarks += (*self._cell_remarks.of(line, before, is_known=True),)
        outdated = STAMP in line.cells and not exported
        for ancestor in self._earlier(before.id) if outdated and record != before else ():
            if its_line := self._as_exported(line, ancestor):
                over_ancestor = ancestor, self._applied(its_line, ancestor, True)[0]
                if not is_a_players(line):  # it is known to be the GM's own row
                    record, more = self._applied(line, before, True)
                break
        if earlier := self._made.get(record.id):
            remarks += (*earlier.remarks, f"“{placed.file}” has it too, and is read over it.")
        all_remarks = (*remarks, *placed.remarks, *line.remarks, *more)
        self._keep(BuiltRecord(record, all_remarks, outdated, over_ancestor))

    def _exported_as(self, kind: str, mark: str) -> str:
        """Returns the name of the record that a renamed row came from, if that is unchanged."""
        if not mark:
            return ""
        if kind not in self._stamps:
            records = map(self._stored, self._known.get(kind, ())[:MOST_STAMPED])
            self._stamps[kind] = {each: r.title for r in records for each in self._short_stamps(r)}
        return shortened(self._stamps[kind].get(mark[:STAMP_LENGTH], ""))

    def _applied(
        self, line: ImportRow, before: SpreadsheetRecord, is_source: bool = False
    ) -> tuple[SpreadsheetRecord, list[str]]:
        """Returns the record with the row's cells applied to it, and any remarks.

        `is_source` says that the row was exported from exactly that version of the record.
        """
        (reading,) = self._reader.read([(line, before)], are_new=False)
        if reading.fault:
            raise reading.fault
        return _finished(reading, _with_gm_parts(line, before, reading.draft.record, is_source))


def _finished(
    reading: RowReading, record: SpreadsheetRecord
) -> tuple[SpreadsheetRecord, list[str]]:
    """Adds the row's notes to the record, and remarks on whatever was read but is not in it."""
    if reading.fault:
        raise reading.fault
    line, typed, remarks = reading.line, reading.draft.record, reading.remarks
    if isinstance(record, Character) and typed.gm_fields:
        remarks += [KEPT_GM_FIELDS] if {*typed.gm_fields} - {*(record.gm_fields or ())} else []
    if (
        record.kind == "npc"
        and is_a_players(line)
        and line.cells.get(NOTES, record.notes) != record.notes
    ):
        remarks.append("The player’s notes on this NPC are left out.")
    return added_notes.added(record, reading.notes, line.secrets, line.labels), remarks


def _with_erasures(line: ImportRow, exported: Mapping[str, object]) -> ImportRow:
    """Marks as erased each cell that was filled when the row was exported, and is empty now."""
    gone = (h for h in line.headers if exported.get(h) and h not in line.cells)
    return line._replace(erased=(*gone,))


def _with_gm_parts(
    line: ImportRow, before: SpreadsheetRecord, record: SpreadsheetRecord, is_source: bool
) -> SpreadsheetRecord:
    """Puts back the record's GM-only parts, unless the row is known to have shown them."""
    shown = gm_only_text.visible(before.notes)
    has_its_own = gm_only_text.any_in(record.notes) or record.notes == before.notes
    if (is_source if STAMP in line.cells else has_its_own) and not is_a_players(line):
        return record
    if record.notes == tidy(shown):  # a cell does not keep every line ending
        record = replace(record, notes=shown)
    if is_a_players(line):
        return gm_only_parts.restored(before, record, player_visible.withheld_fields(record))
    if STAMP in line.cells:  # it may have been through a player's own copy of the program
        return gm_only_parts.combined(player_visible.for_a_player(record), before, record)
    return replace(record, notes=gm_only_text.put_back(record.notes, before.notes))


def _blank(kind: str, name: str, record_id: str) -> SpreadsheetRecord:
    record = replace(_nameless(kind), name=name, id=record_id)
    assert goes_in_spreadsheets(record)
    return record


@cache
def _nameless(kind: str) -> Record:
    return KINDS[kind].make("", "")


def _without_repeats(group: list[_RowInFile]) -> list[_RowInFile]:
    kept: dict[tuple[tuple[str, str], ...], _RowInFile] = {}
    for file, line, name, remarks in group:
        key = (*line.cells.items(), ("", "\n".join((*line.notes, *line.secrets))))
        if key in kept:
            once = f"The same again in {line.where}, and taken once."
            kept[key] = kept[key]._replace(remarks=(*kept[key].remarks[:MOST_REPEATS], once))
        else:
            twin = f"Has the same name as {group[0].line.where}, and is kept as another record."
            kept[key] = _RowInFile(file, line, name, (*remarks, *([twin] if kept else [])))
    return list(kept.values())
