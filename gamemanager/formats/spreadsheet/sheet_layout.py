"""Describes how a sheet is read: its header, its kind of record, and where each column goes."""

from typing import NamedTuple

from gamemanager.core.records.kinds import KINDS, SPREADSHEET_KINDS
from gamemanager.core.value import Value
from gamemanager.formats.spreadsheet.columns import NOTES, SECRET

# A column goes to one of our headers, or to one of these. Remembered choices hold them.
# No header has a colon in it.
GM_NOTES, NEW_FIELD, NEW_GM_FIELD, LEFT_OUT = ":gm-notes", ":field", ":gm-field", ":left-out"
IN_TABLE = ":table"
SHARED_TARGETS = (NOTES, SECRET, GM_NOTES, NEW_FIELD, NEW_GM_FIELD, LEFT_OUT, IN_TABLE)
_TARGET_TITLES = {
    SECRET: "GM’s secret",
    GM_NOTES: "GM-only notes",
    NEW_FIELD: "New field",
    NEW_GM_FIELD: "New GM-only field",
    LEFT_OUT: "Left out",
    IN_TABLE: "In the table",
}
# A sheet's kind is a kind of record, LEFT_OUT, or one of these.
PAGES, TABLE, EACH_ROW, UNKNOWN = "page", "table", ":each-row", ":unknown"
SHEET_KINDS = {
    **{kind: KINDS[kind].plural_title for kind in SPREADSHEET_KINDS},
    PAGES: "Pages of the notebook",
    TABLE: "A random table",
    LEFT_OUT: "Left out",
}
NO_HEADER = 0


class SheetChoices(Value, frozen=True, kw_only=True):
    """Holds what the GM has said of a sheet. All the rest is guessed."""

    header_row: int | None = None  # counted from 1, or NO_HEADER
    kind: str = ""
    targets: dict[str, str] = {}


class SheetColumn(NamedTuple):
    place: int
    label: str  # its header, or “Column 3”; no two are alike
    target: str
    is_ours: bool = False  # its header is one of our own, and it is taken as that
    doubt: str = ""  # why it is not taken as what its header says


class SheetLayout(NamedTuple):
    header_row: int
    columns: tuple[SheetColumn, ...]
    kind: str
    reason: str = ""  # for a kind that is guessed, as in “from the file’s name”
    is_firm: bool = False  # a row has that kind even if another kind of record has its name
    guessed_kind: str = ""  # what the kind would be if the GM had not chosen one
    is_foreign: bool = False  # some of its headers are not ours
    fault: str = ""  # what the command line stops at, though the window can go on

    def going_to(self, target: str) -> list[SheetColumn]:
        return [column for column in self.columns if column.target == target]


def target_title(target: str) -> str:
    return _TARGET_TITLES.get(target, target)
