"""Fills the bar across the top of the main window."""

from functools import partial

from gamemanager.app.campaign import campaign_time
from gamemanager.app.fight import runs
from gamemanager.core.text import shortened
from gamemanager.gui.library.navigation.navigator import Navigator
from gamemanager.gui.library.navigation.visits import Visit
from gamemanager.gui.library.sections import AGENTS, CALENDAR, EVERYTHING, section_called
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.widgets.basics import Button, Callback, label, squeezable, tipped
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import row
from gamemanager.gui.widgets.painting.icons import themed_icon

LONGEST_DATE = 36  # letters; the GM's own months and weekdays can have long names
WAYS = {-1: ("Back", "arrow-left"), 1: ("Forward", "arrow-right")}


class TopBar:
    def __init__(
        self, window: BaseWindow, navigator: Navigator, pass_time: Callback, printing: Callback
    ) -> None:
        self._context, self._navigator = window.context, navigator
        self._campaign = window.context.campaign
        self._arrows = {
            way: Button("", partial(navigator.step, way), "flat", icon=icon)
            for way, (_, icon) in WAYS.items()
        }
        for way, arrow in self._arrows.items():
            arrow.setAccessibleName(WAYS[way][0])
            arrow.setEnabled(False)
        self._title = squeezable(label(look="name"))
        self._date = Button("", partial(navigator.go, CALENDAR), "flat", icon="calendar")
        tipped(self._date, "Open the calendar")
        self.search = search = LineEdit("Search everything")
        search.addAction(themed_icon("magnify", "muted"), search.ActionPosition.LeadingPosition)
        search.setMaximumWidth(search.fontMetrics().height() * 14)
        search.typed.connect(navigator.search)
        search.returnPressed.connect(navigator.focus_list)
        self._resume = Button("Resume", self._resume_latest, "primary", icon="sword-cross")
        print_button = Button("Print", printing, icon="printer")
        window.place(
            "identity",
            row(*self._arrows.values(), gap=0),
            self._title,
            self._date,
            Button("Pass time", pass_time),
        )
        players = Button("Players’ screen", self._context.players.open, icon="monitor")
        window.place("tools", (search, 1), players, print_button, self._resume)
        navigator.entered.connect(self._show_search)
        navigator.turned.connect(self._show_ways)

    def refresh(self) -> None:
        campaign = self._campaign
        tipped(self._title, str(campaign.file.path)).setText(shortened(campaign.name))
        date = campaign_time.date_of(campaign, campaign_time.now(campaign))
        self._date.rename(shortened(date, LONGEST_DATE))
        unfinished = runs.unfinished(campaign)
        self._resume.setVisible(bool(unfinished))
        self._resume.rename(f"Resume “{shortened(unfinished[0].name, 16)}”" if unfinished else "")

    def _resume_latest(self) -> None:
        self._context.open_fight(runs.unfinished(self._campaign)[0].id)

    def _show_search(self) -> None:
        if self._navigator.section is not EVERYTHING:
            self.search.clear()

    def _show_ways(self) -> None:
        for way, arrow in self._arrows.items():
            visit = self._navigator.trail.peek(way)
            arrow.setEnabled(visit is not None)
            tipped(arrow, f"{WAYS[way][0]} to {self._name_of(visit)}" if visit else "")

    def _name_of(self, visit: Visit) -> str:
        entry = self._campaign.index.get(visit.records[0]) if len(visit.records) == 1 else None
        return shortened(entry.name) if entry else (section_called(visit.section) or AGENTS).name
