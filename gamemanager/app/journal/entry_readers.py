"""Says what players may read of an entry in the journal."""

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.records.gm_only_text import visible
from gamemanager.core.records.record_types import JournalEntry, ProgressClock


def players_words(campaign: Campaign, entry: JournalEntry) -> str:
    """Returns what players may read of an entry, which is often nothing."""
    if not entry.public or entry.struck or is_of_private_clock(campaign, entry):
        return ""
    return visible(entry.text)


def is_of_private_clock(campaign: Campaign, entry: JournalEntry) -> bool:
    clocks = (campaign.get(key) for key in entry.records if entry.category == "clock")
    return any(isinstance(each, ProgressClock) and not each.public for each in clocks)
