"""Makes the record that a link to nothing names, and finds cheaply what may link to a record."""

import posixpath

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing import mentions
from gamemanager.app.campaign.indexing.link_resolver import place_of
from gamemanager.app.library import record_edits, roster
from gamemanager.app.notebook import pages
from gamemanager.core.errors import Problem
from gamemanager.core.markdown.link_names import link_key, target_parts
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Encounter, Page, PageTemplate, Record
from gamemanager.core.value import replace


def kind_in_path(target: str) -> str:
    """Returns the kind that a link such as [[NPCs/Wolf]] asks for, or else an empty text."""
    folder = link_key(target_parts(target).folder)
    named = (key for key, kind in KINDS.items() if link_key(kind.plural_title) == folder)
    return next((key for key in named if key != "page"), "")


def create_target(
    campaign: Campaign, source: Record, target: str, kind: str, template: PageTemplate = "plain"
) -> Record:
    """Adds a record to which the link then leads. A page goes beside the page that links to it."""
    path, name, _, _ = target_parts(target)
    if not name:
        raise Problem("This link has no name. Edit it to give it one.")
    if kind == "page":
        beside = source.folder if isinstance(source, Page) else ""
        if path and not path.startswith(("./", "../")):
            beside = ""
        folder = posixpath.normpath(f"/{beside}/{path}")
        return pages.new_page(campaign, name, folder, template)
    record = replace(record_edits.blank(campaign, kind), name=name)
    if isinstance(record, Encounter):
        record = roster.with_party(campaign, record)
    campaign.commit(f"Add {record.title}", [record])
    return record


def backlink_stamp(campaign: Campaign, record: Record) -> list[object]:
    """Returns a value that changes when the record's backlinks do, without reading any notes.

    It is empty if there are none.
    """
    place = place_of(record)
    wanted = [mentions.LINKS_TO + key for key in place.keys]
    ids = campaign.file.read(lambda file: file.mentions.ids(wanted)) - {record.id}
    told = campaign.file.read(lambda file: file.mentions.ids([mentions.CONCERNS + record.id]))
    # An evening changes with every roll, so only what its button shows is compared.
    evenings = [(e.id, e.name, e.trashed) for e in map(campaign.index.get, sorted(told)) if e]
    return [place, *map(campaign.index.get, sorted(ids)), *evenings] if ids or told else []
