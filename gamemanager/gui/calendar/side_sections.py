"""Builds the clocks and the coming events that are shown beside a page of the notebook."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtWidgets import QWidget

from gamemanager.app.calendar import clocks, events
from gamemanager.app.campaign import campaign_time
from gamemanager.core.records.record_types import Record
from gamemanager.core.time.game_calendar import how_soon
from gamemanager.gui.bound import Bound
from gamemanager.gui.calendar.clock_track import clock_cards
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import Button, label, tipped
from gamemanager.gui.widgets.layout import Rebuilt, column, row, section, shown_when

T = TypeVar("T")
MOST_CLOCKS, MOST_EVENTS = 8, 5


def _more(context: Context, left_out: Bound[int]) -> QWidget:
    button = Button("", partial(context.open_section, "calendar"), "flat")
    left_out.watch(lambda count: button.rename(f"{count} more in the calendar"))
    return shown_when(left_out, lambda count: count > 0, button)


def _kept(page: Bound[Record], read: Callable[[], tuple[T, ...]]) -> Bound[tuple[T, ...]]:
    """Reads once at each refresh of the page, however many widgets then ask."""
    kept = Bound.draft(read())
    page.on_refresh(lambda: kept.set(read()))
    return kept


def clock_section(context: Context, page: Bound[Record]) -> QWidget:
    found = _kept(page, lambda: tuple(clocks.all_clocks(context.campaign)))
    shown = found.derived(lambda every: every[:MOST_CLOCKS])
    cards = Rebuilt(shown, partial(clock_cards, context), lambda now: [each.id for each in now])
    more = _more(context, found.derived(lambda every: len(every) - MOST_CLOCKS))
    return shown_when(found, bool, section("Clocks", cards, more))


class _Coming(NamedTuple):
    id: str
    name: str
    soon: str
    date: str


def coming_section(context: Context, page: Bound[Record]) -> QWidget:
    campaign = context.campaign

    def read() -> tuple[_Coming, ...]:
        now, date = campaign_time.now(campaign), campaign_time.calendar(campaign).date
        coming = events.coming_up(campaign)
        return tuple(_Coming(e.id, e.title, how_soon(e.when, now), date(e.when)) for e in coming)

    def build(now: Bound[tuple[_Coming, ...]]) -> QWidget:
        lines = (
            row((RecordLink(e.id, e.name, ""), 1), tipped(label(e.soon, "hint"), e.date))
            for e in now.value[:MOST_EVENTS]
        )
        return column(*lines, gap=6)

    found = _kept(page, read)
    more = _more(context, found.derived(lambda every: len(every) - MOST_EVENTS))
    return shown_when(found, bool, section("Coming up", Rebuilt(found, build), more))
