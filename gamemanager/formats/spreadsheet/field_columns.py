"""Makes the spreadsheet columns of a campaign's own fields."""

import re
from collections.abc import Sequence

from gamemanager.core import spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import RecordDraft, SpreadsheetColumn
from gamemanager.core.errors import Problem
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import (
    LONGEST_FIELD_NAME,
    MOST_FIELDS,
    MOST_IN_A_COUNTER,
    OwnField,
    SheetField,
)
from gamemanager.core.records.record_types import CHARACTER_KINDS
from gamemanager.core.text import shortened

OTHER_FIELDS, OTHER_GM_FIELDS = "Other fields", "Other fields (GM only)"
_COUNT = spreadsheet_cells.number(-MOST_IN_A_COUNTER, MOST_IN_A_COUNTER)


def _read(field: OwnField, text: str) -> int | str:
    if not field.counter:
        return " ".join(text.split())
    return spreadsheet_cells.whole(text or "0", -MOST_IN_A_COUNTER, MOST_IN_A_COUNTER)


def of_field(shared: Sequence[OwnField], field: OwnField) -> SpreadsheetColumn:
    """Makes the column of a field that is on every sheet."""

    def put(draft: RecordDraft, text: str) -> None:
        draft.record = own_fields.with_value(shared, draft.record, field, _read(field, text))

    return SpreadsheetColumn(
        field.name,
        field.kinds,
        lambda draft: own_fields.value_of(draft.record, field),
        put,
        (_COUNT if field.counter else spreadsheet_cells.TEXT).about,
    )


def of_single_sheets(shared: Sequence[OwnField], gm_only: bool) -> SpreadsheetColumn:
    """Makes the column that lists the fields that a sheet has to itself."""

    def is_listed(each: SheetField) -> bool:
        return not each.shared and each.field.gm_only == gm_only

    def show(draft: RecordDraft) -> str:
        if not (draft.record.gm_fields if gm_only else draft.record.own_fields):
            return ""
        listed = filter(is_listed, own_fields.on_sheet(shared, draft.record))
        return spreadsheet_cells.join((f"{f.name}: {value}" for f, value, _ in listed), ";")

    def put(draft: RecordDraft, text: str) -> None:
        before = own_fields.on_sheet(shared, draft.record)
        known = {spreadsheet_cells.key(each.field.name): each.field for each in before}
        taken = {each.id for each in (*shared, *known.values())}
        who = own_fields.holding(draft.record, (each for each in before if not is_listed(each)))
        entries = spreadsheet_cells.split(text, ";")
        if len(entries) > MOST_FIELDS:
            raise Problem(f"A sheet holds at most {MOST_FIELDS} fields of its own.")
        for entry in entries:
            name, colon, value = (part.strip() for part in entry.partition(":"))
            if not (colon and 0 < len(name) <= LONGEST_FIELD_NAME):
                raise Problem(f"“{shortened(entry)}” needs a short name first, as in “Debt: 50”.")
            field = known.get(spreadsheet_cells.key(name))
            if not field or field.gm_only != gm_only:
                field = OwnField(
                    id=own_fields.id_for(name, taken),
                    name=own_fields.tidy_name(name),
                    counter=bool(re.fullmatch(r"0|-?[1-9][0-9]{0,8}", value)),
                    gm_only=gm_only,
                )
                known[spreadsheet_cells.key(name)] = field
                taken.add(field.id)
            who = own_fields.with_value(shared, who, field, _read(field, value))
        draft.record = who

    header = OTHER_GM_FIELDS if gm_only else OTHER_FIELDS
    return SpreadsheetColumn(header, CHARACTER_KINDS, show, put, "A list, such as “Debt: 50”")
