"""Shows the page of whatever is selected, on the right-hand side of the main window."""

from collections.abc import Callable
from typing import Any, assert_never

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal.sheet_entries import evening_after_edits
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import (
    CalendarEvent,
    Character,
    Encounter,
    Evening,
    Item,
    Page,
    ProgressClock,
    RandomTable,
    Record,
)
from gamemanager.core.text import counted, listed, shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.library.selection import RecordSelection
from gamemanager.gui.sheets.reusable_sheet import ReusableSheet
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.section_view import SectionPage
from gamemanager.gui.shell.typing_saver import TypingSaver
from gamemanager.gui.widgets.basics import Button, finish_typing, menu_button, paragraph, restyle
from gamemanager.gui.widgets.layout import FLUSH, STRETCH, WidgetSlot, column, flow

PAD = (24, 16, 20, 0)
MOST_NAMED, MOST_RECENT = 12, 200


def stored(campaign: Campaign, record_id: str) -> Bound[Any]:
    """Binds to a record in the campaign. Once it is deleted, it reads as it last was."""
    row = campaign.index[record_id]
    record = campaign.read(record_id)

    def read() -> Record:
        nonlocal row, record
        if (now := campaign.index.get(record_id, row)) != row:
            row, record = now, campaign.read(record_id)
        return record

    def write(new: Record, typing: str) -> None:
        journal: list[Evening] = []
        if isinstance(record, Character) and isinstance(new, Character) and not typing:
            new = campaign_time.chronicled(campaign, record, new)
            journal = evening_after_edits(campaign, [new])
        campaign.commit(f"Edit {record.title}", [new, *journal], typing=typing)

    return Bound(read, write)


