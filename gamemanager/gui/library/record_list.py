"""Shows the searchable list of records, or the table that the GM has chosen in its place."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.fight import runs
from gamemanager.app.library import game_setup, record_edits, search
from gamemanager.core.combat.state import Badge
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import CHARACTER_KINDS, ITEM_KINDS, Encounter
from gamemanager.core.ruleset import THREATS
from gamemanager.core.text import dotted, shortened
from gamemanager.gui.library.sections import AGENTS, AILING, EVERYTHING, TRASH, Section
from gamemanager.gui.shell.bulk_progress import bulk_progress
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.portraits import thumbnail
from gamemanager.gui.widgets.basics import (
    Button,
    Callback,
    finish_typing,
    label,
    menu_button,
    set_shown,
    tipped,
)
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import STRETCH, WidgetSlot, row
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

if TYPE_CHECKING:  # a list does not need it to start
    from gamemanager.gui.library.table.panel import RecordTablePanel

WIDE_PAD = (24, 16, 20, 4)
PAUSE_IN_TYPING = 200  # ms before the sheet follows a search
FITTING_FIRST = "fitting gear first"  # a preference
FIRST_ROWS = 60  # more than any screen shows


class RecordList(QWidget):
    moved = Signal()  # the choice of records has changed
    made = Signal(str, bool)  # a new record's id, and whether it still needs a name
    reshaped = Signal()  # `is_wide` has changed
    trash_asked = Signal()
    table_made = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._campaign = context, context.campaign
        self.section, self.tag = AGENTS, ""
        self.chosen: list[str] = []
        self._left_on: dict[str, list[str]] = {}  # what was chosen in each section
        self._rows: list[IndexEntry] = []
        self._is_starting = False  # while only the first rows are listed
        self._order = context.preferences.get("order", "A to Z")
        self._other_periods: dict[str, str] = {}  # of the gear that is listed last
        self._under_way: set[str] = set()  # the encounters that have an open fight
        self.filter = LineEdit("Filter")
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(self._filtered)
        self.view = ListingView("Records", self._describe)
        self.view.setSelectionMode(self.view.SelectionMode.ExtendedSelection)
        self.view.picture = partial(thumbnail, self._campaign)
        self.view.picked.connect(self._picked)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_IN_TYPING)
        self._pause.timeout.connect(self._settle_on_search)
        self._buttons = WidgetSlot()
        self.table: RecordTablePanel | None = None  # made when it is first wanted
        self.record_menu: QMenu | None = None
        self.is_table = False  # the section is a table, though one of its records may be open
        self.is_wide = False  # the table is on show, in place of the list and the page
        self._title = label(look="title")
        self._sort = menu_button("Sort", self._orders)
        self._columns = menu_button("Columns", lambda: self._table().column_choices())
        self._to_table = tipped(Button("Table", self.toggle_table), "Show these side by side")
        self._to_list = Button("List", self.toggle_table, icon="format-list-bulleted")
        self._back = Button("Back to the table", self.toggle_table, key="Esc", icon="table")
        views = (self._sort, self._columns, self._to_table, self._to_list)
        self._finding = row((self.filter, 1), *views, pad=(0, 0, 4, 0))
        self._top = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._top.setSpacing(8)
        for part in (self._title, self._back, self._finding, self._buttons):
            self._top.addWidget(part)
        self._layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(8)
        self._layout.addLayout(self._top)  # first, since the Tab key goes in the order of adding
        self._layout.addWidget(self.view, 1)
        for part in (self._title, self._back, self._columns, self._to_list):
            part.hide()

    def start_in(self, section: Section, chosen: Sequence[str]) -> bool:
        """Lists only the top of a long section, until `finish_starting`. Says whether it did."""
        index = self._campaign.index
        if index.is_loaded or self._order != "A to Z" or section is AILING or not section.kinds:
            return False
        if self._prefers_table(section) or _is_gear(section):
            return False
        self.section, self._is_starting = section, True
        self._rows = index.first_of_kinds(section.kinds, FIRST_ROWS)
        self.chosen = list(chosen) or [row.id for row in self._rows[:1]]
        self._buttons.hold(self._build_buttons())
        self._show()
        return True

    def finish_starting(self) -> None:
        if self._is_starting:
            self._gather()
            self._settle()

    def show_section(self, section: Section, tag: str = "", chosen: Sequence[str] = ()) -> None:
        self._left_on[self.section.name] = self.chosen[:1]
        self.section, self.tag = section, tag
        if section.opens_on_latest and not chosen:
            listed = self._campaign.index.of_kinds(section.kinds)
            chosen = [row.id for row in search.in_order(listed, "Last changed")[:1]]
        self.chosen = list(chosen or self._left_on.get(section.name, ()))
        self._rows = []
        self._take_shape()
        self.filter.clear()
        self._buttons.hold(self._build_buttons())
        self._gather()
        self._settle()

    def toggle_table(self) -> None:
        """Switches the section between a list and a table, or closes the page opened from it."""
        if not finish_typing():
            return
        if self.is_table and not self.is_wide:
            self._set_wide(True)
        else:
            self._context.preferences.put(f"table/{self.section.id}/shown", not self.is_table)
            self._take_shape()
        self._gather()
        self._settle()
        self.view.setFocus()

    def open_page(self) -> None:
        """Shows the page of what is chosen. A table gives way to a list in the same order."""
        if self.is_wide:
            self._set_wide(False)
            self._settle()
            self.view.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_open = self.is_table and not self.is_wide and self.view.hasFocus()
        if is_open and event.key() == Qt.Key.Key_Escape:
            self.toggle_table()
        else:
            super().keyPressEvent(event)

    def _prefers_table(self, section: Section) -> bool:
        return self._context.preferences.get(f"table/{section.id}/shown", False)

    def _table(self) -> "RecordTablePanel":
        if not self.table:
            from gamemanager.gui.library.table.panel import RecordTablePanel

            self.table = table = RecordTablePanel(self._context, lambda: self.record_menu)
            table.picked.connect(self._picked)
            table.reordered.connect(self._gather)
            table.open_asked.connect(self.open_page)
            table.trash_asked.connect(self.trash_asked)
            self._layout.addWidget(table, 1)
            self.table_made.emit()
        return self.table

    def _take_shape(self) -> None:
        self.is_table = self._prefers_table(self.section)
        if self.is_table:
            self._table().show_section(self.section.id, self.section.kinds)
            self._title.setText(
                f"Tagged {shortened(self.tag, 20)}" if self.tag else self.section.name
            )
        self._set_wide(self.is_table)

    def _set_wide(self, wide: bool) -> None:
        was_wide, self.is_wide = self.is_wide, wide
        had_focus = self.view.hasFocus()
        for part in (self._sort, self._to_table):
            set_shown(part, not self.is_table)
        set_shown(self._back, self.is_table and not wide)
        if wide == was_wide:
            return
        for each in (self._title, self._columns, self._to_list, self._table()):
            each.setVisible(wide)
        self.view.setVisible(not wide)
        self.view.setFocusProxy(self._table() if wide else None)  # type: ignore[arg-type]
        self.filter.setMaximumWidth(self.fontMetrics().height() * (14 if wide else 1000))
        ways = QBoxLayout.Direction
        self._top.setDirection(ways.LeftToRight if wide else ways.TopToBottom)
        self._top.removeWidget(self._buttons)
        self._top.insertWidget(2 if wide else 3, self._buttons)
        self._top.setStretch(0, int(wide))
        self._layout.setContentsMargins(*(WIDE_PAD if wide else (0, 0, 0, 0)))
        self.reshaped.emit()
        if had_focus:
            self.view.setFocus()

    def reload(self) -> None:
        """Follows a change to the campaign. If the chosen records have gone, it chooses another."""
        place = max(0, (self._table().view if self.is_wide else self.view).currentIndex().row())
        self._gather()
        here = {row.id for row in self._rows}
        if not self.chosen or not here.issuperset(self.chosen):
            shown = self.view.listings.items
            neighbour = [shown[min(place, len(shown) - 1)].id] if shown else []
            self.chosen = [each for each in self.chosen if each in here] or neighbour
            self._show()
            self.moved.emit()

    def scopes(self) -> dict[tuple[str, ...], str]:
        """Returns the sets of records that a command could mean, the likeliest first."""
        rows, listed = self._campaign.index, tuple(row.id for row in self.view.listings.items)
        chosen = tuple(each for each in self.chosen if each in rows)
        whole = f"Everything tagged {self.tag}" if self.tag else "Everything in this list"
        one = rows[chosen[0]].name if len(chosen) == 1 else f"The {len(chosen)} selected"
        scopes = [(chosen, one), (listed, f"{whole} ({len(listed)})")]
        return dict(scopes[::-1] if len(chosen) < 2 and (self.tag or not chosen) else scopes)

    def sort(self, order: str) -> None:
        self._order = order
        self._context.preferences.put("order", order)
        self._gather()

    def add_new(self, kind: str = "") -> None:
        kind = kind or next(iter(self.section.kinds), "agent")
        self.made.emit(record_edits.create(self._campaign, kind).id, True)

    def roll_agent(self) -> None:
        agent = record_edits.newcomer(self._campaign, self._context.chance)
        self._campaign.commit(f"Roll {agent.title}", [agent])
        self.made.emit(agent.id, False)

    def make_agent(self) -> None:
        from gamemanager.gui.making.window import MakingWindow  # not needed to start

        MakingWindow(self, self._context, lambda who: self.made.emit(who.id, False))

    def _gather(self) -> None:
        if self.section is TRASH:
            rows = self._campaign.index.in_trash()
        else:
            rows = self._campaign.index.of_kinds(self.section.kinds)
        if self.section is AILING:
            rows = [row for row in rows if row.ailing]
        if self.tag:
            tagged = {row.id for row in self._campaign.index.tagged(self.tag)}
            rows = [row for row in rows if row.id in tagged]
        is_reordered = self._order != "A to Z" and self._order in search.ORDERS
        is_gear = _is_gear(self.section)
        is_fitting_first = self._context.preferences.get(FITTING_FIRST, True)
        self._other_periods = last = game_setup.out_of_period(self._campaign) if is_gear else {}
        if "encounter" in self.section.kinds:
            self._under_way = {run.encounter for run in runs.unfinished(self._campaign)}
        if self.is_table:
            self._rows = self._table().in_order(rows)
        elif is_reordered:
            self._rows = search.in_order(rows, self._order)
        elif last and is_fitting_first:
            self._rows = sorted(rows, key=lambda row: row.id in last)
        else:
            self._rows = rows
        self._is_starting = False
        self._buttons.setEnabled(bool(rows) or self.section is not TRASH)
        self._show()

    def _show(self) -> list[int]:
        rows = search.matching(self._campaign, self._rows, self.filter.text())
        selected = _places(rows, set(self.chosen))
        self.view.when_empty = "Nothing matches." if self._rows else self.section.when_empty
        self.view.show_items(rows, selected)
        if self.is_wide:
            self._table().show_rows(rows, selected, self.view.when_empty)
        return selected

    def _filtered(self) -> None:
        self._show()
        self._pause.start()

    def _settle_on_search(self) -> None:
        """Chooses the record of exactly the name that was typed, if there is one."""
        if exact := search.exactly_named(self.view.listings.items[:1], self.filter.text()):
            self.chosen = [exact[0].id]
            self._show()
        self._settle()

    def _settle(self) -> None:
        self._pause.stop()
        shown, chosen = self.view.listings.items, set(self.chosen)
        self.chosen = [row.id for row in shown if row.id in chosen] or [r.id for r in shown[:1]]
        if selected := self._show():
            (self._table() if self.is_wide else self.view).reveal(selected[0])
        self.moved.emit()

    def _picked(self) -> None:
        self._pause.stop()
        if self.is_wide:
            self.chosen = self._table().chosen()
        else:
            self.chosen = [row.id for row in self.view.chosen()]
        self.moved.emit()

    def _orders(self) -> list[tuple[str, Callback | None]]:
        choices: list[tuple[str, Callback | None]] = [
            (o + ("  ✓" if o == self._order else ""), partial(self.sort, o)) for o in search.ORDERS
        ]
        preferences = self._context.preferences
        is_on = self._order == "A to Z" and preferences.get(FITTING_FIRST, True)

        def switch() -> None:
            preferences.put(FITTING_FIRST, not is_on)
            self.sort("A to Z")

        fitting = f"Other periods’ gear last{'  ✓' if is_on else ''}"
        return [*choices, ("", None), (fitting, switch)] if self._other_periods else choices

    def _build_buttons(self) -> QWidget | None:
        kinds = self.section.kinds
        if self.section is TRASH:
            return row(Button("Empty the trash", self._empty_trash), STRETCH)
        if self.section in (EVERYTHING, AILING):
            return None
        new = [Button(f"New {KINDS[kind].name}", partial(self.add_new, kind)) for kind in kinds]
        roll = Button("Roll one", self.roll_agent) if self.section is AGENTS else None
        if "npc" in kinds:
            levels = [(name, partial(self._roll_npc, level)) for level, name in enumerate(THREATS)]
            roll = menu_button("Roll one", lambda: levels)
        make = Button("Step by step", self.make_agent) if self.section is AGENTS else None
        return row(*new, roll, make and tipped(make, "Make a character, with guidance"), STRETCH)

    def _roll_npc(self, level: int) -> None:
        self.made.emit(record_edits.roll_npc(self._campaign, level, self._context.chance).id, False)

    def _empty_trash(self) -> None:
        with bulk_progress(self, self._campaign, "Deleting…") as progress:
            record_edits.purge(self._campaign, [row.id for row in self._rows], progress.reach)

    def _describe(self, row: IndexEntry) -> Listing:
        try:
            record = self._campaign.read(row.id)
            summary = self._campaign.rulebook.summary(record)
        except Problem:
            return Listing(row.name, badges=(Badge("Unreadable", "bad"),))
        if isinstance(record, Encounter):
            from gamemanager.app.rehearsal.remembered import last_verdict  # not needed to start

            if last := last_verdict(self._campaign, record):
                line = dotted(last.saved.brief, summary.line)
                summary = summary._replace(line=line, badges=last.badges)
            if row.id in self._under_way:
                summary = summary._replace(badges=(Badge("Under way", "warning"),))
        mixed = self.section in (EVERYTHING, TRASH)
        line = dotted(KINDS[row.kind].title if mixed or not summary.line else "", summary.line)
        line = "; ".join(summary.wounds) if self.section is AILING else line
        line = search.where_found(self._campaign, record, self.filter.text()) or line
        house: tuple[Badge, ...] = (Badge("house"),) if "house" in record.tags else ()
        house = (Badge(period),) if (period := self._other_periods.get(row.id)) else house
        pictured = row.kind in CHARACTER_KINDS or record.portrait
        return Listing(
            row.name, line, summary.badges + house, record.portrait if pictured else None
        )


def _is_gear(section: Section) -> bool:
    return bool(section.kinds) and all(kind in ITEM_KINDS for kind in section.kinds)


def _places(rows: Sequence[IndexEntry], ids: Collection[str]) -> list[int]:
    places = []
    for place, each in enumerate(rows if ids else ()):
        if each.id in ids:
            places.append(place)
            if len(places) == len(ids):
                break
    return places
