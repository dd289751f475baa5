"""Puts a record in the words of a card."""

from collections.abc import Collection
from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import variants
from gamemanager.core.card_content import Block, Card, CardDetail, part, prose, text
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records import own_fields, player_visible
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import dotted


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
    return part("Under other rules", wounds)


def field_lines(
    campaign: Campaign, record: Character | Item, gm_only: bool, detail: CardDetail = "card"
) -> list[Block]:
    """Returns the GM's own fields, either the public ones or the others.

    A card has only those that are filled in, and a sheet has room to write in the rest.
    """
    if not isinstance(record, Character):
        return []
    on_sheet = own_fields.on_sheet(campaign.rulebook.own_fields, record)
    values = [each for each in on_sheet if each.field.gm_only == gm_only]
    if detail != "card":
        return [
            text(each.text, each.field.name) if each.value else Block("blank", lead=each.field.name)
            for each in values
        ]
    filled = [each for each in values if each.value]
    counts = dotted(*(f"{each.field.name} {each.text}" for each in filled if each.field.counter))
    lines = [text(each.text, each.field.name) for each in filled if not each.field.counter]
    return [*lines, text(counts)] if counts else lines


def card(
    campaign: Campaign,
    ruleset: Ruleset[Any],
    record: Character | Item,
    detail: CardDetail = "card",
    played: Collection[str] = (),
) -> Card:
    """Makes a card, which may be handed to a player and so has only what players may see.

    It has the figures of the variants in `played`, or else of those that the campaign plays.
    """
    record = player_visible.for_a_card(record)
    played = played or variants.in_campaign(campaign, ruleset)
    made = ruleset.engine.figures(record, campaign.rulebook.rules(ruleset), detail, played)
    identity = KINDS[record.kind].title
    if isinstance(record, Character) and record.kind != "monster":
        identity = dotted(dotted(record.agency, record.role) or identity, str(record.age or ""))
    dead = [text("", "Dead.")] if isinstance(record, Character) and record.dead else []
    notes = part("Notes", prose(plain_notes(record)), spare=True) if detail == "card" else []
    plain = isinstance(record, Character) and not ruleset.sheet.filled(record)
    subtitle = dotted(
        identity,
        made.subtitle,
        "default figures" if plain else "",
        "house" if "house" in record.tags else "",
    )
    own = part("Details", field_lines(campaign, record, False, detail))
    blocks = (*dead, *made.blocks, *_elsewhere(campaign, ruleset, record), *own, *notes, *made.foot)
    return Card(
        record.title, subtitle, made.stats, blocks, record.kind, credit(ruleset), record.portrait
    )