class Pages(WidgetSlot):
    tab_changed = Signal()
    _chosen: RecordSelection  # what the page of a record is showing

    def __init__(self, context: Context, open_fight: Callable[[str], None]) -> None:
        super().__init__()
        self._context, self._open_fight = context, open_fight
        self.typing = TypingSaver(self, context.campaign)
        self._showing: object = None
        self.record_id = ""  # of the record whose page this is, if it is one's
        self.recent: list[str] = []  # the records whose pages have been shown, the latest first
        self._tabs: QTabWidget | None = None
        self._bound: Bound[Any] = Bound.draft(None)
        self._release: Callable[[], None] = lambda: None

    def refresh(self) -> None:
        self._bound.refresh()

    @property
    def tab(self) -> str:
        """The title of the tab that the page is open at, if it has tabs."""
        return self._tabs.tabText(self._tabs.currentIndex()) if self._tabs else ""

    def show_tab(self, title: str) -> None:
        if tabs := self._tabs:
            titles = [tabs.tabText(place) for place in range(tabs.count())]
            tabs.setCurrentIndex(titles.index(title) if title in titles else tabs.currentIndex())

    def show_page(self, page: SectionPage) -> None:
        self.record_id = ""
        self._turn_to(*page)

    def show_nothing(self) -> None:
        self.typing.save_or_give_up()
        self._release()
        self._showing, self._bound, self._release = None, Bound.draft(None), lambda: None
        self._tabs, self.record_id = None, ""
        self.hold(None)

    def show_records(self, chosen: RecordSelection, when_empty: str) -> None:
        rows = [chosen.campaign.index[each] for each in chosen.ids]
        self.record_id = rows[0].id if len(rows) == 1 else ""
        self.recent = list(dict.fromkeys((self.record_id, *self.recent)))[:MOST_RECENT]
        key: object = [(row.id, row.trashed) for row in rows] or when_empty
        title = rows[0].name if len(rows) == 1 else f"{counted(len(rows), 'record')} selected"
        remark = "In the trash." if rows and rows[0].trashed else ""
        if len(rows) > 1:
            names = [shortened(row.name, 40) for row in rows[:MOST_NAMED]]
            names += [f"{len(rows) - MOST_NAMED:,} more"] if len(rows) > MOST_NAMED else []
            remark = f"{listed(names)}. {remark}".strip()
        elif not rows:
            title, remark = "Nothing selected", when_empty
        elif not remark:
            try:
                bound = stored(chosen.campaign, rows[0].id)
                key = [key, chosen.campaign.rulebook.hidden]
                self._chosen = chosen
                if not self._point_at(key, bound):
                    self._turn_to(key, bound, self._sheet)
                return
            except Problem as problem:
                remark = str(problem)
        offered = [command for command, callback in chosen.callbacks().items() if callback]
        self._turn_to((key, offered), Bound.draft(None), lambda _: _commands(title, remark, chosen))

    def _point_at(self, key: object, bound: Bound[Any]) -> bool:
        """Shows a record on the page that is up, and returns False if it cannot be reused."""
        if key == self._showing or not isinstance(bound.value, Character | Page):
            return False
        sheet = self.content.findChild(ReusableSheet) if self.content else None
        if not (sheet and sheet.can_show(bound.value)):
            return False
        self._showing = None  # in case a part of the record turns out to be unreadable
        sheet.point_at(bound)
        self._showing = key
        return True

    def _turn_to(
        self, key: object, bound: Bound[Any], build: Callable[[Bound[Any]], QWidget]
    ) -> None:
        if key == self._showing:
            return
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            finish_typing()
        self.typing.save_or_give_up()
        if key == self._showing:  # saving has turned the page already
            return
        fork, release = bound.fork(self.typing)
        built = build(fork)
        page = column(built, pad=FLUSH if built.property("edges") == "flush" else PAD)
        self._release()
        self._showing, self._bound, self._release = key, fork, release
        self._tabs = page.findChild(QTabWidget)
        if self._tabs:
            self._tabs.currentChanged.connect(self.tab_changed)
        self.hold(page)

    def _sheet(self, record: Bound[Any]) -> QWidget:
        from gamemanager.gui.party import membership
        from gamemanager.gui.sheets import character, encounter, item  # not needed to start

        shown: Record = record.value
        if isinstance(shown, Character):
            enlist = menu_button("Add to encounter", lambda: self._chosen.encounters())
            campaign = self._context.campaign

            def page(who: Bound[Character]) -> QWidget:
                return character.page(self._context, who, membership.switch(campaign, who), enlist)

            return ReusableSheet(campaign, record, page)
        if isinstance(shown, Item):
            return item.page(self._context, record)
        if isinstance(shown, Encounter):
            return encounter.page(self._context, record, self._open_fight)
        if isinstance(shown, Evening):
            from gamemanager.gui.journal import evening_page

            return evening_page.page(self._context, record)
        if isinstance(shown, Page):
            from gamemanager.gui.notebook.page_sheet import PageSheet

            context = self._context
            sheet = ReusableSheet(context.campaign, record, lambda each: PageSheet(context, each))
            return restyle(sheet, edges="flush")
        if isinstance(shown, RandomTable):
            from gamemanager.gui.sheets.random_table import TableSheet

            return TableSheet(self._context, record)
        if isinstance(shown, ProgressClock | CalendarEvent):
            from gamemanager.gui.sheets.event_and_clock import clock_page, event_page

            build = clock_page if isinstance(shown, ProgressClock) else event_page
            return build(self._context, record)
        assert_never(shown)  # so that mypy asks for the page of a new kind of record


def _commands(title: str, remark: str, chosen: RecordSelection) -> QWidget:
    buttons = [
        Button(command.title, callback)
        for command, callback in chosen.callbacks().items()
        if callback
    ]
    enlist = menu_button("Add to encounter", chosen.encounters) if chosen.can_fight else None
    return column(
        paragraph(title, "title"),
        paragraph(remark, "muted") if remark else None,
        flow(enlist, *buttons),
        STRETCH,
        gap=12,
    )
