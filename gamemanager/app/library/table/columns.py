"""Lists the columns that a table of records can have, and those that it starts with."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core import spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import RecordDraft, SpreadsheetColumn
from gamemanager.core.columns.table_hints import TableHints
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS, kinds_where
from gamemanager.core.records.record_types import ITEM_KINDS, Encounter, Record
from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.core.text import as_it_looks
from gamemanager.core.value import replace
from gamemanager.formats.spreadsheet.columns import KIND, NAME, NOTES, SECRET, ColumnSet
from gamemanager.formats.spreadsheet.record_builder import LONGEST_NAME

NAME_ID = f"/{NAME}"
GENERAL = "General"
MOST_USUAL = 10
ON_ITS_PAGE = "Open the record to change that."
_EVERY_KIND = tuple(KINDS)
_ENCOUNTERS = kinds_where(lambda kind: kind.struct is Encounter)
_GENERAL_HINTS = TableHints(
    usual={
        "agent": ("Role",),
        "npc": ("Role", "Gear"),
        "gear": (NOTES,),
        "encounter": ("Rule system", "Combatants", "Roster"),
    },
    from_catalogue={"Gear": ITEM_KINDS},
    sheet_only=(KIND, "Summary", "Rule system", "Combatants", "Roster"),
)


class RecordColumn(NamedTuple):
    id: str  # its rule system's key and its header, under which the GM's choices are saved
    group: str  # the name of its rule system, or GENERAL
    rank: int  # its place among all the columns
    cells: SpreadsheetColumn
    usual_for: dict[str, int]  # the kinds whose tables start with it, and its place in each
    refusal: str  # why its cells cannot be edited, if they cannot
    suggestions: Callable[[], Sequence[str]]
    is_counter: bool  # “+5” typed into it is added, as on a sheet
    is_gm_only: bool = False  # it is one of the GM's own fields, which players must not see

    @property
    def title(self) -> str:
        return "GM’s secret" if self.cells.header == SECRET else self.cells.header

    @property
    def heading(self) -> str:
        return f"{self.title} (GM only)" if self.is_gm_only else self.title

    @property
    def is_prose(self) -> bool:
        return self.cells.about == spreadsheet_cells.TEXT.about


def reading(record: Record) -> RecordDraft:
    """Returns a draft from which a record's cells can be read."""
    return RecordDraft(record, lambda name: None)


def cell_values(record: Record, columns: Sequence[RecordColumn]) -> list[CellValue | None]:
    """Returns a record's cells, with None for each column that does not apply to it."""
    draft = reading(record)
    return [c.cells.show(draft) if record.kind in c.cells.kinds else None for c in columns]


def offered_columns(campaign: Campaign, kinds: Collection[str]) -> list[RecordColumn]:
    """Returns the columns that apply to any of those kinds under the rule systems in use."""
    rulebook = campaign.rulebook
    own = {f"/{field.name}": field for field in rulebook.own_fields}
    parts = [("", GENERAL, list(_general_columns(campaign)), _GENERAL_HINTS)]
    for ruleset in rulebook.shown:
        engine, rules = ruleset.engine, rulebook.rules(ruleset)
        parts.append((ruleset.key, ruleset.name, engine.columns(rules), engine.table_hints(rules)))
    found: list[RecordColumn] = []
    for key, group, columns, hints in parts:
        for listed in columns:
            header, cells = listed.header, hints.replacements.get(listed.header, listed)
            if not cells or not any(kind in cells.kinds for kind in kinds):
                continue
            usual = {kind: of.index(header) for kind, of in hints.usual.items() if header in of}
            field = own.get(column_id := f"{key}/{header}")
            is_counter = bool(field and field.counter)
            is_gm_only = bool(field and field.gm_only)
            usual |= {"agent": len(found)} if field else {}
            refusal = ON_ITS_PAGE if header in hints.sheet_only else ""
            words = partial(_suggestions, campaign, hints, header)
            place = (column_id, group, len(found))
            found.append(RecordColumn(*place, cells, usual, refusal, words, is_counter, is_gm_only))
    return [each for each in found if each.title != KIND or len(kinds) > 1]


def usual_columns(offered: Sequence[RecordColumn], kinds: Collection[str]) -> list[RecordColumn]:
    """Returns the columns that a table of those kinds has until the GM chooses others."""
    by_id = {column.id: column for column in offered}
    name, tags = by_id[NAME_ID], by_id["/Tags"]
    if len({KINDS[kind].section for kind in kinds}) > 1:
        return [name, by_id[f"/{KIND}"], by_id["/Summary"], tags]

    def place(column: RecordColumn) -> list[tuple[int, int]]:
        return [(n, column.usual_for[k]) for n, k in enumerate(kinds) if k in column.usual_for][:1]

    usual = [name]
    for group in dict.fromkeys(column.group for column in offered):
        more = [c for c in offered if c.group == group and place(c)]
        more.sort(key=place)
        # The first rule system's share is always shown, and each other's if all of it fits.
        is_first = len({column.group for column in usual} - {GENERAL}) == 0
        usual += more if len(usual) + len(more) <= MOST_USUAL or is_first else []
    return usual if len(usual) > MOST_USUAL // 2 + 1 else [*usual, tags]


def _suggestions(campaign: Campaign, hints: TableHints, header: str) -> Sequence[str]:
    if header == "Tags":
        return sorted(campaign.index.tags())
    if kinds := hints.from_catalogue.get(header):
        return [row.name for row in campaign.index.of_kinds(kinds)]
    return hints.suggestions.get(header, ())


def _general_columns(campaign: Campaign) -> Iterator[SpreadsheetColumn]:
    rulebook = campaign.rulebook

    def roster(draft: RecordDraft) -> str:
        known = (each for each in draft.record.roster if each.record in campaign.index)
        return spreadsheet_cells.join(
            (f"{each.count} " if each.count > 1 else "") + campaign.index[each.record].name
            for each in known
        )

    def rules(draft: RecordDraft) -> str:
        return rulebook.name_of(draft.record.ruleset, draft.record.variant)

    for column in ColumnSet((), rulebook.own_fields).all:
        if column.header == NAME:
            column = column._replace(put=_put_name, about="Its name")
        is_universal = column.header in (NAME, KIND, "Tags", NOTES)
        yield column._replace(kinds=_EVERY_KIND) if is_universal else column
    yield _worked_out("Summary", _EVERY_KIND, lambda draft: rulebook.summary(draft.record).line)
    yield _worked_out("Rule system", _ENCOUNTERS, rules)
    yield _worked_out("Combatants", _ENCOUNTERS, lambda draft: draft.record.size)
    yield _worked_out("Roster", _ENCOUNTERS, roster)


def _worked_out(
    header: str, kinds: Collection[str], show: Callable[[RecordDraft], CellValue]
) -> SpreadsheetColumn:
    def refuse(draft: RecordDraft, text: str) -> None:
        raise Problem(ON_ITS_PAGE)

    return SpreadsheetColumn(header, kinds, show, refuse, "")


def _put_name(draft: RecordDraft, text: str) -> None:
    name = as_it_looks(text).strip()
    if not name or len(name) > LONGEST_NAME:
        raise Problem(f"A record needs a name, of at most {LONGEST_NAME:,} letters.")
    draft.record = replace(draft.record, name=name)
