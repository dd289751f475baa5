"""Says what stands for a record that is embedded in a page, on the screen or on paper."""

from collections.abc import Iterator
from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party, roster, variants
from gamemanager.core.card_content import CardFigures
from gamemanager.core.records.record_types import Character, Encounter, Item
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import listed


def ruleset_for(campaign: Campaign, record: Character | Item) -> Ruleset[Any]:
    """Returns the rules in use, or else those that the record has some figures for."""
    in_use = party.rules_in_use(campaign)
    return next((r for r in (in_use, *campaign.rulebook.shown) if r.key in record.profiles), in_use)


def figures_of(campaign: Campaign, record: Character | Item) -> CardFigures:
    """Returns the GM's figures, under the rules that `ruleset_for` picks."""
    rulebook, ruleset = campaign.rulebook, ruleset_for(campaign, record)
    played = variants.in_campaign(campaign, ruleset)
    return ruleset.engine.figures(record, rulebook.rules(ruleset), played)


def _sides(campaign: Campaign, encounter: Encounter) -> Iterator[str]:
    members = set(party.member_ids(campaign))
    sides = dict.fromkeys(entry.side for entry in encounter.roster)
    for side in sorted(sides, key=lambda side: side != roster.SIDES[0]):
        rows = [(e, campaign.index.get(e.record)) for e in encounter.roster if e.side == side]
        present = [(e, row) for e, row in rows if row and not row.trashed and e.count]
        is_party = len(members) > 1 and members <= {row.id for _, row in present}
        names = [
            f"{entry.count} × {row.name}" if entry.count > 1 else row.name
            for entry, row in present
            if not (is_party and row.id in members)
        ]
        if names := ["the party"] * is_party + names:
            yield listed(names)


def who_fights(campaign: Campaign, encounter: Encounter) -> str:
    who = " against ".join(_sides(campaign, encounter))
    return who[:1].upper() + who[1:] or "Nobody is in it yet."
