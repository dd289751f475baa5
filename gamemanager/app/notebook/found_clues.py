"""Ticks a clue in play, which the journal records in the same undo step."""

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal import evenings
from gamemanager.app.notebook import clues, player_notes
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Evening, Record
from gamemanager.core.text import shortened
from gamemanager.core.value import replace

CATEGORY = "clue"


def toggle_clue(campaign: Campaign, record_id: str, box: int) -> bool:
    """Ticks or unticks the clue whose box is there, and says whether it is now found.

    Unticking takes the clue out of this evening's journal. An earlier evening's stays as it was.
    """
    record = campaign.read(record_id)
    clue = next((each for each in clues.clues_of(record) if each.box == box), None)
    if not clue:
        raise Problem("That clue has been moved or deleted. Look again, then repeat it.")
    changed = clues.ticked(record, box, not clue.found, campaign_time.now(campaign))
    seen = player_notes.clue_words(campaign, record, clue)
    entry = evenings.entry(
        campaign, CATEGORY, f"Found: {seen or clue.words}", [record.id], public=bool(seen)
    )
    evening: Evening | None
    if not clue.found:
        evening = evenings.with_entries(campaign, entry)
    elif evening := evenings.current(campaign, entry.at):
        same = (entry.category, entry.text, entry.records)
        kept = tuple(e for e in evening.entries if (e.category, e.text, e.records) != same)
        evening = replace(evening, entries=kept)
    written: list[Record] = [changed]
    if evening and isinstance(changed, Evening) and evening.id == changed.id:
        written = [replace(changed, entries=evening.entries)]  # the clue is in its own recap
    elif evening:
        written.append(evening)
    campaign.commit(f"{'Untick' if clue.found else 'Tick'} “{shortened(clue.words, 40)}”", written)
    return not clue.found
