"""Makes cards for conditions, talents and wounds, to hand to a player."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.printouts.print_subjects import subjects
from gamemanager.app.printouts.record_cards import credit
from gamemanager.core.card_content import Card
from gamemanager.core.records import player_visible
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import dotted


def of_the_rules(campaign: Campaign, ruleset: Ruleset[Any]) -> Iterator[tuple[str, Card]]:
    """Yields a card for each one that the rules have, with a key that lasts between printings."""
    return _keyed(campaign, ruleset, "", None)


def of_characters(
    campaign: Campaign, ruleset: Ruleset[Any], ids: Iterable[str]
) -> Iterator[tuple[str, Card]]:
    """Yields a card for each one that these characters have, marked with whose it is."""
    for key, record in subjects(campaign, ids):
        if isinstance(record, Character):
            yield from _keyed(campaign, ruleset, key, player_visible.for_a_player(record))


def _keyed(
    campaign: Campaign, ruleset: Ruleset[Any], owner: str, who: Character | None
) -> Iterator[tuple[str, Card]]:
    seen = Counter[str]()
    for card in ruleset.engine.status_cards(campaign.rulebook.rules(ruleset), who):
        seen[card.title] += 1
        subtitle = dotted(card.subtitle, who.title if who else "")
        yield (
            f"{owner}/{card.title}/{seen[card.title]}",
            card._replace(subtitle=subtitle, footer=credit(ruleset), deck=campaign.name),
        )
