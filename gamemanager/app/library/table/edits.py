"""Changes the cells of a table. All of a change is one undo step, or none of it is made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal.sheet_entries import evening_after_edits
from gamemanager.app.library import search
from gamemanager.app.library.table.columns import RecordColumn, reading
from gamemanager.core import spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import RecordDraft
from gamemanager.core.errors import Problem
from gamemanager.core.records import own_fields
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import ITEM_KINDS, Character, Item, Record
from gamemanager.core.text import as_it_looks, counted, listed, shortened
from gamemanager.formats.spreadsheet.columns import tidy


class CellEdit(NamedTuple):
    record_id: str
    column: RecordColumn
    text: str
    is_typed: bool = False  # and not pasted, where “-5” is always just a figure


class RefusedCell(Problem):
    """Names the cell that stopped a change, and says why."""

    def __init__(self, edit: CellEdit, record: Record, cause: object) -> None:
        where = f"{edit.column.title} of “{shortened(record.title)}”"
        super().__init__(f"{where}: {cause} Nothing was changed.")
        self.edit = edit


def typed(ids: Iterable[str], column: RecordColumn, text: str) -> list[CellEdit]:
    return [CellEdit(record_id, column, text, is_typed=True) for record_id in ids]


def open_choices(campaign: Campaign, record_id: str, column: RecordColumn) -> tuple[str, ...]:
    """Returns those of a column's fixed values that the record could be given."""
    record, found = campaign.get(record_id), []
    for choice in column.cells.choices if record else ():
        with suppress(Problem):
            column.cells.put(RecordDraft(record, lambda name: None), choice)
            found.append(choice)
    return tuple(found)


def pasted(
    block: Sequence[Sequence[str]], ids: Sequence[str], columns: Sequence[RecordColumn]
) -> list[CellEdit]:
    """Lays a block over the rows and columns that run from its top left cell to the table's end."""
    if len(block) > 1 and list(block[0]) == [each.title for each in columns[: len(block[0])]]:
        block = block[1:]  # the headings were copied too
    for needed, room, what in (
        (len(block), len(ids), "row"),
        (max(map(len, block)), len(columns), "column"),
    ):
        if needed > room:
            raise Problem(
                f"What you pasted has {counted(needed, what)}, and from that cell there is room "
                f"for only {room:,}. Nothing was changed."
            )
    return [
        CellEdit(record_id, column, text)
        for record_id, cells in zip(ids, block, strict=False)
        for column, text in zip(columns, cells, strict=False)
    ]


def set_cells(
    campaign: Campaign, edits: Sequence[CellEdit], step: Callable[[], None] = lambda: None
) -> int:
    """Makes the edits, and counts the records that changed. `step` is called twice for each."""
    by_record: dict[str, list[CellEdit]] = {}
    for edit in edits:
        by_record.setdefault(edit.record_id, []).append(edit)
    catalogue = cache(lambda name: _item_named(campaign, name))

    def edited() -> Iterator[Record]:
        for before in campaign.read_each(by_record):
            step()
            if (after := _edited(campaign, before, by_record[before.id], catalogue)) != before:
                yield after
            else:
                step()  # in place of writing it

    if changed := list(edited()):
        titles = {edit.column.title for edit in edits}
        who = changed[0].title if len(changed) == 1 else counted(len(changed), "record")
        what = f"{titles.pop()} of " if len(titles) == 1 else ""
        journal = evening_after_edits(campaign, changed)
        campaign.commit(f"Edit {what}{who}", [*changed, *journal], step=step)
    return len(changed)


def _item_named(campaign: Campaign, name: str) -> Item | None:
    found = search.exactly_named(campaign.index.of_kinds(ITEM_KINDS), name)
    item = campaign.get(found[0].id) if found else None
    return item if isinstance(item, Item) else None


def _edited(
    campaign: Campaign,
    before: Record,
    edits: list[CellEdit],
    catalogue: Callable[[str], Item | None],
) -> Record:
    record, original = before, reading(before)
    # Cells are set in the spreadsheet's order, so that a base is chosen before its features.
    for edit in sorted(edits, key=lambda edit: (not edit.column.cells.early, edit.column.rank)):
        try:
            if not _says_the_same(edit, original):
                record = _with_cell(campaign, RecordDraft(record, catalogue), edit)
        except Problem as problem:
            raise RefusedCell(edit, before, problem) from problem
    if isinstance(before, Character) and isinstance(record, Character):
        return campaign_time.chronicled(campaign, before, record)
    return record


def _says_the_same(edit: CellEdit, original: RecordDraft) -> bool:
    if original.record.kind not in edit.column.cells.kinds:
        return edit.text.strip().lower() in ("", *spreadsheet_cells.NOTHING)
    if edit.column.is_counter and edit.is_typed:
        return False
    return tidy(edit.text) == str(tidy(edit.column.cells.show(original)))


def _with_cell(campaign: Campaign, draft: RecordDraft, edit: CellEdit) -> Record:
    column, before = edit.column, draft.record
    if before.kind not in column.cells.kinds:
        raise Problem(f"That column does not apply to {KINDS[before.kind].plural}.")
    if before.trashed:
        raise Problem("It is in the trash. Restore it first.")
    if column.refusal:
        raise Problem(column.refusal)
    text = str(tidy(edit.text))
    if column.is_counter and edit.is_typed:
        text = str(own_fields.typed_count(text, int(column.cells.show(draft) or 0)))
    column.cells.put(draft, text if column.is_prose else as_it_looks(text, lines=True))
    if draft.unknown:
        names = listed(f"“{shortened(name)}”" for name in draft.unknown[:5])
        raise Problem(f"This campaign does not know {names}.")
    after: Record = draft.finished()
    if (problem := _beyond_limits(campaign, after)) and not _beyond_limits(campaign, before):
        raise problem
    return after


def _beyond_limits(campaign: Campaign, record: Record) -> Problem | None:
    try:
        for ruleset in campaign.rulebook.rulesets:
            if isinstance(record, Character | Item):
                ruleset.engine.check_import(record, campaign.rulebook.rules(ruleset))
    except Problem as problem:
        return problem
    return None
