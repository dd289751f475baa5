"""Shows the Calendar: a line of events with today among them, and today's page with the clocks."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.calendar import clocks, events
from gamemanager.app.campaign import campaign_time
from gamemanager.core.combat.state import Badge
from gamemanager.core.records.record_types import CalendarEvent, ProgressClock
from gamemanager.core.time.game_calendar import how_soon
from gamemanager.gui.bound import Bound
from gamemanager.gui.calendar.calendar_form import STYLES, CalendarForm
from gamemanager.gui.calendar.clock_track import clock_cards
from gamemanager.gui.calendar.date_field import date_field
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.section_view import SectionPage, SectionView
from gamemanager.gui.widgets.basics import Button, attempt, hint, paragraph
from gamemanager.gui.widgets.inputs.fields import EntryLine
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    column,
    row,
    scrolled,
    section,
    shown_when,
    wrap,
)
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

TODAY = ""  # stands in the list among the events' ids


class CalendarPlace(SectionView):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._campaign = context, context.campaign
        self._events: dict[str, CalendarEvent] = {}
        self._chosen, self._is_listing = TODAY, False
        self._list = ListingView("Events", self._describe)
        self._list.setSelectionMode(self._list.SelectionMode.SingleSelection)
        self._list.picked.connect(self._picked)
        self._what = LineEdit("New event", placeholder="New event: what happens?")
        self._when = LineEdit("When", placeholder="When, such as “in 6 days”")
        self._what.returnPressed.connect(self._when.setFocus)
        self._when.returnPressed.connect(lambda: attempt(self, self._add))
        self.setFocusProxy(self._list)
        adding = column(self._what, row((self._when, 1), Button("Add", self._add)), gap=4)
        wrap(self, column(adding, (self._list, 1)))

    def enter(self, bookmark: Sequence[str]) -> None:
        self._chosen = next(iter(bookmark), TODAY)
        self.reload()

    def reload(self) -> None:
        now, entry = campaign_time.now(self._campaign), self._campaign.index.get(self._chosen)
        self._events = {each.id: each for each in events.all_events(self._campaign)}
        self._chosen = self._chosen if entry and not entry.trashed else TODAY
        listed = list(self._events)
        listed.insert(sum(each.when < now for each in self._events.values()), TODAY)
        rows = [listed.index(self._chosen)] if self._chosen in listed else []
        self._is_listing = True
        self._list.show_items(listed, rows)
        self._list.listings.redescribe()
        self._is_listing = False

    def chosen_ids(self) -> list[str]:
        return [self._chosen] if self._chosen else []

    def add_new(self) -> bool:
        self._what.setFocus()
        return True

    def page(self) -> SectionPage | None:
        if self._chosen:
            return None
        campaign = self._campaign

        def set_clock(minutes: int, typing: str) -> None:
            campaign.commit("Set the date", settings={campaign_time.CLOCK: minutes})

        now = Bound(partial(campaign_time.now, campaign), set_clock)
        return SectionPage("calendar", now, self._today)

    def _picked(self) -> None:
        if not self._is_listing and (chosen := self._list.chosen()):
            self._chosen = chosen[0]
            self.moved.emit()

    def _describe(self, key: str) -> Listing:
        calendar, now = campaign_time.calendar(self._campaign), campaign_time.now(self._campaign)
        if not (event := self._events.get(key)):
            return Listing("Today", calendar.date(now), (Badge("Now", "good"),))
        line = f"{calendar.date(event.when, with_weekday=False)} · {how_soon(event.when, now)}"
        return Listing(event.title, line, dim=event.when < now)

    def _add(self) -> None:
        events.add_event(self._campaign, self._what.text(), self._when.text())
        self._what.clear()
        self._when.clear()
        self._what.setFocus()

    def _add_clock(self, name: str) -> None:
        self._campaign.commit(f"Add {name}", [ProgressClock(name=name)])

    def _today(self, now: Bound[int]) -> QWidget:
        context, campaign = self._context, self._campaign
        title, style = paragraph(look="title"), paragraph(look="muted")
        now.derived(partial(campaign_time.date_of, campaign)).watch(title.setText)
        now.derived(lambda _: STYLES[campaign_time.calendar(campaign).style]).watch(style.setText)
        change = Button("Change the calendar…", lambda: CalendarForm(self, campaign))
        shown = now.derived(lambda _: tuple(clocks.all_clocks(campaign)))
        body = scrolled(
            section(
                "Clocks",
                shown_when(
                    shown,
                    lambda found: not found,
                    hint("A clock counts towards something, such as the police closing in."),
                ),
                Rebuilt(shown, partial(clock_cards, context), lambda v: [each.id for each in v]),
                EntryLine("New clock: what is coming?", self._add_clock, "add"),
            ),
            section(
                "Correct the date",
                row(date_field(context, now, "Date and time", ahead=False), STRETCH),
                hint("Setting it here heals nobody and ticks no clock. Pass time does."),
            ),
            gap=24,
        )
        return column(row((column(title, style, gap=0), 1), change), (body, 1), gap=0)
