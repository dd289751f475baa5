"""Builds what the players' screen is given, and records that it has been shown."""

from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal import evenings
from gamemanager.app.notebook import player_notes
from gamemanager.app.notebook.exhibits import (
    ClockExhibit,
    ClockFace,
    Exhibit,
    PageExhibit,
    PassageExhibit,
    PictureExhibit,
    PortraitExhibit,
)
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import tree
from gamemanager.core.records import gm_only_text
from gamemanager.core.records.portrait import Portrait
from gamemanager.core.records.record_types import Page, ProgressClock, Record
from gamemanager.core.text import shortened
from gamemanager.core.value import replace

NOTHING = "There is nothing here that the players may see."


class Slide(NamedTuple):
    """Holds all that the players' screen knows of what it shows."""

    title: str = ""
    blocks: tree.Blocks = ()
    picture: str = ""  # the digest of one that fills the screen
    clock: ClockFace | None = None


def slide_of(campaign: Campaign, exhibit: Exhibit) -> Slide:
    """Returns what the players would see, or raises a Problem if that is nothing."""
    if isinstance(exhibit, PictureExhibit):
        return _picture(campaign, exhibit.digest)
    record = campaign.read(exhibit.record_id)
    if record.trashed:
        raise Problem(f"“{shortened(record.title)}” is in the trash. Restore it first.")
    if isinstance(exhibit, ClockExhibit):
        if not (isinstance(record, ProgressClock) and record.public):
            raise Problem("Only a public clock can be shown to the players.")
        return Slide(_public_name(record), clock=ClockFace(record.filled, record.segments))
    if isinstance(exhibit, PortraitExhibit):
        slide = _picture(campaign, Portrait.parse(record.portrait).digest)
        return slide._replace(title=_public_name(record)) if exhibit.with_name else slide
    if isinstance(exhibit, PassageExhibit):
        return _text(player_notes.passage_for_players(campaign, record, exhibit.start, exhibit.end))
    slide = _text(player_notes.for_players(campaign, record, exhibit.anchor))
    is_titled = exhibit.anchor or slide.picture or isinstance(slide.blocks[0], tree.Heading)
    return slide if is_titled else slide._replace(title=_public_name(record))


def _public_name(record: Record) -> str:
    return gm_only_text.visible(record.name)


def _picture(campaign: Campaign, digest: str) -> Slide:
    if not (digest and campaign.picture(digest)):
        raise Problem("There is no picture to show.")
    return Slide(picture=digest)


def _text(blocks: tree.Blocks) -> Slide:
    every = list(tree.walk(blocks))
    inlines = [each for block in every for each in tree.inlines_of(block)]
    seen = [each for each in inlines if isinstance(each, tree.Picture) or each.text.strip()]
    has_code = any(isinstance(block, tree.CodeBlock) for block in every)
    if not (seen or has_code):
        raise Problem(NOTHING)
    if len(seen) == 1 and isinstance(seen[0], tree.Picture) and not has_code:
        return Slide(picture=seen[0].digest)
    return Slide(blocks=blocks)


def description(campaign: Campaign, exhibit: Exhibit) -> str:
    """Says what the exhibit is, in words for the GM alone."""
    listed = campaign.index.get(exhibit.record_id)
    name = listed.name if listed else ""
    if isinstance(exhibit, PictureExhibit):
        return f"A picture from {name}" if name else "A picture"
    if isinstance(exhibit, PortraitExhibit):
        return f"Portrait of {name}"
    is_part = isinstance(exhibit, PassageExhibit) or (
        isinstance(exhibit, PageExhibit) and exhibit.anchor
    )
    return f"Part of {name}" if is_part else name


def whole_page(campaign: Campaign, exhibit: Exhibit) -> Page | None:
    """Returns the page, if the exhibit is all of one."""
    if not isinstance(exhibit, PageExhibit) or exhibit.anchor:
        return None
    record = campaign.get(exhibit.record_id)
    return record if isinstance(record, Page) else None


def record_showing(campaign: Campaign, exhibit: Exhibit) -> None:
    """Marks a whole page as shown and writes the journal, once in an evening and in one step."""
    if not (page := whole_page(campaign, exhibit)):
        return
    text = f"Shown to the players: {_public_name(page) or 'a handout'}"
    entry = evenings.entry(campaign, "handout", text, [page.id], public=True)
    running = evenings.current(campaign, entry.at)
    earlier = running.entries if running else ()
    is_told = any((each.category, each.records) == ("handout", (page.id,)) for each in earlier)
    put: list[Record] = [] if page.shown else [replace(page, shown=True)]
    if not is_told:
        put.append(evenings.with_entries(campaign, entry))
    campaign.commit(f"Show “{shortened(page.title, 40)}”", put)
