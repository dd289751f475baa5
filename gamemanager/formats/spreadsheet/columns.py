"""Gathers the columns of a spreadsheet: those that all records have, and each rule system's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import islice

from gamemanager.core import spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import (
    PEOPLE,
    RecordDraft,
    SpreadsheetColumn,
    field,
)
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS, SPREADSHEET_KINDS
from gamemanager.core.records.own_fields import OwnField
from gamemanager.core.records.record_types import (
    CHARACTER_KINDS,
    MOST_OF_ONE,
    OLDEST,
    Carried,
    Character,
    Item,
    Relative,
)
from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.core.text import listed
from gamemanager.core.value import replace
from gamemanager.formats.spreadsheet import field_columns, secret_headers

NAME, KIND, NOTES, SECRET = "Name", "Kind", "Notes", "Handler’s secret"
GUIDE = "Guide to the columns"  # the title of the template's last sheet
STAMP = "Export stamp"  # tells a row that has been edited from a record that has been
STAMP_LENGTH = 9  # without the secret
CLEAR = "(none)"  # an empty cell leaves a value as it is, and this takes it away


class ColumnSet:
    def __init__(
        self, of_rulesets: Iterable[SpreadsheetColumn], fields: Sequence[OwnField] = ()
    ) -> None:
        own = [field_columns.of_field(fields, each) for each in fields]
        self.fields, self.of_rulesets = fields, list(of_rulesets)
        self.all = [*_first_columns(), *own, *self.of_rulesets, *_last_columns()]
        # A table has these only if one of its sheets has fields to itself.
        self._occasional = [field_columns.of_single_sheets(fields, gm) for gm in (False, True)]
        # The headers that a player's spreadsheet never has.
        self.gm_only = {
            SECRET,
            field_columns.OTHER_GM_FIELDS,
            *(f.name for f in fields if f.gm_only),
        }
        self._own_headers = {column.header for column in (*own, *self._occasional)}
        self._order = {c.header: (not c.early, n) for n, c in enumerate(self.all)}
        self._by_key: dict[str, list[SpreadsheetColumn]] = {}
        stamps = SpreadsheetColumn(STAMP, SPREADSHEET_KINDS, lambda draft: "", put_nothing, "")
        for column in (*self.all, *self._occasional, stamps):
            for name in (column.header, *column.aliases):
                self._by_key.setdefault(spreadsheet_cells.key(name), []).append(column)

    def with_field(self, field: OwnField) -> "ColumnSet":
        return ColumnSet(self.of_rulesets, (*self.fields, field))

    def called(self, header: str) -> list[SpreadsheetColumn]:
        """Returns the columns that a header can mean, which may differ by the kind of record."""
        known = self._by_key.get(spreadsheet_cells.key(header), [])
        if not known and secret_headers.is_the_secret(header):
            return self._by_key[spreadsheet_cells.key(SECRET)]
        return known

    def in_reading_order(
        self, headers: tuple[str, ...], kind: str
    ) -> list[tuple[str, SpreadsheetColumn | None]]:
        """Sorts a row's headers as they are to be read, each with its column for that kind."""
        return [
            (header, next((each for each in self.called(header) if kind in each.kinds), None))
            for header in sorted(headers, key=lambda header: self._order.get(header, (True, 999)))
        ]

    def check_free(self, name: str) -> None:
        """Refuses a name for a field of the GM's own if a built-in column already answers to it."""
        key = spreadsheet_cells.key(name)
        if key in {spreadsheet_cells.key(field.name) for field in self.fields}:
            return
        if known := self.called(name) if key in ("secret", "secrets") else self._by_key.get(key):
            raise Problem(
                f"In a spreadsheet, “{name}” already means the column “{known[0].header}”. "
                "Choose another name."
            )

    def headers(self, kinds: Iterable[str]) -> list[str]:
        wanted = set(kinds)
        return list(dict.fromkeys(c.header for c in self.all if wanted & {*c.kinds}))

    def shown(self, record: Character | Item) -> dict[str, CellValue]:
        draft = RecordDraft(record, lambda name: None)
        cells = {c.header: tidy(c.show(draft)) for c in self.all if record.kind in c.kinds}
        occasional = (c for c in self._occasional if record.kind in c.kinds)
        return cells | {c.header: cell for c in occasional if (cell := c.show(draft))}

    def table(
        self,
        records: Iterable[Character | Item],
        secrets: bool,
        kinds: Iterable[str] = SPREADSHEET_KINDS,
        stamped: bool = False,
    ) -> list[list[CellValue]]:
        cells = [self.shown(record) for record in records]
        used = (c.header for c in self._occasional if any(c.header in each for each in cells))
        headers = [h for h in (*self.headers(kinds), *used) if secrets or h not in self.gm_only]
        rows: list[list[CellValue]] = [[*headers, *([STAMP] if stamped else [])]]
        for shown in cells:
            row = [_escaped(shown.get(header, "")) for header in headers]
            rows.append([*row, self.stamp(shown, secrets)] if stamped else row)
        return rows

    def guide(self) -> list[list[CellValue]]:
        rows: list[list[CellValue]] = [["Column", "For", "Holds"]]
        for column in self.all:
            kinds = ", ".join(KINDS[kind].title for kind in column.kinds)
            rows.append(
                [column.header, "All" if column.kinds == SPREADSHEET_KINDS else kinds, column.about]
            )
        empty = f"An empty cell leaves a value as it is. Write {CLEAR} to take it away."
        return [*rows, ["", "", "Separate a list’s entries with ; or ,"], ["", "", empty]]

    def stamp(self, shown: dict[str, CellValue], secrets: bool) -> str:
        """Returns a digest of a row's cells, by which a later import knows the exported version.

        The stamp with the secrets begins with the stamp without them. A leading letter keeps a
        spreadsheet from reading it as a number. Adding, renaming or moving a field changes none.
        """
        ids = {each.name: each.id for each in self.fields}
        public: list[object] = [
            cell for h, cell in shown.items() if h != SECRET and h not in self._own_headers
        ]
        hidden: list[object] = []
        for header in sorted(self._own_headers, key=lambda header: ids.get(header, header)):
            if cell := shown.get(header):
                (hidden if header in self.gm_only else public).append((ids.get(header), cell))
        parts = [public, [shown.get(SECRET), *hidden] if hidden else shown.get(SECRET)]
        digests = (blake2b(repr(part).encode(), digest_size=4).hexdigest() for part in parts)
        return "v" + "".join(islice(digests, 1 + secrets))


