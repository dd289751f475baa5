"""Makes cards for conditions, talents and wounds, to hand to a player."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.printouts.print_subjects import subjects
from gamemanager.app.printouts.record_cards import credit
from gamemanager.core.card_content import Card, Stat, text, track
from gamemanager.core.combat.special.figures import SpecialFigures
from gamemanager.core.combat.special.wording import TIMERS, change_in_words
from gamemanager.core.records import player_visible
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import counted, dotted


def of_the_rules(campaign: Campaign, ruleset: Ruleset[Any]) -> Iterator[tuple[str, Card]]:
    """Yields a card for each one that the rules have, with a key that lasts between printings."""
    return _keyed(campaign, ruleset, "", None)


def of_characters(
    campaign: Campaign, ruleset: Ruleset[Any], ids: Iterable[str]
) -> Iterator[tuple[str, Card]]:
    """Yields a card for each that they have, and for each condition that their actions give."""
    given: dict[Card, None] = {}
    for key, record in subjects(campaign, ids):
        if isinstance(record, Character):
            yield from _keyed(campaign, ruleset, key, player_visible.for_a_player(record))
            given |= dict.fromkeys(_given_by(record, ruleset.engine.specials.figures))
    for number, card in enumerate(given):
        yield f"given/{card.title}/{number}", _finished(campaign, ruleset, card)


def _given_by(owner: Character, figures: SpecialFigures) -> Iterator[Card]:
    """Yields the conditions of special actions, naming neither the user nor the action."""
    for action in owner.special_actions or ():
        for result in (each for each in action.results if each.kind == "condition"):
            changes = {"Your rolls": result.own, "Rolls against you": result.against}
            stats = (Stat(change_in_words(figures, each), name) for name, each in changes.items())
            is_counted = result.until == "rounds"
            rounds = f" {counted(result.rounds, 'round')}" if is_counted else ""
            lasts = text(f"It lasts {TIMERS[result.until]}{rounds}.".replace(" their ", " your "))
            yield Card(
                result.condition_name,
                "Condition · house",
                tuple(stat for stat in stats if stat.value),
                (lasts, track("Rounds gone", result.rounds)) if is_counted else (lasts,),
                "condition",
            )


def _finished(campaign: Campaign, ruleset: Ruleset[Any], card: Card) -> Card:
    return card._replace(footer=credit(ruleset), deck=campaign.name)


def _keyed(
    campaign: Campaign, ruleset: Ruleset[Any], owner: str, who: Character | None
) -> Iterator[tuple[str, Card]]:
    seen = Counter[str]()
    for card in ruleset.engine.status_cards(campaign.rulebook.rules(ruleset), who):
        seen[card.title] += 1
        subtitle = dotted(card.subtitle, who.title if who else "")
        yield (
            f"{owner}/{card.title}/{seen[card.title]}",
            _finished(campaign, ruleset, card._replace(subtitle=subtitle)),
        )
