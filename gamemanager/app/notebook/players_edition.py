"""Writes an evening as the players may read it."""

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal.entry_readers import players_words
from gamemanager.app.notebook import player_notes
from gamemanager.core.markdown import notes
from gamemanager.core.records.gm_only_text import visible
from gamemanager.core.records.record_types import Evening


def players_edition(campaign: Campaign, evening: Evening) -> str:
    """Returns plain text that suits a chat or an email, or nothing if players may see none."""
    length = len(notes.markdown_of(evening))
    recap = notes.plain_text(player_notes.passage_for_players(campaign, evening, 0, length))
    days: list[tuple[int, list[str]]] = []
    for entry in evening.entries:
        if words := players_words(campaign, entry):
            if not days or days[-1][0] != entry.when:
                days.append((entry.when, []))
            days[-1][1].append("• " + "\n  ".join(filter(None, words.splitlines())))
    told = ["\n".join((campaign_time.date_of(campaign, when), *lines)) for when, lines in days]
    parts = (visible(evening.name), recap, *told) if recap or told else ()
    return "\n\n".join(filter(None, parts))
