"""Applies the cells of rows to their records."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from gamemanager.core import spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import (
    RecordDraft,
    RecordField,
    SpreadsheetColumn,
)
from gamemanager.core.errors import Problem
from gamemanager.core.records import gm_only_text
from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.spreadsheet_cells import CellFormat, CellValue
from gamemanager.core.text import as_it_looks, listed, shortened
from gamemanager.core.value import replace_named
from gamemanager.formats.spreadsheet import error_cells
from gamemanager.formats.spreadsheet.columns import (
    SECRET,
    STAMP,
    STAMP_LENGTH,
    ColumnSet,
    meant,
    put_nothing,
    tidy,
)
from gamemanager.formats.spreadsheet.import_rows import ImportRow

_NO_VALUE = (*spreadsheet_cells.NOTHING, "0", "none")


class BadCell(Problem):
    def __init__(self, header: str, cause: object) -> None:
        super().__init__(f"column “{header}”: {cause}")


class RowReading:
    """Holds what the cells of a row have made of its record so far."""

    def __init__(self, line: ImportRow, draft: RecordDraft) -> None:
        self.line, self.cells, self.draft = line, line.cells, draft
        self.notes = list(line.notes)  # and whatever the record has no other place for
        self.remarks: list[str] = []
        self.fault: Problem | None = None

    def stop(self, fault: Problem) -> None:
        self.fault, self.cells = fault, {}


_Step = Callable[[Sequence[RowReading]], None]


class _FieldCell(NamedTuple):
    header: str
    name: str  # of the field
    key: str  # if the field is a dict
    usual: object  # stands for a key that is missing
    read: Callable[[str, Any], Any]


def is_a_players(line: ImportRow) -> bool:
    return len(line.cells.get(STAMP, "")) == STAMP_LENGTH


class RowReader:
    def __init__(self, columns: ColumnSet, catalogue: Callable[[str], Item | None]) -> None:
        self._columns, self._catalogue = columns, catalogue
        self._called, self._reader_of = cache(columns.called), cache(_reader_of)
        self._steps = lru_cache(1024)(self._steps_for)
        self._with_defaults = [column for column in columns.all if column.otherwise]

    def read(
        self, rows: Sequence[tuple[ImportRow, Character | Item]], are_new: bool
    ) -> list[RowReading]:
        """Applies each row to its record. It goes a column at a time, which is quicker."""
        readings = [RowReading(line, RecordDraft(record, self._catalogue)) for line, record in rows]
        alike: dict[tuple[tuple[str, ...], str, bool], list[RowReading]] = {}
        for each in readings:
            headers = each.line.headers or (*each.cells,)
            key = headers, each.draft.record.kind, is_a_players(each.line)
            alike.setdefault(key, []).append(each)
        for (headers, kind, of_a_player), some in alike.items():
            filled = set[str]().union(*[each.cells for each in some])
            for step in self._steps((*filter(filled.__contains__, headers),), kind, of_a_player):
                step(some)
        for each in readings:
            if not each.fault:
                self._finish(each, are_new)
        return readings

    def _finish(self, reading: RowReading, is_new: bool) -> None:
        line, draft, kind = reading.line, reading.draft, reading.draft.record.kind
        for header in line.erased:
            for column in (each for each in self._called(header) if kind in each.kinds):
                with suppress(Problem):  # a figure or a choice cannot be nothing, so it stays
                    column.put(draft, "")
        try:
            for column in self._with_defaults if is_new else ():
                if column.otherwise and kind in column.kinds and column.header not in line.cells:
                    column.otherwise(draft)
            draft.finished()
        except Problem as problem:
            reading.stop(problem)

    def _steps_for(self, headers: tuple[str, ...], kind: str, of_a_player: bool) -> list[_Step]:
        """Plans how to read those columns. Plain fields that follow each other are set together."""
        barred = self._columns.gm_only - {SECRET} if of_a_player else set()
        steps: list[_Step] = []
        run: list[_FieldCell] = []
        last = None
        for header, column in self._columns.in_reading_order((*dict.fromkeys(headers),), kind):
            field = column.plain_field if column and header not in barred else None
            if column and field:
                if not (last and last.slot is field.slot):
                    steps.append(partial(_set_fields, field.slot, run := []))
                name, _, key = field.path.partition(".")
                read = self._reader_of(column.header, field)
                run.append(_FieldCell(header, name, key, field.usual, read))
            elif header in barred:
                steps.append(partial(_leave_out, header))
            elif column:
                steps.append(partial(_put, header, column))
            else:
                steps.append(partial(_keep_as_note, header, bool(self._called(header))))
            last = field
        return steps


def _leave_out(header: str, readings: Sequence[RowReading]) -> None:
    for each in readings:
        if header in each.cells:
            each.remarks.append(f"{header} is the GM’s alone, so the player’s cell is left out.")


def _keep_as_note(header: str, is_ours: bool, readings: Sequence[RowReading]) -> None:
    for each in readings:
        if (text := each.cells.get(header)) and not (is_ours and text.lower() in _NO_VALUE):
            each.notes.append(gm_only_text.marked(f"{header}: {text}"))
            if is_ours:
                each.remarks.append(f"{header} does not apply to this kind, and is kept as a note.")


def _put(header: str, column: SpreadsheetColumn, readings: Sequence[RowReading]) -> None:
    for each in readings:
        if not (text := each.cells.get(header)):
            continue
        draft = each.draft
        draft.unknown = []
        try:
            if column.put is put_nothing:
                error_cells.check(text)
            elif (news := _news(text, column.about, column.show(draft))) is not None:
                column.put(draft, news)
        except Problem as problem:
            each.stop(BadCell(column.header, problem))
        if draft.unknown:
            note = f"{header}: {'; '.join(draft.unknown)}"
            is_the_gms = each.line.headers and not is_a_players(each.line)
            each.notes.append(gm_only_text.marked(note) if is_the_gms else note)
            names = listed(f"“{shortened(name)}”" for name in draft.unknown)
            each.remarks.append(f"Unknown under {header}, and kept as a note: {names}.")


def _set_fields(
    slot: ProfileSlot[Any] | None, fields: Sequence[_FieldCell], readings: Sequence[RowReading]
) -> None:
    """Does what `_put` would for each of the fields, but rebuilds their holder only once."""
    for each in readings:
        cells, draft = each.cells, each.draft
        changes: dict[str, Any] = {}
        holder = None
        try:
            for header, name, key, usual, read in fields:
                if text := cells.get(header):
                    holder = holder or (draft[slot] if slot else draft.record)
                    held = changes[name] if name in changes else getattr(holder, name)
                    before = held.get(key, usual) if key else held
                    if (value := read(text, before)) != before:
                        changes[name] = held | {key: value} if key else value
        except Problem as problem:
            each.stop(problem)
        if holder and changes and slot:
            draft[slot] = replace_named(holder, changes)
        elif holder and changes:
            draft.record = replace_named(holder, changes)


def _reader_of(header: str, field: RecordField) -> Callable[[str, Any], Any]:
    """Returns what gives the field's value from a cell's text and the value that it replaces."""
    read = partial(_value, header, field.cell)
    return cache(read) if field.cell.is_simple else read


def _value(header: str, cell: CellFormat, text: str, before: object) -> Any:
    try:
        news = _news(text, cell.about, cell.show(before))
        return before if news is None else cell.read(news, before)
    except Problem as problem:
        raise BadCell(header, problem) from problem


def _news(text: str, about: str, shown: CellValue) -> str | None:
    """Returns a cell's text as it is to be read, or None if it says nothing that is not shown."""
    is_prose = about == spreadsheet_cells.TEXT.about
    if not is_prose and len(text) < 4 and text.lower() in spreadsheet_cells.NOTHING:
        return None
    error_cells.check(text)
    said = meant(text)
    if said == (shown if shown == "" else str(tidy(shown))):
        return None
    is_clean = is_prose or (text.isascii() and text.isprintable())
    return said if is_clean else meant(as_it_looks(text, lines=True))
