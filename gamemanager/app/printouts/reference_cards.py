"""Puts the rules of a system in the words of reference cards."""

from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import variants
from gamemanager.app.printouts.record_cards import credit
from gamemanager.core.card_content import Card
from gamemanager.core.ruleset import Ruleset


def reference(campaign: Campaign, ruleset: Ruleset[Any]) -> list[Card]:
    played = variants.in_campaign(campaign, ruleset)
    cards = ruleset.engine.rule_cards(campaign.rulebook.rules(ruleset), played)
    return [
        each._replace(subtitle=f"{ruleset.name} rules", footer=credit(ruleset)) for each in cards
    ]
