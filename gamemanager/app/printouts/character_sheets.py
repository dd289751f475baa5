"""Puts a character in the words of a full sheet."""

from typing import Any, Literal

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.printouts.record_cards import card, field_lines
from gamemanager.core.card_content import Block, Card, Stat, blanks, part, prose, text
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records import player_visible
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import dotted

RECENT_HISTORY = 12
Edition = Literal["player", "gm"]


def is_for(character: Character, edition: Edition) -> bool:
    """Says whether a record may be printed in that edition. A monster's figures are secret."""
    return edition == "gm" or character.kind != "monster"


def sheet(
    campaign: Campaign, ruleset: Ruleset[Any], character: Character, edition: Edition
) -> Card:
    """Makes a full sheet. The player's edition is made from only what players may see."""
    for_gm = edition == "gm"
    character = character if for_gm else player_visible.for_a_player(character)
    page = card(campaign, ruleset, character, "sheet")
    history = [
        text(entry.text, campaign_time.date_of(campaign, entry.when))
        for entry in character.history[-RECENT_HISTORY:]
    ]
    hidden = field_lines(campaign, character, True, "sheet") if for_gm else []
    more = [
        *part("Everyday carry", text(", ".join(character.carry))),
        *part("Family", [text(relative.relation, relative.name) for relative in character.family]),
        *part("Notes", prose(plain_notes(character)), blanks(4)),
        *part("GM only", prose(character.secret), hidden),
        *part("Recent history", history),
    ]
    footer = dotted(page.footer, "the GM’s edition" if for_gm else "")
    return page._replace(blocks=(*page.blocks, *more), footer=footer)


def blank_sheet(campaign: Campaign, ruleset: Ruleset[Any]) -> Card:
    page = card(campaign, ruleset, Character(name="", kind="agent"), "blank")
    identity = [Block("blank", lead=name) for name in ("Name", "Agency", "Role", "Age")]
    more = [
        *part("Everyday carry", blanks(2)),
        *part("Family", blanks(3)),
        *part("Notes", blanks(6)),
    ]
    stats = tuple(Stat("", stat.label) for stat in page.stats)
    return page._replace(
        title="Character sheet",
        subtitle=ruleset.name,
        stats=stats,
        blocks=(*identity, *page.blocks, *more),
    )
