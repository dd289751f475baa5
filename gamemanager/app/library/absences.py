"""Monsters that have been driven off, and when they come back."""

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.value import Value

AWAY = "away"


class Absence(Value, frozen=True):
    name: str
    record: str
    encounter: str
    place: str  # the encounter's name
    until: int


def current(campaign: Campaign) -> tuple[Absence, ...]:
    now = campaign_time.now(campaign)
    return tuple(
        each for each in campaign.setting(AWAY, tuple[Absence, ...]) or () if each.until > now
    )
