"""Finds the notes that a GM wants in view during a fight."""

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook import links
from gamemanager.core.records.record_types import Encounter


def notes_at_hand(campaign: Campaign, encounter_id: str) -> dict[str, str]:
    """Returns titles by id: the encounter, the pages that it links to, and those linking to it."""
    encounter = campaign.get(encounter_id)
    if not isinstance(encounter, Encounter):
        return {}
    found = {encounter.id: "This encounter"} if encounter.notes.strip() else {}
    linking_in = (each.source for each in links.backlinks(campaign, encounter))
    places = (*links.linked_from(campaign, encounter), *linking_in)
    return found | {each.id: each.name for each in places if each.kind == "page"}
