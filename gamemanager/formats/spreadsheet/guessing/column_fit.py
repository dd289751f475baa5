"""Tries a column's values, to tell our figures from another game's under the same header."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gamemanager.core import dice, spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import RecordDraft, SpreadsheetColumn
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS
from gamemanager.formats.spreadsheet import cell_remarks
from gamemanager.formats.spreadsheet.columns import meant
from gamemanager.formats.spreadsheet.guessing import vocabulary

MOST_TRIED = 60  # different values
# The share of a column that may be mistakes. With more, the column means something else (house).
FEW, HALF = 0.2, 0.5


def misfit(
    label: str,
    columns: Sequence[SpreadsheetColumn],
    cells: Iterable[tuple[Sequence[str], str]],
    is_foreign: bool,
) -> str:
    """Returns a value that shows that the column is not ours, or else an empty text.

    Each of the `cells` comes with the kinds that its row may be.
    """
    is_common = vocabulary.is_common_to_games(label)
    if not (is_foreign or is_common) or columns[0].about == spreadsheet_cells.TEXT.about:
        return ""
    tried, bad = 0, Counter[str]()
    for (kinds, text), count in Counter(cells).most_common(MOST_TRIED):
        uses = [
            (c, kind) for c in columns if (kind := next(filter(c.kinds.__contains__, kinds), ""))
        ]
        if uses and _says_something(text):
            tried += count
            if not any(_fits(c, kind, text, is_foreign and is_common) for c, kind in uses):
                bad[text] += count
    allowed = FEW if is_foreign and is_common else HALF
    return next(iter(bad)) if bad.total() > allowed * tried else ""


def _says_something(text: str) -> bool:
    """Passes over blanks, and what a spreadsheet has spoilt, which is an error in its own row."""
    is_spoilt = spreadsheet_cells.is_date(text) or text.startswith("#")
    return bool(meant(text)) and text.lower() not in spreadsheet_cells.NOTHING and not is_spoilt


def _fits(column: SpreadsheetColumn, kind: str, text: str, is_strict: bool) -> bool:
    if cell_remarks.is_for_dice(column.about):
        if dice.is_meant(text) and not is_strict:
            return True  # if they are bad dice, that is an error
        if is_strict and "d" not in text.lower() and not dice.for_range(text):
            return False  # “+5” or “45” is a bonus or a chance, though it could be read as dice
    draft = RecordDraft(KINDS[kind].make("", ""), lambda name: None)
    try:
        column.put(draft, text)
    except Problem:
        return False
    takes_words = bool(draft.unknown) or column.about.startswith("A list")
    return not (takes_words and vocabulary.is_figure(text))
