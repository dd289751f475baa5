"""Finds the characters that hold a value of any of the GM's own fields."""

from collections.abc import Callable, Iterator

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.records import own_fields
from gamemanager.core.records.record_types import CHARACTER_KINDS, Character


def every(
    campaign: Campaign, progress: Callable[[int, int], None] = lambda done, total: None
) -> Iterator[Character]:
    """Yields every character that holds a value of any field, even those in the trash."""
    rows = [row.id for row in campaign.index.values() if row.kind in CHARACTER_KINDS]
    likely = []
    for key, body in campaign.json_of(rows):
        progress(0, len(rows))
        if body and b'_fields":' in body:
            likely.append(key)
    for done, who in enumerate(campaign.readable(campaign.index[key] for key in likely)):
        progress(done, len(likely))
        if isinstance(who, Character) and own_fields.held(who):
            yield who
