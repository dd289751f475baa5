"""Sets the values of a campaign's own fields, and finds the sheets that hold any.

The fields are `campaign.rulebook.own_fields`. `app.transfer.exporting.columns` has their columns.
"""

from collections.abc import Iterator

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import OwnField
from gamemanager.core.records.record_types import CHARACTER_KINDS, Character


def counters(campaign: Campaign) -> list[OwnField]:
    """Returns the counters that are on every sheet, in the GM's order."""
    return [field for field in campaign.rulebook.own_fields if field.counter]


def set_value(campaign: Campaign, record_id: str, field: OwnField, typed: str) -> None:
    """Sets a field from what was typed, which for a counter may be a change such as “+50”."""
    who = campaign.read(record_id)
    if not isinstance(who, Character):
        raise Problem(f"“{who.title}” has no sheet to hold {field.name}.")
    before = own_fields.value_of(who, field)
    value = (
        own_fields.typed_count(typed, before)
        if isinstance(before, int)
        else " ".join(typed.split())
    )
    changed = own_fields.with_value(campaign.rulebook.own_fields, who, field, value)
    campaign.commit(f"Change {who.title}’s {field.name}", [changed])


def holders(campaign: Campaign) -> Iterator[Character]:
    """Yields every character that holds a value of any field, even those in the trash."""
    rows = [row.id for row in campaign.index.values() if row.kind in CHARACTER_KINDS]
    likely = [key for key, body in campaign.json_of(rows) if body and b'_fields":' in body]
    found = campaign.readable(campaign.index[key] for key in likely)
    return (who for who in found if isinstance(who, Character) and own_fields.held(who))
