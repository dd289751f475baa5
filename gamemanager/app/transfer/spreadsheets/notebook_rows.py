"""Makes pages or a random table of a sheet's rows, and compares them with the campaign's."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook import pages
from gamemanager.app.transfer import import_checks
from gamemanager.app.transfer.import_plan import ImportItem
from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem
from gamemanager.core.markdown.notes import escaped
from gamemanager.core.random_tables import row_text
from gamemanager.core.records import gm_only_text
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Page, RandomTable
from gamemanager.core.text import as_it_looks, name_key
from gamemanager.core.value import replace
from gamemanager.formats.spreadsheet.columns import NAME, NOTES
from gamemanager.formats.spreadsheet.guessing import vocabulary
from gamemanager.formats.spreadsheet.sheet_layout import (
    GM_NOTES,
    IN_TABLE,
    NO_HEADER,
    SheetLayout,
)
from gamemanager.formats.spreadsheet.sheet_rows import SheetRow

DIFFERS = "You have one of that name, and it differs."


def as_pages(
    campaign: Campaign,
    title: str,
    rows: Iterable[SheetRow],
    failed: Callable[[SheetRow, str, Problem], None],
) -> Iterator[ImportItem]:
    """Yields a page for each row, in a folder that has the sheet's title."""
    folder, seen = pages.tidy_folder(title.replace("/", " ")), Counter[str]()
    known = _ids_by_name(campaign, "page")
    for row in rows:
        by_target = {column.target: cell for column, cell in row.cells.items()}
        name = as_it_looks(by_target.get(NAME, ""))
        seen[name.casefold()] += 1
        name += f" ({seen[name.casefold()]})" if name and seen[name.casefold()] > 1 else ""
        try:
            if not name:
                raise Problem("Every page needs a name.")
            tags = (*spreadsheet_cells.split(by_target.get("Tags", "")),)
            page = Page(name=name, folder=folder, tags=tags, notes=_text(row))
            import_checks.any_record(campaign.rulebook, page, {})
        except Problem as problem:
            failed(row, name, problem)
            continue
        named = map(campaign.get, known.get(name_key(name), ()))
        mine = next((p for p in named if isinstance(p, Page) and p.folder == folder), None)
        theirs = replace(mine, notes=page.notes, tags=tags or mine.tags) if mine else page
        yield _compared(theirs, mine)


def _ids_by_name(campaign: Campaign, kind: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for entry in campaign.index.values():
        if entry.kind == kind and not entry.trashed:
            found.setdefault(name_key(entry.name), []).append(entry.id)
    return found


def _text(row: SheetRow) -> str:
    parts = []
    for column, cell in row.cells.items():
        is_prose = column.label == NOTES or vocabulary.synonym(column.label) == NOTES
        text = escaped(cell) if is_prose else f"**{escaped(column.label)}:** {escaped(cell)}"
        if column.target in (NOTES, GM_NOTES):
            hide = gm_only_text.marked if column.target == GM_NOTES else gm_only_text.closed
            parts.append(hide(text))
    return "\n\n".join(parts)


def as_table(
    campaign: Campaign, title: str, layout: SheetLayout, rows: Iterable[SheetRow]
) -> ImportItem:
    used = layout.going_to(IN_TABLE)
    cells = [[row.cells.get(column, "") for column in used] for row in rows]
    if not cells:
        raise Problem("It has no rows for a table.")
    header = [[column.label for column in used]] if layout.header_row != NO_HEADER else []
    dice, found = row_text.read_cells([*header, *cells], has_header=bool(header))
    table = RandomTable(name=title, dice=dice, rows=found)
    import_checks.any_record(campaign.rulebook, table, {})
    named = (campaign.get(each.id) for each in campaign.index.named(title))
    mine = next((each for each in named if isinstance(each, RandomTable)), None)
    return _compared(replace(mine, dice=dice, rows=found) if mine else table, mine)


def _compared(theirs: Page | RandomTable, mine: Page | RandomTable | None) -> ImportItem:
    item = ImportItem(theirs.title, KINDS[theirs.kind].title, "new", theirs, mine)
    if not mine:
        return item
    return (
        item._replace(status="same")
        if mine == theirs
        else item._replace(status="conflict", why=DIFFERS)
    )
