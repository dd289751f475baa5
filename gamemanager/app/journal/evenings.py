"""Adds entries to the journal, which has one record for each evening of play.

A feature puts what `with_entries` returns into its own commit, so undo takes both back together.
"""

import re
import time
from collections.abc import Iterable

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.records.record_types import Evening, JournalEntry
from gamemanager.core.value import replace

IDLE_SECONDS = 6 * 60 * 60
# Each entry rewrites its evening, and undo keeps a copy. So a longer one goes on in a new record.
MOST_ENTRIES = 300
_NUMBERED = re.compile(r"Evening (\d{1,6})\b")
_PART = re.compile(r"(.*), part (\d{1,6})")


def entry(
    campaign: Campaign, category: str, text: str, records: Iterable[str] = (), public: bool = False
) -> JournalEntry:
    """Returns an entry that is dated now, by the real clock and by the campaign's."""
    return JournalEntry(
        at=int(time.time()),
        when=campaign_time.now(campaign),
        category=category,
        text=text,
        records=tuple(records),
        public=public,
    )


def current(campaign: Campaign, at: float) -> Evening | None:
    """Returns the evening that was started last, unless it has been idle for six hours by then."""
    listed = campaign.index.of_kinds(["evening"])
    recent = campaign.readable(each for each in listed if at - each.changed < IDLE_SECONDS)
    running = (e for e in recent if isinstance(e, Evening) and at - e.last_active < IDLE_SECONDS)
    return max(running, key=lambda evening: evening.started, default=None)


def new_evening(campaign: Campaign, at: float | None = None) -> Evening:
    """Returns the next evening, which takes all new entries once it has been committed."""
    at = time.time() if at is None else at
    listed = campaign.index.of_kinds(["evening"])
    numbers = [int(found[1]) for each in listed if (found := _NUMBERED.match(each.name))]
    whole = sum(not _PART.fullmatch(each.name) for each in listed)
    running = current(campaign, at)
    # It must start after the one that it ends, even if the computer's clock has been put back.
    started = max(int(at), running.started + 1 if running else 0)
    return Evening(name=f"Evening {max([whole, *numbers]) + 1}", started=started)


def with_entries(campaign: Campaign, first: JournalEntry, *more: JournalEntry) -> Evening:
    """Returns the evening that is being played, with the entries added. Nothing is written."""
    campaign.refresh()
    evening = current(campaign, first.at) or new_evening(campaign, first.at)
    if len(evening.entries) >= MOST_ENTRIES:
        part = _PART.fullmatch(evening.title)
        name = f"{part[1]}, part {int(part[2]) + 1}" if part else f"{evening.title}, part 2"
        evening = Evening(name=name, started=max(first.at, evening.started + 1))
    return replace(evening, entries=(*evening.entries, first, *more))
