"""Tells the typesetter where a record's links lead, and what its embeds show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkPlace, LinkResolver, place_of
from gamemanager.app.notebook.clues import clues_of
from gamemanager.app.notebook.links import EmbedTrail
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import notes, tree
from gamemanager.core.markdown.gradual_parser import blocks_in_turn
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Page, Record
from gamemanager.gui.notebook.reading.backlinks import icon_of
from gamemanager.gui.notebook.reading.clicks import LINK_ACTIONS
from gamemanager.printing.markdown.pieces import EmbedSlot
from gamemanager.printing.markdown.surroundings import InPlace, LinkLook, Surroundings


def readable_blocks(record: Record) -> Iterator[tree.Block]:
    """Yields the notes' blocks, and then the reason if the rest of them cannot be shown."""
    try:
        yield from blocks_in_turn(notes.markdown_of(record))
    except Problem as problem:
        words = tree.Words(f"{problem} The text is all kept, and can be edited.")
        yield tree.Callout(0, 0, (tree.Paragraph(0, 0, (words,)),), "warning")


@dataclass
class LiveSurroundings(Surroundings):
    campaign: Campaign
    record: Record
    resolver: LinkResolver
    trail: EmbedTrail
    inside: tuple[tuple[str, str], ...]

    def __post_init__(self) -> None:
        self.owner, self.is_live, self._place = self.record.id, True, place_of(self.record)

    @staticmethod
    def of(campaign: Campaign, record: Record) -> "LiveSurroundings":
        resolver = LinkResolver(campaign.file)
        return LiveSurroundings(campaign, record, resolver, EmbedTrail(), ((record.id, ""),))

    def _leads_to(self, link: tree.Link) -> LinkPlace | None:
        return self.resolver.resolve(link.target, self._place)

    def digest(self, picture: tree.Picture) -> str:
        return self.record.attached(picture.file)

    def link_look(self, link: tree.Link) -> LinkLook:
        place = self._leads_to(link)
        acts = place and place.kind in LINK_ACTIONS
        return LinkLook(bool(place), KINDS[place.kind].icon if place and acts else "")

    def embedded(self, link: tree.Link) -> InPlace | EmbedSlot | None:
        if not (place := self._leads_to(link)):
            return None
        record, anchor = self.campaign.read(place.id), link.anchor
        inside = self.trail.enter(self.inside, record, anchor)
        if not anchor and (not isinstance(record, Page) or record.template == "handout"):
            return EmbedSlot(self.owner, record.id)
        inner = replace(self, record=record, inside=inside)
        if not anchor:
            return InPlace(record.title, readable_blocks(record), inner, icon_of(record))
        if not (blocks := tree.section(tuple(readable_blocks(record)), anchor)):
            raise Problem(f"“{record.title}” has no part called “{anchor}”.")
        return InPlace(record.title, blocks, inner, icon_of(record))

    @cached_property
    def _dates(self) -> dict[int, int | None]:
        return {clue.box: clue.when for clue in clues_of(self.record)} if self.record.found else {}

    def clue_remark(self, item: tree.ListItem) -> str:
        when = self._dates.get(item.box)
        day = campaign_time.calendar(self.campaign).short_day
        return "" if when is None else f"found {day(when)}"
