"""Writes a record that is not a page as a page of Markdown, so that links to it lead somewhere."""

from collections.abc import Iterator
from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver, place_of
from gamemanager.app.printouts import record_cards
from gamemanager.core.combat.logs.transcript import escaped
from gamemanager.core.markdown import notes
from gamemanager.core.random_tables.table_page import table_page
from gamemanager.core.records import player_visible
from gamemanager.core.records.kinds import KINDS, prints_as_card
from gamemanager.core.records.record_types import Character, Encounter, Item, RandomTable, Record
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import dotted
from gamemanager.core.value import replace
from gamemanager.formats.markdown import page_files, stat_block


def for_a_gm(campaign: Campaign, record: Record, ruleset: Ruleset[Any], portrait: str) -> str:
    """Returns the page. `portrait` is the file of the record's portrait, if it has one."""
    if isinstance(record, RandomTable):
        return table_page(record)
    if prints_as_card(record):
        parts = [stat_block.write(record_cards.card(campaign, ruleset, replace(record, notes="")))]
    else:
        line = dotted(KINDS[record.kind].title, record.summary_line())
        parts = [f"## {escaped(record.title)}", f"*{escaped(line)}*"]
    parts.append(f"![[{portrait}|200]]" if portrait else "")
    if isinstance(record, Encounter):
        parts.append("\n".join(_roster(campaign, record)))
    if isinstance(record, Character) and record.secret:
        lines = notes.escaped(record.secret).split("\n")
        parts.append("\n> ".join(("> [!secret] Secret", *lines)))
    parts.append(notes.markdown_of(record))
    text = "\n\n".join(part.rstrip() for part in parts if part.strip())
    return page_files.marked(f"{text}\n", page_files.STAT_BLOCK)


def for_a_player(campaign: Campaign, record: Character | Item, ruleset: Ruleset[Any]) -> str:
    card = record_cards.card(campaign, ruleset, player_visible.for_a_player(record))
    return page_files.marked(stat_block.write(card), page_files.STAT_BLOCK)


def _roster(campaign: Campaign, encounter: Encounter) -> Iterator[str]:
    resolver, source = LinkResolver(campaign.file), place_of(encounter)
    for entry in encounter.roster:
        if (who := campaign.get(entry.record)) and not who.trashed:
            link = f"[[{resolver.target_for(place_of(who), source)}]]"
            yield f"- {entry.count} × {dotted(link, escaped(entry.side))}"
