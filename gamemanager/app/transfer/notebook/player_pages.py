"""Builds the copies of pages that players may be given, in a folder or in a file."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook import pages, player_notes
from gamemanager.core.errors import at
from gamemanager.core.markdown import tree
from gamemanager.core.markdown.link_names import link_name
from gamemanager.core.records import gm_only_text
from gamemanager.core.records.record_types import Attachment, Page, Record
from gamemanager.core.text import counted, shortened
from gamemanager.formats.markdown import page_files
from gamemanager.formats.markdown.file_names import FilePaths
from gamemanager.formats.markdown.tree_writing import TreeWriter

KEPT = "This is the players’ copy, so your own page stays as it is."


class PublicPages(NamedTuple):
    ids: list[str]
    kept_back: int  # how many of the pages that were asked for are not among them


def is_players_copy(page: Record) -> bool:
    return page_files.has_mark(page.notes, page_files.PLAYERS_COPY)


def public_among(campaign: Campaign, ids: Collection[str] | None) -> PublicPages:
    """Returns the handouts that were shown and the public pages, of those ids or of all."""
    wanted = None if ids is None else set(ids)
    asked = [p for p in pages.listed_pages(campaign) if wanted is None or p.id in wanted]
    public = [page.id for page in asked if page.listing.public or page.listing.shown]
    return PublicPages(public, len(asked) - len(public))


def left_out(count: int) -> str:
    return f"Left out, as neither shown nor public: {counted(count, 'page')}."


def copies(campaign: Campaign, records: Iterable[Record]) -> list[Page]:
    """Returns a new page for each that is public, written from what players may read of it.

    A copy has none of the GM's folders, tags or front matter, and its pictures have new names.
    """
    public = [r for r in records if isinstance(r, Page) and player_notes.is_public(r)]
    paths = FilePaths()
    names = {page.id: paths.file("", link_name(_public_title(page)), "") for page in public}
    return [_copy(campaign, page, names) for page in public]


def _public_title(page: Page) -> str:
    return gm_only_text.visible(page.title) or "Handout"


def _copy(campaign: Campaign, page: Page, names: dict[str, str]) -> Page:
    title, shown = _public_title(page), dict[str, Attachment]()

    def picture_file(picture: tree.Picture) -> str:
        if picture.digest not in shown:
            ending = "png" if campaign.picture(picture.digest).startswith(b"\x89PNG") else "jpg"
            file = f"Picture {picture.digest[:8]}.{ending}"
            shown[picture.digest] = Attachment(file, picture.digest)
        return shown[picture.digest].file

    writer = TreeWriter(lambda link: names.get(link.target, ""), picture_file)
    with at(f"“{shortened(page.title)}”"):
        text = writer.text(player_notes.for_a_file(campaign, page))
    return Page(
        id=page.id,
        name=title if link_name(title) == names[page.id] else names[page.id],
        notes=page_files.marked(f"{text}\n", page_files.PLAYERS_COPY),
        template="handout" if page.shown else "plain",
        public=True,
        attachments=tuple(shown.values()) or msgspec.UNSET,
    )
