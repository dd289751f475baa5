"""Words the journal's entries about wounds, healing and experiences."""

import time
from collections.abc import Iterable, Sequence

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal import evenings
from gamemanager.core.records.gm_only_text import closed
from gamemanager.core.records.record_types import Character, Evening, JournalEntry, Record
from gamemanager.core.text import counted

MOST_AT_ONCE = 30
# Making a character gives such lines too, so by themselves they never start an evening.
_LEARNING = ("Learnt ", "Began training ")


def about(campaign: Campaign, who: Character, lines: Iterable[str], public: bool) -> JournalEntry:
    text = f"{closed(who.title)}: {'; '.join(map(closed, lines))}"
    return evenings.entry(campaign, "wound", text, [who.id], public)


def evening_after_edits(campaign: Campaign, edited: Sequence[Record]) -> list[Evening]:
    """Returns the evening to commit along with some edited sheets, if they did anything of note.

    An edit to an NPC is noted only while an evening is under way, since it is usually preparation.
    """
    changes = []
    for after in edited:
        if isinstance(after, Character) and after.history:
            before = campaign.get(after.id)
            if isinstance(before, Character) and len(after.history) > len(before.history):
                changes.append((after, campaign_time.changes(campaign, before, after)))
    changes = [(who, lines) for who, lines in changes if lines]
    of_agents = (line for who, lines in changes if who.kind == "agent" for line in lines)
    is_play = any(not line.startswith(_LEARNING) for line in of_agents)
    if not (changes and (is_play or evenings.current(campaign, time.time()))):
        return []
    entries = [about(campaign, who, told, who.kind == "agent") for who, told in changes]
    if rest := entries[MOST_AT_ONCE:]:
        more = f"And changes to {counted(len(rest), 'more sheet')}."
        entries[MOST_AT_ONCE:] = [evenings.entry(campaign, "wound", more)]
    return [evenings.with_entries(campaign, *entries)]
