"""Keeps the campaign's clock and calendar, and each character's dated history."""

from collections.abc import Iterable

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.records.record_types import Character, HistoryEntry
from gamemanager.core.time.game_calendar import Calendar
from gamemanager.core.time.game_time import HOUR
from gamemanager.core.value import replace

CLOCK, CALENDAR = "clock", "calendar"
FIRST_MORNING = 8 * HOUR


def now(campaign: Campaign) -> int:
    """Minutes since the campaign's first midnight."""
    minutes = campaign.setting(CLOCK, int)
    return FIRST_MORNING if minutes is None else minutes


def calendar(campaign: Campaign) -> Calendar:
    return campaign.setting(CALENDAR, Calendar) or Calendar()


def date_of(campaign: Campaign, minutes: int) -> str:
    """Writes a moment on the clock in the words of the campaign's calendar."""
    return calendar(campaign).date(minutes)


def set_calendar(campaign: Campaign, new: Calendar, today: str = "", weekday: str = "") -> None:
    """Changes the calendar, and gives today a date in it. All else stays as far from today."""
    new, clock = new.with_today(today, now(campaign), weekday)
    settings = {CALENDAR: None if new == Calendar() else new, CLOCK: clock}
    campaign.commit("Change the calendar", settings=settings)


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
