"""Compares folders and files of Markdown with the notebook. Nothing is written here."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook import pages
from gamemanager.app.transfer import page_sources
from gamemanager.app.transfer.import_plan import ImportItem, ImportPlan
from gamemanager.app.transfer.notebook import player_pages, table_import
from gamemanager.app.transfer.notebook.file_lists import some_named
from gamemanager.app.transfer.notebook.picture_import import PictureReader
from gamemanager.app.transfer.page_sources import PageSource
from gamemanager.app.transfer.spreadsheets.corrections import Corrections
from gamemanager.core.errors import Problem, at
from gamemanager.core.random_tables.table_page import table_from_page
from gamemanager.core.records.record_types import Page
from gamemanager.core.text import counted
from gamemanager.core.value import replace
from gamemanager.formats.encodings import DecodedText
from gamemanager.formats.markdown import embedded_pictures, folder_listing, manifest, page_files
from gamemanager.formats.markdown.embedded_pictures import path_key
from gamemanager.formats.markdown.folder_listing import FolderListing, PageFile
from gamemanager.formats.markdown.link_rewriting import retargeted
from gamemanager.formats.markdown.manifest import WrittenFile
from gamemanager.formats.markdown.page_files import digest
from gamemanager.formats.spreadsheet.guessing.planned_sheet import GuessedEncoding

MOST_NAMED = 20  # of the files that one remark lists


def add_to(
    plan: ImportPlan,
    campaign: Campaign,
    paths: Sequence[Path],
    convert: Callable[[bytes], bytes],
    progress: Callable[[int, int], None],
    corrections: Corrections,
) -> None:
    """Adds the pages of those folders and files to the plan. A bad file becomes a remark."""
    listings = {}
    for path in paths:
        with at(f"“{path.name or path}”"):
            if path.is_dir():
                listings[path] = folder_listing.of_folder(path, lambda: progress(0, 0))
                if not (listings[path].pages or listings[path].refused):
                    raise Problem("It has no Markdown files, whose names end in .md.")
            else:
                listings[path] = folder_listing.of_file(path)
    total = sum(len(each.pages) for each in listings.values())
    done = iter(range(1, total + 1))
    planner = _PagePlanner(campaign, plan, lambda: progress(next(done), total))
    for path, listing in listings.items():
        with at(f"“{path.name or path}”"):
            chosen = corrections.encodings.get(path, corrections.encoding)
            read = planner.add(listing, PictureReader(listing, convert), not path.is_dir(), chosen)
        if encoding := read.encoding or corrections.encodings.get(path):
            plan.encodings.append(GuessedEncoding(path, encoding, read.accented))
    refused = [(path, why) for each in listings.values() for path, why in each.refused.items()]
    if refused and not plan.changes:
        raise Problem(" ".join(f"“{path}”: {why}" for path, why in refused[:MOST_NAMED]))


class _PagePlanner:
    def __init__(self, campaign: Campaign, plan: ImportPlan, step: Callable[[], None]) -> None:
        self._campaign, self._plan, self._step = campaign, plan, step
        self._sources = page_sources.known(campaign)
        self._by_source = {d: key for key, s in self._sources.items() for d in (s.file, s.path)}
        self._by_name: dict[str, list[pages.ListedPage]] = {}
        for page in pages.listed_pages(campaign):
            self._by_name.setdefault(path_key(page.name), []).append(page)
        self._matched: set[str] = set()  # the ids of the pages that some file has been taken for
        self._read: set[str] = set()  # the places of the files so far

    def add(
        self, listing: FolderListing, reader: PictureReader, is_alone: bool, encoding: str
    ) -> DecodedText:
        """Adds the pages. Returns the first whose encoding could be wrong, if there is one."""
        plan, stat_blocks, doubtful = self._plan, 0, DecodedText("", "")
        exported = {} if is_alone else manifest.read(listing.root)
        files = [file for file in listing.pages if file.place not in self._read]
        self._read.update(file.place for file in files)
        marks = {
            file: (digest(os.fsencode(file.place)), digest(f"{listing.root.name}/{file.path}"))
            for file in files
        }
        mine = self._matches(marks, exported, is_alone)
        for file in files:
            self._step()
            try:
                text, has_crlf, decoded = page_files.read(file.place, encoding)
                folder = pages.tidy_folder(file.folder)
                table = table_from_page(file.name, text) if "random-table" in text else None
            except Problem as problem:
                listing.refused[file.path] = str(problem)
                continue
            doubtful = decoded if decoded.is_doubtful and not doubtful.text else doubtful
            if page_files.has_mark(text, page_files.STAT_BLOCK):
                stat_blocks += 1
                continue
            own, written = mine.get(file), exported.get(file.path)
            source = PageSource(*marks[file], digest(text), "", has_crlf)
            if table and not own:
                found = table_import.compared(self._campaign, table, source, self._sources, written)
                plan.changes.append(found)
                continue
            written = written if own and written and written.page == own.id else None
            page = replace(own or Page(name=file.name, folder=folder), notes=text, trashed=False)
            page, remarks = reader.attach(page, file.path.rpartition("/")[0], is_alone)
            page = _as_before_export(page, own, written) if own else page
            remarks += decoded.remarks
            source = replace(source, page=source.text if page.notes is text else digest(page.notes))
            item = ImportItem(
                page.title, "Page", "new", page, own, "", tuple(remarks), source=source
            )
            plan.changes.append(self._compared(item, page, own, source, written) if own else item)
        plan.pictures |= reader.pictures
        plan.folders += listing.empty_folders
        plan.remarks += _remarks(listing, reader, stat_blocks)
        return doubtful

    def _matches(
        self, marks: dict[PageFile, tuple[str, str]], exported: dict[str, WrittenFile], alone: bool
    ) -> dict[PageFile, Page]:
        """Finds the page that each file is. The surest way is tried first, on every file."""

        def namesakes(file: PageFile) -> list[pages.ListedPage]:
            return self._by_name.get(path_key(file.name), [])

        def as_exported(file: PageFile) -> list[str]:
            return [exported[file.path].page] if file.path in exported else []

        def as_players_copy(file: PageFile) -> list[str]:
            """Such a copy has no folder, and may have come without its export's list of files."""
            public = [p.id for p in namesakes(file) if p.listing.public or p.listing.shown]
            with suppress(Problem):
                text = page_files.read(file.place).text if public else ""
                return public if page_files.has_mark(text, page_files.PLAYERS_COPY) else []
            return []

        def as_imported(file: PageFile) -> list[str]:
            return [self._by_source.get(mark, "") for mark in marks[file]]

        def by_path(file: PageFile) -> list[str]:
            wanted = (file.name, file.folder)
            return [p.id for p in namesakes(file) if (p.name, p.listing.folder) == wanted]

        def in_any_case(file: PageFile) -> list[str]:
            # A file that comes alone may be from any folder that has been imported.
            if not namesakes(file):
                return []
            where = path_key(f"/{Path(file.place).parent.as_posix() if alone else file.folder}")
            folders = [(path_key(f"/{p.listing.folder}"), p.id) for p in namesakes(file)]
            folders.sort(key=lambda each: len(each[0]))
            return [
                k
                for f, k in folders[::-1]
                if where == f or (alone and where.endswith(f.rstrip("/")))
            ]

        ids: dict[PageFile, str] = {}
        index = self._campaign.index.load()
        for way in (as_exported, as_imported, by_path, in_any_case, as_players_copy):
            for file in marks:
                for key in () if file in ids else way(file):
                    if key in index and key not in self._matched:
                        ids[file] = key
                        self._matched.add(key)
                        break
        found = self._campaign.readable(index[key] for key in ids.values())
        by_id = {page.id: page for page in found if isinstance(page, Page)}
        return {file: by_id[key] for file, key in ids.items() if key in by_id}

    def _compared(
        self,
        item: ImportItem,
        theirs: Page,
        mine: Page,
        source: PageSource,
        written: WrittenFile | None,
    ) -> ImportItem:
        is_for_players = player_pages.is_players_copy(theirs) or (written and written.for_players)
        if is_for_players and not player_pages.is_players_copy(mine):
            return item._replace(status="same", theirs=mine, remarks=(player_pages.KEPT,))
        if theirs == mine:
            return item._replace(status="same")
        last, now = self._sources.get(mine.id), digest(mine.notes)
        if last and not (written or last.file == source.file or last.path == source.path):
            last = None
        if mine.trashed:
            why = "Yours is in the trash."
        elif now in (source.page, last and last.page, written and written.text):
            why = ""
        elif last or written:
            why = f"Yours has been changed since it was {'imported' if last else 'exported'}."
        else:
            why = "You have another page of that name in that folder."
        return item._replace(status="conflict" if why else "changed", why=why)


def _as_before_export(page: Page, mine: Page, written: WrittenFile | None) -> Page:
    """Takes back what an export changed to suit the names of files."""
    if written and (written.links or written.pictures):
        text = retargeted(page.notes, lambda target: written.links.get(target, target))
        if written.pictures:
            text = embedded_pictures.renamed(text, written.pictures)
            used = embedded_pictures.written_in(text)
            if all(map(mine.attached, used)):
                page = replace(page, attachments=mine.attachments)
        page = replace(page, notes=text)
    is_same = page.notes == page_files.with_plain_line_ends(mine.notes)
    return replace(page, notes=mine.notes) if is_same else page


def _remarks(listing: FolderListing, reader: PictureReader, stat_blocks: int) -> Iterator[str]:
    for path, why in sorted((listing.refused | reader.refused).items()):
        yield f"“{path}” is left out. {why}"
    if listing.others:
        yield f"Left out, as neither pages nor pictures: {some_named(listing.others, MOST_NAMED)}."
    if reader.unused:
        yield f"Left out, as no page shows them: {some_named(reader.unused, MOST_NAMED)}."
    if stat_blocks:
        yield f"Left out, as copies of records and not pages: {counted(stat_blocks, 'stat block')}."
