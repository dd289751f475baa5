"""Lays out each sheet of an import, and reads its rows as records, pages or a table."""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.transfer.import_plan import ImportItem, ImportPlan
from gamemanager.app.transfer.spreadsheets import notebook_rows
from gamemanager.app.transfer.spreadsheets.column_flags import ColumnFlags
from gamemanager.app.transfer.spreadsheets.corrections import Corrections, SheetKey
from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem, at
from gamemanager.core.records import own_fields
from gamemanager.core.records.kinds import SPREADSHEET_KINDS
from gamemanager.core.records.own_fields import LONGEST_FIELD_NAME, MOST_FIELDS, OwnField
from gamemanager.core.records.record_types import CHARACTER_KINDS
from gamemanager.core.text import name_key, shortened
from gamemanager.core.value import replace
from gamemanager.formats import limits
from gamemanager.formats.spreadsheet import sheet_rows
from gamemanager.formats.spreadsheet.columns import KIND, NAME, ColumnSet
from gamemanager.formats.spreadsheet.grid import Grid
from gamemanager.formats.spreadsheet.guessing import layout_remarks
from gamemanager.formats.spreadsheet.guessing.guess import SheetGuesser
from gamemanager.formats.spreadsheet.guessing.planned_sheet import PlannedSheet, column_at_fault
from gamemanager.formats.spreadsheet.import_rows import ImportRow, RowFault
from gamemanager.formats.spreadsheet.sheet_layout import (
    LEFT_OUT,
    NEW_FIELD,
    NEW_GM_FIELD,
    NO_HEADER,
    PAGES,
    TABLE,
    UNKNOWN,
    SheetChoices,
    SheetColumn,
    SheetLayout,
    target_title,
)
from gamemanager.formats.spreadsheet.sheet_rows import SheetReader, SheetRow

MOST_FAULTS, MOST_ROW_REMARKS = 5, 8
NO_NAMES = "No column of names was found."
KIND_FLAG = "--kind says what the rows are, as in --kind npc."
NAME_FLAG = 'Say which it is with --column "HEADER=Name".'


