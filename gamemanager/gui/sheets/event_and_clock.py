"""Builds the pages of an event and of a clock."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.calendar import clocks
from gamemanager.app.campaign import campaign_time
from gamemanager.app.library import record_edits
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import CalendarEvent, ProgressClock
from gamemanager.core.text import dotted
from gamemanager.core.time import game_time
from gamemanager.core.time.game_calendar import how_soon
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.calendar.clock_track import ClockTrack, outlook, show_button
from gamemanager.gui.calendar.date_field import QuietField, date_field
from gamemanager.gui.sheets import header
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, hint, label
from gamemanager.gui.widgets.inputs.choices import segments, tick
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import STRETCH, column, labelled, row, scrolled, shown_when


def _delete(context: Context, record_id: str) -> QWidget:
    return Button("Delete", partial(record_edits.trash, context.campaign, [record_id]))


def event_page(context: Context, event: Bound[CalendarEvent]) -> QWidget:
    soon = label(look="muted")
    event.derived(lambda v: how_soon(v.when, campaign_time.now(context.campaign))).watch(
        soon.setText
    )
    when = date_field(context, event.part(lambda v: v.when), "Date", ahead=True)
    top = header.header(context, event, label("Event", "muted"), _delete(context, event.value.id))
    body = scrolled(labelled("When", when, soon, STRETCH, width=5), header.notes(event, 10))
    return column(top, (body, 1), gap=0)


def _paced(clock: ProgressClock, every: int) -> ProgressClock:
    return replace(clock, every=every, elapsed=min(clock.elapsed, max(0, every - 1)))


def _pace(text: str) -> int:
    minutes = game_time.parse_span(text if text.strip()[:1].isdigit() else f"1 {text}")
    if not 0 < minutes <= clocks.SLOWEST:
        raise Problem("A segment takes from a minute to 100 years.")
    return minutes


def clock_page(context: Context, clock: Bound[ProgressClock]) -> QWidget:
    size = clock.via(
        lambda v: v.segments, lambda v, n: replace(v, segments=n, filled=min(v.filled, n))
    )
    timed = clock.via(
        lambda v: bool(v.every), lambda v, on: _paced(v, (v.every or game_time.DAY) if on else 0)
    )
    every = QuietField(
        clock.via(lambda v: v.every or game_time.DAY, _paced), "Every", _pace, game_time.span
    )
    state = label(look="muted")
    clock.watch(lambda v: state.setText(dotted(f"{v.filled} of {v.segments}", outlook(v))))
    top = header.header(
        context,
        clock,
        label("Clock", "muted"),
        _delete(context, clock.value.id),
    )
    body = scrolled(
        column(ClockTrack(context, clock, 2.4), state, gap=4),
        labelled("Segments", stepper(size, "Segments", 1, clocks.MOST_SEGMENTS), STRETCH),
        labelled(
            "It fills",
            segments(timed, {False: "By hand", True: "As time passes"}),
            shown_when(timed, bool, row(label("one segment every"), every.snug())),
            STRETCH,
        ),
        column(
            row(
                tick(clock.part(lambda v: v.public), "Public"),
                show_button(context, clock, "Show to the players"),
                STRETCH,
            ),
            hint("The players may be shown a public clock’s name and segments, but not its notes."),
            gap=2,
        ),
        header.notes(clock),
    )
    return column(top, (body, 1), gap=0)
