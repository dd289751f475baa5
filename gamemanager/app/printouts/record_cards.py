"""Puts a record in the words of a card."""

from collections.abc import Collection
from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import variants
from gamemanager.core.card_content import Block, Card, in_section, part, prose, text, unbroken
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records import emblems, own_fields, player_visible
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import dotted

LONG_NOTES = 240  # letters, or about five lines of a poker card


def credit(ruleset: Ruleset[Any]) -> str:
    return f"{ruleset.name}, by {ruleset.author}"


def _elsewhere(campaign: Campaign, ruleset: Ruleset[Any], record: Character | Item) -> list[Block]:
    rulebook = campaign.rulebook
    others = [each for each in rulebook.rulesets if each is not ruleset]
    wounds = [
        text(wound, other.name)
        for other in (others if isinstance(record, Character) else [])
        for wound in rulebook.summary_under(other, record).wounds
    ]
    return part("Under other rules", wounds, section="wounds")


def _own_fields(campaign: Campaign, record: Character | Item) -> list[Block]:
    """Lists the GM's public fields: each counter, even at 0, and each text that is filled in."""
    if not isinstance(record, Character):
        return []
    on_sheet = own_fields.on_sheet(campaign.rulebook.own_fields, record)
    public = [each for each in on_sheet if not each.field.gm_only]
    lines = [text(e.text, e.field.name) for e in public if e.value and not e.field.counter]
    counts = dotted(*(unbroken(f"{e.field.name} {e.text}") for e in public if e.field.counter))
    return part("Details", lines, text(counts), section="details")


def _notes(record: Character | Item) -> list[Block]:
    notes = plain_notes(record)
    return in_section("long notes" if len(notes) > LONG_NOTES else "notes", prose(notes))


def card(
    campaign: Campaign,
    ruleset: Ruleset[Any],
    record: Character | Item,
    played: Collection[str] = (),
) -> Card:
    """Makes a card, which may be handed to a player and so has only what players may see.

    It has the figures of the variants in `played`, or else of those that the campaign plays.
    """
    record = player_visible.for_a_card(record)
    played = played or variants.in_campaign(campaign, ruleset)
    made = ruleset.engine.figures(record, campaign.rulebook.rules(ruleset), played)
    identity = KINDS[record.kind].title
    if isinstance(record, Character) and record.kind != "monster":
        identity = dotted(dotted(record.agency, record.role) or identity, str(record.age or ""))
    elif identity.casefold() in made.subtitle.casefold():  # as in “Small weapon”
        identity = ""
    dead = [text("", "Dead.")] if isinstance(record, Character) and record.dead else []
    plain = isinstance(record, Character) and not ruleset.sheet.filled(record)
    subtitle = dotted(
        identity,
        made.subtitle,
        "default figures" if plain else "",
        "house" if "house" in record.tags else "",
    )
    blocks = (
        *dead,
        *made.blocks,
        *(block for block in made.foot if not block.pinned),
        *_elsewhere(campaign, ruleset, record),
        *_own_fields(campaign, record),
        *_notes(record),
        *(block for block in made.foot if block.pinned),
    )
    return Card(
        record.title,
        subtitle,
        made.stats,
        blocks,
        record.kind,
        credit(ruleset),
        record.portrait,
        emblems.own_icon(record) or made.icon,
        record.colour or "",
        campaign.name,
    )
