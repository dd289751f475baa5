"""Keeps the campaign's clock, and each character's dated history."""

from collections.abc import Iterable

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.game_time import HOUR
from gamemanager.core.records.record_types import Character, HistoryEntry
from gamemanager.core.value import replace

CLOCK = "clock"
FIRST_MORNING = 8 * HOUR


def now(campaign: Campaign) -> int:
    """Minutes since the campaign's first midnight."""
    minutes = campaign.setting(CLOCK, int)
    return FIRST_MORNING if minutes is None else minutes


def noted(character: Character, when: int, lines: Iterable[str]) -> Character:
    return replace(
        character, history=(*character.history, *(HistoryEntry(when, line) for line in lines))
    )


def changes(campaign: Campaign, before: Character, after: Character) -> list[str]:
    """Describes an edit to a sheet in words, if it is worth recording."""
    lines = [
        line for ruleset in campaign.rulebook.rulesets for line in ruleset.chronicle(before, after)
    ]
    if after.dead != before.dead:
        lines.append("Died" if after.dead else "Alive after all")
    return lines


def chronicled(campaign: Campaign, before: Character, after: Character) -> Character:
    if after.kind == "monster":
        return after
    return noted(after, now(campaign), changes(campaign, before, after))