class SheetPlanner:
    def __init__(
        self,
        campaign: Campaign,
        columns: ColumnSet,
        corrections: Corrections,
        plan: ImportPlan,
        step: Callable[[], None],
    ) -> None:
        self._campaign, self._corrections, self._plan = campaign, corrections, plan
        self._step, self.flags = step, ColumnFlags(corrections.columns, columns)
        self.columns = columns  # with any fields that the GM has made of columns
        self.items: list[ImportItem] = []  # all but the records

    def rows_of(self, path: Path, grids: Sequence[Grid]) -> list[ImportRow]:
        """Plans the sheets of one file, and returns the rows of those that hold records."""
        in_window = self._corrections.in_window
        filled = [(n, grid) for n, grid in enumerate(grids) if any(map(any, grid.rows))]
        is_alone = sum(not grid.is_hidden for _, grid in filled) == 1
        sheets, lines = [], list[ImportRow]()
        for number, grid in filled:
            with at(f"sheet “{shortened(grid.title)}”") if grid.title else nullcontext():
                sheet_rows.check_size(grid)
                sheets.append(self._laid_out((path, number), grid, is_alone))
        usable = [sheet for sheet in sheets if not self._why_left_out(sheet)]
        for sheet in sheets:
            title = sheet.grid.title
            with at(f"sheet “{shortened(title)}”") if title else nullcontext():
                why = self._why_left_out(sheet)
                if why and (usable or in_window or sheet.layout.kind == LEFT_OUT):
                    sheet.remarks.append(why)
                else:
                    lines += self._read(sheet)
            if len(lines) > limits.ROWS:
                raise Problem(f"It has over {limits.ROWS:,} rows. Split it into smaller files.")
            place = f"“{path.name}”, sheet “{shortened(title)}”" if title else f"“{path.name}”"
            told = [] if in_window else (*sheet.guesses, *sheet.remarks)
            self._plan.remarks += (f"{place}: {remark}" for remark in told)
        self._plan.sheets += sheets
        if not any(number > each.layout.header_row for each in sheets for number, _ in each.top):
            self._plan.remarks.append(f"“{path.name}”: It has no rows under its header.")
        return lines

    def failed(self, fault: RowFault) -> None:
        self._plan.faults.append(fault)
        for sheet in self._plan.sheets if fault.needs_kind else ():
            sheet.needs_kind |= sheet.has(fault)
        if len(self._plan.faults) > MOST_FAULTS:
            self.check()

    def check(self) -> None:
        """Stops at any bad rows, unless the window is there to show them."""
        faults = self._plan.faults
        if faults and not self._corrections.in_window:
            more = ["There are more."] if faults[MOST_FAULTS:] else []
            flag = [KIND_FLAG] if any(fault.needs_kind for fault in faults) else []
            found = column_at_fault(self._plan.sheets, faults[0])
            if found and found[0].layout.is_foreign:
                flag.append(f'To keep it as text, add --column "{found[1].label}=GM-only notes".')
            raise Problem("\n".join((*map(str, faults[:MOST_FAULTS]), *more, *flag)))

    def _is_known(self, name: str) -> bool:
        return name_key(name) in self._names

    @cached_property
    def _names(self) -> set[str]:
        rows = (row for row in self._campaign.index.values() if row.kind in SPREADSHEET_KINDS)
        return {" ".join(row.folded.split()) for row in rows if not row.trashed}

    def _laid_out(self, key: SheetKey, grid: Grid, is_alone: bool) -> PlannedSheet:
        corrections, flags = self._corrections, self.flags
        guesser = SheetGuesser(grid, key[0].name, self.columns, self._is_known)
        choices, past = corrections.sheets.get(key, SheetChoices()), None
        if key not in corrections.sheets and (past := corrections.remembered.find(guesser.top)):
            choices = SheetChoices(header_row=past[0])
        layout = guesser.layout(choices)
        named = [number for number, row in guesser.top if any(map(flags.is_named, row))]
        if named and layout.header_row not in named:
            layout = guesser.layout(choices := replace(choices, header_row=named[0]))
        labels = {each.label: spreadsheet_cells.key(each.label) for each in layout.columns}
        if past:
            targets = {
                label: past[1].targets[k] for label, k in labels.items() if k in past[1].targets
            }
            choices = replace(choices, targets=targets)
        wanted = replace(choices, targets=choices.targets | flags.targets(labels))
        layout = guesser.layout(wanted) if wanted.targets and not wanted.kind else layout
        if past:
            wanted = replace(wanted, kind=past[1].kind(grid.title, layout.guessed_kind))
        elif corrections.kind and not grid.is_hidden and (is_alone or not _has_a_kind(layout)):
            wanted = replace(wanted, kind=corrections.kind)
        layout = guesser.layout(wanted) if wanted.kind and wanted != choices else layout
        targets = {each.label: each.target for each in layout.columns}
        for label, target in flags.targets(labels).items() if layout.kind != LEFT_OUT else ():
            if targets[label] != target:
                raise Problem(f"--column: These rows have no {target_title(target)}.")
        is_remembered = bool(past and (wanted.kind or wanted.targets))
        needs_kind = layout.kind == UNKNOWN
        return PlannedSheet(
            key, grid, guesser.top, wanted, layout, is_remembered, needs_kind=needs_kind
        )

    def _why_left_out(self, sheet: PlannedSheet) -> str:
        layout, in_window = sheet.layout, self._corrections.in_window
        if layout.kind == LEFT_OUT:
            return "It is hidden, so it is left out." if sheet.grid.is_hidden else "It is left out."
        if layout.kind != TABLE and not layout.going_to(NAME):
            how = "Choose Name above one of the columns." if in_window else NAME_FLAG
            return f"{NO_NAMES} The sheet is left out. {how}"
        if layout.kind == UNKNOWN:
            how = "" if in_window else f" {KIND_FLAG}"
            return f"Nothing says what its rows are, so it is left out.{how}"
        return ""

    def _read(self, sheet: PlannedSheet) -> list[ImportRow]:
        layout, file, in_window = sheet.layout, sheet.key[0].name, self._corrections.in_window
        if layout.fault and not in_window:
            raise Problem(layout.fault)
        if layout.kind != TABLE and not layout.going_to(NAME):
            raise Problem(f"{NO_NAMES} {NAME_FLAG}")

        def page_failed(row: SheetRow, name: str, problem: Problem) -> None:
            self._plan.faults.append(RowFault(file, row.where, name, f"as a page: {problem}"))

        fitted = (self._with_field(column, sheet) for column in layout.columns)
        layout = layout._replace(columns=(*fitted,))
        reader, lines = SheetReader(file, sheet.grid, layout, self._step), []
        if layout.kind == PAGES:
            rows = reader.rows()
            self.items += notebook_rows.as_pages(self._campaign, sheet.title, rows, page_failed)
        elif layout.kind == TABLE:
            results = list(reader.rows())
            try:
                self.items += [notebook_rows.as_table(self._campaign, sheet.title, layout, results)]
            except Problem as problem:
                where = f"sheet “{shortened(sheet.title)}”"
                reader.faults += [RowFault(file, where, sheet.title, f"as a table: {problem}")]
        else:
            lines = reader.records(self.columns)
        uses_kind = not lines or any(KIND not in line.cells for line in lines)
        sheet.guesses += layout_remarks.of_guesses(
            layout, sheet.top, uses_kind and reader.count > 0
        )
        sheet.remarks += (*layout_remarks.of_columns(layout, reader.filled), *sheet.grid.remarks)
        sheet.remarks += layout_remarks.of_figures(layout, self.columns) if lines else ()
        sheet.remarks += reader.remarks[:MOST_ROW_REMARKS]
        if more := len(reader.remarks[MOST_ROW_REMARKS:]):
            sheet.remarks.append(f"There are {more:,} more such remarks.")
        self._plan.faults += reader.faults
        return lines

    def _with_field(self, column: SheetColumn, sheet: PlannedSheet) -> SheetColumn:
        """Makes the field that a column is sent to, unless the campaign has it by now."""
        if column.target not in (NEW_FIELD, NEW_GM_FIELD):
            return column
        fields, gm_only = self.columns.fields, column.target == NEW_GM_FIELD
        rows = sheet.grid.rows[sheet.layout.header_row :]
        values = {row[column.place].strip() for row in rows if row[column.place :]} - {""}
        counter = bool(values) and all(re.fullmatch(r"0|-?[1-9][0-9]{0,8}", v) for v in values)
        by_key = {spreadsheet_cells.key(each.name): each for each in fields}
        stem = own_fields.tidy_name(column.label.replace(":", " ")[: LONGEST_FIELD_NAME - 8])
        for name in (stem, f"{stem} (other)", *(f"{stem} ({n})" for n in range(2, 200))):
            mine = by_key.get(spreadsheet_cells.key(name))
            if mine and mine.gm_only >= gm_only and mine.counter <= counter:
                return column._replace(target=mine.name)
            if not mine and not self.columns.called(name):
                break
        if len(fields) >= MOST_FIELDS:
            raise Problem(f"A campaign holds at most {MOST_FIELDS} fields.")
        is_mixed = bool(sheet.layout.going_to(KIND))
        kinds = [kind for kind in CHARACTER_KINDS if kind == sheet.layout.kind and not is_mixed]
        field = OwnField(
            id=own_fields.id_for(name, {each.id for each in fields}),
            name=name,
            counter=counter,
            gm_only=gm_only,
            kinds=(*(kinds or CHARACTER_KINDS),),
        )
        self.columns = self.columns.with_field(field)
        self.items.append(ImportItem(field.name, "Field", "new", field))
        return column._replace(target=field.name)


def _has_a_kind(layout: SheetLayout) -> bool:
    """Says whether a sheet's kind is surer than a `--kind` that is given for a whole workbook."""
    is_named = bool(layout.reason) and not layout.reason.endswith(("columns", "file’s name"))
    return is_named or layout.header_row == NO_HEADER or bool(layout.going_to(KIND))
