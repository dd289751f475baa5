"""Lists and adds the calendar's events."""

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import CalendarEvent


def all_events(campaign: Campaign) -> list[CalendarEvent]:
    """Returns the events outside the trash, the earliest first."""
    found = campaign.readable(campaign.index.of_kinds(["event"]))
    return sorted((e for e in found if isinstance(e, CalendarEvent)), key=lambda e: e.when)


def coming_up(campaign: Campaign) -> list[CalendarEvent]:
    """Returns the events that are happening now or are still to come."""
    now = campaign_time.now(campaign)
    return [each for each in all_events(campaign) if each.when >= now]


def add_event(campaign: Campaign, name: str, when: str) -> CalendarEvent:
    """Adds an event on a date in the calendar's own words, or at a time such as “in 6 days”."""
    if not name.strip():
        raise Problem("Say what happens.")
    if not when.strip():
        raise Problem("Say when it happens, such as “in 6 days”.")
    moment = campaign_time.calendar(campaign).parse(when, campaign_time.now(campaign), ahead=True)
    event = CalendarEvent(name=name.strip(), when=moment)
    campaign.commit(f"Add {event.title}", [event])
    return event
