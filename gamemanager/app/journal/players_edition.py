"""Writes an evening as the players may read it."""

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook import player_notes
from gamemanager.core import game_time
from gamemanager.core.markdown import notes
from gamemanager.core.records.gm_only_text import visible
from gamemanager.core.records.record_types import Evening, JournalEntry, ProgressClock


def players_words(campaign: Campaign, entry: JournalEntry) -> str:
    """Returns what players may read of an entry, which is often nothing."""
    if not entry.public or entry.struck or is_of_private_clock(campaign, entry):
        return ""
    return visible(entry.text)


def is_of_private_clock(campaign: Campaign, entry: JournalEntry) -> bool:
    clocks = (campaign.get(key) for key in entry.records if entry.category == "clock")
    return any(isinstance(each, ProgressClock) and not each.public for each in clocks)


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
    told = ["\n".join((game_time.date(when), *lines)) for when, lines in days]
    parts = (visible(evening.name), recap, *told) if recap or told else ()
    return "\n\n".join(filter(None, parts))
