"""Ticks the clocks of segments, by hand or as time passes."""

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal import evenings
from gamemanager.core.errors import Problem, within
from gamemanager.core.records.record_types import JournalEntry, ProgressClock, Record
from gamemanager.core.time.game_time import DAY
from gamemanager.core.value import replace

MOST_SEGMENTS = 24
SLOWEST = 100 * 365 * DAY


def all_clocks(campaign: Campaign) -> list[ProgressClock]:
    """Returns the clocks outside the trash, from A to Z."""
    found = campaign.readable(campaign.index.of_kinds(["clock"]))
    return [each for each in found if isinstance(each, ProgressClock)]


def check(clock: ProgressClock) -> None:
    within("The number of segments", clock.segments, 1, MOST_SEGMENTS)
    within("The number filled", clock.filled, 0, clock.segments)
    within("The minutes for each segment", clock.every, 0, SLOWEST)
    within("The minutes towards the next segment", clock.elapsed, 0, max(0, clock.every - 1))


def is_full(clock: ProgressClock) -> bool:
    return clock.filled >= clock.segments


def fills_in(clock: ProgressClock) -> int | None:
    """Returns the minutes until time fills the clock, or None if it will not."""
    if is_full(clock) or not clock.every:
        return None
    return (clock.segments - clock.filled) * clock.every - clock.elapsed


def after(clock: ProgressClock, minutes: int) -> ProgressClock:
    """Returns the clock once so much time has passed. Time short of a segment is carried over."""
    if is_full(clock) or not clock.every:
        return clock
    ticks, elapsed = divmod(clock.elapsed + minutes, clock.every)
    filled = min(clock.segments, clock.filled + ticks)
    return replace(clock, filled=filled, elapsed=elapsed if filled < clock.segments else 0)


def state(clock: ProgressClock) -> str:
    """Says how far the clock has got, as the journal and the banner put it."""
    reached = "is full" if is_full(clock) else f"is at {clock.filled} of {clock.segments}"
    return f"The clock “{clock.title}” {reached}."


def filling_entry(campaign: Campaign, clock: ProgressClock) -> JournalEntry:
    return evenings.entry(campaign, "clock", state(clock), [clock.id], clock.public)


def set_filled(campaign: Campaign, clock_id: str, filled: int) -> ProgressClock:
    """Fills so many segments, and returns the clock. The journal is told if that fills it."""
    campaign.refresh()
    old = campaign.read(clock_id)
    if not isinstance(old, ProgressClock):
        raise Problem(f"“{old.title}” is not a clock.")
    new = replace(old, filled=max(0, min(filled, old.segments)))
    put: list[Record] = [new := replace(new, elapsed=0) if is_full(new) else new]
    if is_full(new) and not is_full(old):
        put.append(evenings.with_entries(campaign, filling_entry(campaign, new)))
    campaign.commit(f"Tick {new.title}", put)
    return new
