"""Asks how the campaign counts its days, and what today's date is."""

import re

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.core.text import as_it_looks, counted, dotted, shortened
from gamemanager.core.time.game_calendar import Calendar, CalendarStyle, Month
from gamemanager.core.value import Value, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import hint, paragraph, restyle
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo, segments
from gamemanager.gui.widgets.inputs.text_boxes import NotesField, TextField
from gamemanager.gui.widgets.layout import STRETCH, column, labelled, row, section, shown_when

STYLES: dict[CalendarStyle, str] = {
    "days": "Numbered days",
    "real": "Real dates",
    "own": "My own months",
}
ABOUT_DAYS = (
    "The campaign begins on Day 1, and counts on from there. You can change to real dates "
    "or to months of your own at any time, and back again."
)
_MONTH = re.compile(r"(.*?)[\s,:(]+(\d{1,6})(?: days?)?\)?")


class _Draft(Value, frozen=True):
    style: CalendarStyle
    months: str
    weekdays: str
    era: str
    real_today: str
    own_today: str
    weekday: str

    @property
    def today(self) -> str:
        return self.real_today if self.style == "real" else self.own_today

    @property
    def week(self) -> tuple[str, ...]:
        return tuple(filter(None, map(as_it_looks, self.weekdays.split(","))))

    def calendar(self) -> Calendar:
        months = []
        for line in filter(None, map(as_it_looks, self.months.splitlines())):
            if found := _MONTH.fullmatch(line):
                months.append(Month(found[1], int(found[2])))
            elif self.style == "own":
                raise Problem(f"“{shortened(line)}” needs its number of days, as in “Thaw 30”.")
        if self.style == "own" and not months:
            raise Problem("List the months, one on each line, as in “Thaw 30”.")
        return Calendar(
            style=self.style, months=tuple(months), weekdays=self.week, era=as_it_looks(self.era)
        )


class CalendarForm(Panel):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        self._campaign = campaign
        old, now = campaign_time.calendar(campaign), campaign_time.now(campaign)
        today = old.date(now, with_weekday=False)
        self._draft = draft = Bound.draft(
            _Draft(
                old.style,
                "\n".join(f"{each.name} {each.days}" for each in old.months),
                ", ".join(old.weekdays),
                old.era,
                today if old.style == "real" else "",
                today if old.style == "own" else "",
                old.weekday(now),
            )
        )
        months = NotesField(draft.part(lambda v: v.months), "Months", 6)
        months.setPlaceholderText("One on each line, with its days:\nThaw 30\nHighsun 31")
        week = TextField(draft.part(lambda v: v.weekdays), "Weekdays")
        week.setPlaceholderText("Optional, with commas between")
        era = TextField(draft.part(lambda v: v.era), "After the year")
        era.setPlaceholderText("Optional, such as AR")
        real = TextField(draft.part(lambda v: v.real_today), "Today is")
        real.setPlaceholderText("14 March 1998 21:00")
        own = TextField(draft.part(lambda v: v.own_today), "Today is")
        own.setPlaceholderText("3 Thaw 1492 21:00")
        weekday = Combo(
            draft.via(self._weekday, lambda v, name: replace(v, weekday=name)),
            lambda: {each: each for each in draft.value.week},
            "Today’s weekday",
        )
        weekday.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
        own_part = column(
            section("Months", months),
            labelled("Weekdays", (week, 1), width=12),
            labelled("After the year", (era, 1), width=12),
            labelled("Today is", shown_when(draft, lambda v: v.week, weekday), (own, 1), width=12),
        )
        self._preview = paragraph()
        content = column(
            row((segments(draft.part(lambda v: v.style), STYLES), 1)),
            shown_when(draft, lambda v: v.style == "days", paragraph(ABOUT_DAYS, "muted")),
            shown_when(draft, lambda v: v.style == "real", labelled("Today is", (real, 1))),
            shown_when(draft, lambda v: v.style == "own", own_part),
            self._preview,
            STRETCH,
            hint("No time passes. Events and histories stay as many days from today as they are."),
            gap=12,
        )
        super().__init__(
            parent, "The calendar", content, {"Use it": self._use}, (520, 520), modal=True
        )
        draft.watch(self._review)

    @staticmethod
    def _weekday(draft: _Draft) -> str:
        return draft.weekday if draft.weekday in draft.week else next(iter(draft.week), "")

    def _review(self, draft: _Draft) -> None:
        try:
            now = campaign_time.now(self._campaign)
            new, now = draft.calendar().with_today(draft.today, now, self._weekday(draft))
        except Problem as problem:
            restyle(self._preview, look="muted").setText(str(problem))
            return
        year = f"a year of {counted(sum(each.days for each in new.months), 'day')}"
        told = dotted(new.date(now), year if new.style == "own" else "")
        restyle(self._preview, look="strong").setText(told)

    def _use(self) -> None:
        draft = self._draft.value
        campaign_time.set_calendar(
            self._campaign, draft.calendar(), draft.today, self._weekday(draft)
        )
