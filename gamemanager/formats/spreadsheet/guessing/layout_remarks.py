"""Puts into words what has been guessed about a sheet."""

from collections.abc import Iterator, Sequence

from gamemanager.core.text import listed, shortened
from gamemanager.formats.spreadsheet.columns import NAME, SECRET, ColumnSet
from gamemanager.formats.spreadsheet.guessing.header_row import NumberedRow
from gamemanager.formats.spreadsheet.sheet_layout import (
    GM_NOTES,
    IN_TABLE,
    LEFT_OUT,
    NO_HEADER,
    PAGES,
    SHEET_KINDS,
    SheetColumn,
    SheetLayout,
)

MOST_NAMED = 20


def of_guesses(layout: SheetLayout, top: Sequence[NumberedRow], uses_kind: bool) -> Iterator[str]:
    """Yields the guesses, which the window shows in other ways."""
    above = [" ".join(dict.fromkeys(row)).strip() for n, row in top if n < layout.header_row]
    if titles := [shortened(text) for text in above if not text.startswith("sep=")]:
        yield f"Taken as a title, above the header: “{' / '.join(titles[:3])}”."
    if layout.header_row == NO_HEADER:
        yield "No header was found, so the first row is taken like the others."
    if layout.reason and uses_kind:
        kind = SHEET_KINDS[layout.kind]
        kind = kind if kind[:2].isupper() else kind.lower()
        yield f"The rows are taken as {kind}, {layout.reason}."


def of_columns(layout: SheetLayout, filled: set[int]) -> Iterator[str]:
    """Yields what is done with the columns that are not ours, of those at the `filled` places."""
    taken = [
        f"“{shortened(c.label)}” as {c.target}"
        for c in layout.columns
        if c.target not in (GM_NOTES, SECRET, IN_TABLE, LEFT_OUT)
        and c.label != c.target
        and not c.is_ours
        if layout.kind != PAGES or c.target == NAME
    ]
    if taken:
        yield f"Columns taken as ours: {listed(taken)}."
    others = [c for c in layout.columns if c.place in filled and not c.is_ours]
    for column in others:
        if column.doubt:
            yield f"“{shortened(column.label)}” is kept as text, for the GM only. {column.doubt}"
    if unknown := [c for c in others if c.target == GM_NOTES and not c.doubt]:
        yield f"Other columns, kept as notes for the GM only: {_named(unknown)}."
    if secrets := [c for c in others if c.target == SECRET]:
        yield f"Columns taken as the GM’s secrets: {_named(secrets)}."
    if unused := layout.going_to(LEFT_OUT):
        yield f"Columns left out: {_named(unused)}."


def of_figures(layout: SheetLayout, columns: ColumnSet) -> Iterator[str]:
    """Warns that another game's monsters and arms come without the figures that a fight needs."""
    ours = {column.header for column in columns.of_rulesets}
    is_bare = not any(column.target in ours for column in layout.columns)
    if layout.is_foreign and is_bare and layout.kind in ("monster", "weapon", "armour", "shield"):
        yield "No column gives figures for our rules. Set them on each one’s page before a fight."


def _named(columns: Sequence[SheetColumn]) -> str:
    more = [f"{len(columns) - MOST_NAMED} more"] if columns[MOST_NAMED:] else []
    return listed([*(f"“{shortened(c.label)}”" for c in columns[:MOST_NAMED]), *more])
