"""Compares a random table that comes as a file of Markdown with the campaign's."""

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.transfer.import_plan import ImportItem
from gamemanager.app.transfer.page_sources import PageSource
from gamemanager.core.random_tables.table_page import table_page
from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.value import replace
from gamemanager.formats.markdown.link_rewriting import retargeted
from gamemanager.formats.markdown.manifest import WrittenFile
from gamemanager.formats.markdown.page_files import digest


def compared(
    campaign: Campaign,
    theirs: RandomTable,
    source: PageSource,
    last: dict[str, PageSource],
    written: WrittenFile | None,
) -> ImportItem:
    """Matches the table by the export that wrote it, the file that it came from, or its name."""
    keys = [written.page] if written else []
    keys += (key for key, each in last.items() if source.file == each.file)
    keys += (row.id for row in campaign.index.named(theirs.name))
    mine = next((r for r in map(campaign.get, keys) if isinstance(r, RandomTable)), None)
    if mine:
        links = written.links if written and written.page == mine.id else {}
        texts = (theirs.notes, *theirs.markdown_lines())
        notes, *lines = (retargeted(text, lambda to: links.get(to, to)) for text in texts)
        theirs = replace(
            mine,
            dice=theirs.dice,
            rows=theirs.with_markdown_lines(lines).rows,
            no_repeats=theirs.no_repeats,
            notes=notes,
            markdown=True,
            trashed=False,
        )
    source = replace(source, page=digest(table_page(theirs)))
    item = ImportItem(theirs.title, "Table", "new", theirs, mine, source=source)
    if not mine:
        return item
    now = digest(table_page(mine))
    if mine.trashed:
        return item._replace(status="conflict", why="Yours is in the trash.")
    if now == source.page:
        return item._replace(status="same")
    if now in (written and written.text, mine.id in last and last[mine.id].page):
        return item._replace(status="changed")
    return item._replace(status="conflict", why="Yours has changes that the file lacks.")
