"""Works out the files of a notebook that is exported as a folder of Markdown."""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkPlace, LinkResolver, place_of
from gamemanager.app.transfer import page_sources
from gamemanager.app.transfer.notebook import player_pages, record_pages
from gamemanager.core.markdown.front_matter import front_matter
from gamemanager.core.markdown.link_names import PIN, target_parts
from gamemanager.core.records.kinds import PLAYER_KINDS, prints_as_card
from gamemanager.core.records.portrait import Portrait
from gamemanager.core.records.record_types import Attachment, Page, RandomTable, Record
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.value import replace
from gamemanager.formats.markdown import embedded_pictures
from gamemanager.formats.markdown.file_names import FilePaths, safe_name
from gamemanager.formats.markdown.folder_writing import OutputFile
from gamemanager.formats.markdown.link_rewriting import retargeted
from gamemanager.formats.markdown.manifest import WrittenFile
from gamemanager.formats.markdown.page_files import digest

PICTURES = "Pictures"  # the folder for those that came from none


class FolderContents:
    def __init__(self, campaign: Campaign, ruleset: Ruleset[Any], step: Callable[[], None]) -> None:
        self._campaign, self._ruleset, self._step = campaign, ruleset, step
        self.paths = FilePaths()
        self.files: dict[str, OutputFile] = {}
        self.mark = digest(campaign.name)
        self._pictures: dict[Attachment, str] = {}  # the path of each

    def for_a_gm(self, records: Sequence[Record]) -> None:
        # Pages choose first, and among them those whose names can stay as they are.
        ordered = sorted(records, key=lambda r: (r.kind != "page", safe_name(r.title) != r.title))
        paths = {r.id: self.paths.file(place_of(r).folder, r.title, ".md") for r in ordered}
        records = [self._with_portrait(record) for record in records]
        texts = {record.id: self._text(record) for record in records}
        embedded = {r.id: self._place_pictures(r, texts[r.id], paths[r.id]) for r in records}
        finder = embedded_pictures.PictureFinder(self._pictures.values())
        places = {record.id: _place(record, paths[record.id]) for record in records}
        here = LinkResolver(self._campaign.file)
        there = LinkResolver(self._campaign.file, dict.fromkeys(self._campaign.index) | places)
        sources = page_sources.known(self._campaign)
        for record in records:
            self._step()
            text, links = _with_links_kept(texts[record.id], place_of(record), here, there, places)
            moved = {
                written: path
                for written, (path, content) in embedded[record.id].items()
                if not (found := finder.find(written, places[record.id].folder))
                or self.files[found].entry.digest != content
            }
            text = embedded_pictures.renamed(text, moved)
            if record.id in sources and sources[record.id].has_crlf and "\r" not in text:
                text = text.replace("\n", "\r\n")
            entry = WrittenFile("")
            if isinstance(record, Page | RandomTable):
                entry = WrittenFile("", page=record.id, text=digest(texts[record.id]), links=links)
                entry = replace(entry, pictures={new: old for old, new in moved.items()})
            self._add(paths[record.id], text.encode(), entry)

    def for_players(self, records: Sequence[Record]) -> None:
        entry = WrittenFile("", for_players=True)
        for page in player_pages.copies(self._campaign, records):
            self._step()
            path = self.paths.file("", page.title, ".md")
            self._add(path, page.notes.encode(), replace(entry, page=page.id))
            for file, key in ((each.file, each.digest) for each in page.attachments or ()):
                if data := self._campaign.picture(key):
                    self._add(f"{PICTURES}/{file}", data, entry)
        for record in filter(prints_as_card, (r for r in records if r.kind in PLAYER_KINDS)):
            text = record_pages.for_a_player(self._campaign, record, self._ruleset)
            path = self.paths.file(place_of(record).folder, record.title, ".md")
            self._add(path, text.encode(), entry)

    def empty_folders(self, folders: Iterable[str]) -> list[str]:
        return [self.paths.folder(folder) for folder in folders]

    def _add(self, path: str, data: bytes, entry: WrittenFile) -> None:
        self.files[path] = OutputFile(data, replace(entry, digest=digest(data), campaign=self.mark))

    def _with_portrait(self, record: Record) -> Record:
        """Attaches the portrait of a record that is not a page, as its last picture."""
        key = Portrait.parse(record.portrait).digest
        if isinstance(record, Page) or not (key and (data := self._campaign.picture(key))):
            return replace(record, portrait="")
        ending = "png" if data.startswith(b"\x89PNG") else "jpg"
        portrait = Attachment(f"Portrait {key[:8]}.{ending}", key)
        return replace(record, attachments=(*(record.attachments or ()), portrait))

    def _text(self, record: Record) -> str:
        if isinstance(record, Page):
            return record.notes
        portrait = record.attachments[-1].file if record.portrait and record.attachments else ""
        return record_pages.for_a_gm(self._campaign, record, self._ruleset, portrait)

    def _place_pictures(self, record: Record, text: str, own: str) -> dict[str, tuple[str, str]]:
        """Adds the pictures that the text shows. Returns each one's path and digest, as written."""
        found = {}
        for written in embedded_pictures.written_in(text) if record.attachments else ():
            key, name = record.attached(written), _name(written)
            same = [e for e in record.attachments or () if (e.digest, _name(e.file)) == (key, name)]
            if not same:
                continue
            wanted = same[-1].file
            if wanted.startswith(("./", "../")):
                wanted = posixpath.normpath(f"/{posixpath.dirname(own)}/{wanted}")
            elif "/" not in wanted and f"[[{written}" in text:
                wanted = f"{PICTURES}/{wanted}"
            attachment = Attachment(wanted, key)
            if attachment not in self._pictures and (data := self._campaign.picture(key)):
                folder, file = posixpath.split(wanted)
                stem, _, ending = file.rpartition(".")
                self._pictures[attachment] = self.paths.file(folder, stem, f".{ending}")
                self._add(self._pictures[attachment], data, WrittenFile(""))
            if path := self._pictures.get(attachment):
                found[written] = path, self.files[path].entry.digest
        return found


def _name(file: str) -> str:
    return file.rpartition("/")[2].casefold()


def _place(record: Record, path: str) -> LinkPlace:
    """Returns where the record's file is, with only those aliases that the file itself gives."""
    folder, name = posixpath.split(path.removesuffix(".md"))
    aliases = front_matter(record.notes).aliases if isinstance(record, Page) else ()
    return LinkPlace(record.id, record.kind, name, folder, aliases)


def _with_links_kept(
    text: str,
    source: LinkPlace,
    here: LinkResolver,
    there: LinkResolver,
    places: dict[str, LinkPlace],
) -> tuple[str, dict[str, str]]:
    """Rewrites the links that would lead astray among the files, and says what each had been."""
    earlier: dict[str, str] = {}

    def target(written: str) -> str:
        meant = here.resolve(written, source)
        if not (meant and (place := places.get(meant.id))):
            return written
        own = places[source.id]
        if not target_parts(written).pin and there.resolve(written, own) == place:
            return written
        new = there.target_for(place, own, like=written)
        new = there.target_for(place, own) if PIN in new else new
        earlier[new] = written
        return new

    return retargeted(text, target), earlier