def put_nothing(draft: RecordDraft, text: str) -> None:
    """Changes nothing. It is for the cells by which a row finds its record."""


def tidy(value: CellValue) -> CellValue:
    return value if isinstance(value, int) else tidy_text(value)


def tidy_text(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip().strip("\ufeff\u200b")


def tidy_row(row: list[str]) -> list[str]:
    whole = "".join(row)
    is_plain = not ("\r" in whole or "\ufeff" in whole or "\u200b" in whole)
    return [*map(str.strip if is_plain else tidy_text, row)]


def _escaped(value: CellValue) -> CellValue:
    return f"'{value}" if isinstance(value, str) and value.lstrip("'").lower() == CLEAR else value


def meant(text: str) -> str:
    """Returns a cell's text, in which “(none)” stands for an empty value."""
    if not text.endswith(")"):
        return text
    if text.lower() == CLEAR:
        return ""
    return text[1:] if text.lstrip("'").lower() == CLEAR else text


def _first_columns() -> Iterator[SpreadsheetColumn]:
    kinds = listed((KINDS[kind].title for kind in SPREADSHEET_KINDS), "or")
    yield SpreadsheetColumn(
        NAME,
        SPREADSHEET_KINDS,
        lambda draft: draft.record.title,
        put_nothing,
        "Text; always needed",
    )
    yield SpreadsheetColumn(
        KIND,
        SPREADSHEET_KINDS,
        lambda draft: KINDS[draft.record.kind].title,
        put_nothing,
        kinds,
    )
    yield field("Agency", PEOPLE, None, "agency", spreadsheet_cells.LINE)
    yield field("Role", PEOPLE, None, "role", spreadsheet_cells.LINE)
    yield field("Age", PEOPLE, None, "age", spreadsheet_cells.number(0, OLDEST, optional=True))
    about = "A list of the catalogue’s names, such as “Knife; 3 Frag grenade; Club (stowed)”"
    yield SpreadsheetColumn("Gear", CHARACTER_KINDS, _gear, _put_gear, about, ("Equipment",))


def _last_columns() -> Iterator[SpreadsheetColumn]:
    def relative(text: str) -> Relative:
        relation, colon, name = text.partition(":")
        return Relative(relation.strip(), name.strip()) if colon else Relative("Relative", text)

    family = spreadsheet_cells.entries(
        relative, lambda each: f"{each.relation}: {each.name}", "A list, such as “Spouse: Noor”"
    )
    yield field("Everyday carry", PEOPLE, None, "carry", spreadsheet_cells.WORDS)
    yield field("Family", PEOPLE, None, "family", family)
    yield field("Dead", CHARACTER_KINDS, None, "dead", spreadsheet_cells.flag())
    yield field(SECRET, CHARACTER_KINDS, None, "secret", spreadsheet_cells.TEXT)
    yield field("Tags", SPREADSHEET_KINDS, None, "tags", spreadsheet_cells.WORDS, "Tag")
    yield field(NOTES, SPREADSHEET_KINDS, None, "notes", spreadsheet_cells.TEXT, "Note")


def _gear(draft: RecordDraft) -> str:
    """Returns the Gear cell.

    The first weapon, armour or shield listed is taken to be in use, so only those listed ahead of
    the one in use are marked as stowed.
    """
    if not draft.record.inventory:
        return ""
    words, busy = [], {"gear"}
    for copy in draft.record.inventory:
        busy |= {copy.item.kind} if copy.equipped else set()
        count = f"{copy.count} " if copy.count != 1 else ""
        words.append(count + copy.item.title + (" (stowed)" if copy.item.kind not in busy else ""))
    return spreadsheet_cells.join(words)


def _put_gear(draft: RecordDraft, text: str) -> None:
    """Sets the inventory from a Gear cell. A copy that is already carried stays as it is."""
    had: list[Carried] = list(draft.record.inventory)
    carried: list[Carried] = []
    busy = {"gear"}  # the kinds of which no more can be in use
    for entry in spreadsheet_cells.split(text):
        stowed, readings = _readings(entry)
        for name, count in readings:
            known, copy = draft.catalogue(name), None
            if had:
                title = spreadsheet_cells.spelt(name, [c.item.title for c in had])
                if not (known and known.title == name != title):
                    copy = next((c for c in had if c.item.title == title), None)
            if item := copy.item if copy else known:
                had = [each for each in had if each is not copy] if copy else had
                in_use = not stowed and item.kind not in busy
                in_use = in_use or bool(copy and copy.equipped and item.kind == "gear")
                if in_use:
                    busy.add(item.kind)
                number = spreadsheet_cells.whole(count, 0, MOST_OF_ONE)
                if copy:
                    carried.append(replace(copy, count=number, equipped=in_use))
                else:
                    carried.append(Carried(item=item, count=number, equipped=in_use))
                break
        else:
            draft.unknown.append(entry)
    draft.record = replace(draft.record, inventory=tuple(carried))


@lru_cache(1024)
def _readings(entry: str) -> tuple[bool, tuple[tuple[str, str], ...]]:
    """Returns whether an entry is stowed, and each name and count that it could mean.

    There may be several, as a name may begin with a number.
    """
    words, stowed = spreadsheet_cells.marked(entry, "stowed")
    found = [(words, "1")]
    if before := re.fullmatch(r"(\d+)\s*[x×]?\s+(.+)", words):
        found += [(before[2], before[1]), (before[2].removesuffix("s"), before[1])]
    if after := re.fullmatch(r"(.*\S)\s+(?:[x×]\s?(\d+)|\([x×]?(\d+)\))", words):
        found.append((after[1], after[2] or after[3]))
    return stowed, (*found,)
