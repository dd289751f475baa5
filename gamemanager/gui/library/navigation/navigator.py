"""Decides what the main window shows beside the sidebar: a section, and the page of its choice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gamemanager.app.library import record_edits
from gamemanager.core.errors import Problem
from gamemanager.gui.library.navigation.visits import Trail, Visit
from gamemanager.gui.library.pages import Pages
from gamemanager.gui.library.record_list import RecordList
from gamemanager.gui.library.sections import (
    AGENTS,
    EVERYTHING,
    TRASH,
    Section,
    section_called,
    section_of,
)
from gamemanager.gui.library.selection import RecordSelection
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.section_view import SectionView
from gamemanager.gui.widgets.basics import finish_typing

PLACE = "place"  # the preference that holds the last section, and what was chosen in it


class Navigator(QObject):
    entered = Signal()  # a section has been opened
    turned = Signal()  # the choice of records, or the ways back and forward, may have changed

    def __init__(self, window: BaseWindow, open_fight: Callable[[str], None]) -> None:
        super().__init__(window)
        self._window, self._context = window, window.context
        self._campaign = window.context.campaign
        self.section, self.tag = AGENTS, ""
        self.records, self.pages = RecordList(window.context), Pages(window.context, open_fight)
        self.view: SectionView | None = None  # of the open section, unless that is a plain list
        self._views: dict[str, SectionView] = {}
        self.trail = Trail(Visit(AGENTS.id), self._exists)
        self._pinned = ""
        self._has_started = self._is_moving = False
        window.place("records", self.records)
        window.place("sheet", self.pages)
        self.records.moved.connect(self._picked)
        self.records.made.connect(self._made)
        self.records.reshaped.connect(self._place_records)
        self.pages.tab_changed.connect(self._amend)

    def start(self) -> None:
        """Lists the section that was open last time. Its page waits for `finish_starting`."""
        name, *chosen = self._context.preferences.get(PLACE, [AGENTS.id]) or [""]
        section = section_called(name) or AGENTS
        if chosen and section.kinds and not self._campaign.index.first_of_kinds(section.kinds, 1):
            section, chosen = AGENTS, []  # that was another campaign, and this one would look empty
        if not section.view and self.records.start_in(section, chosen):
            self.section = section
            self.entered.emit()
        else:
            self.go(section, "", chosen)
        self.focus_list()

    def finish_starting(self) -> None:
        try:
            self.records.finish_starting()
        except Problem as problem:  # `attempt` would clear what the banner says at the start
            self._window.banner.report(problem)
        self._has_started = True
        self._show_page()
        self.trail = Trail(self._visit(), self._exists)
        self.turned.emit()

    @property
    def chosen(self) -> list[str]:
        ids = self.view.chosen_ids() if self.view else self.records.chosen
        return [each for each in ids if each in self._campaign.index]

    @property
    def is_wide(self) -> bool:
        """Says whether a table or a section's own view has the window's width, with no page."""
        return self.section.full_width or (not self.view and self.records.is_wide)

    def selection(self) -> RecordSelection:
        return RecordSelection(self._window, self._campaign, self.chosen, self.go_to)

    def scopes(self) -> dict[tuple[str, ...], str]:
        """Returns the sets of records that a command could mean, the likeliest first."""
        if not self.view:
            return self.records.scopes()
        index, chosen = self._campaign.index, tuple(self.chosen)
        listed = tuple(row.id for row in index.of_kinds(self.section.kinds))
        some = index[chosen[0]].name if len(chosen) == 1 else f"These {len(chosen)}"
        scopes = {chosen: some} if chosen else {}
        if listed or not chosen:
            scopes.setdefault(listed, f"Everything in this list ({len(listed)})")
        return scopes

    def go(self, section: Section, tag: str = "", chosen: Sequence[str] = ()) -> None:
        with self._moving():
            self._enter(section, tag, chosen)
        self._arrive(self.trail.add)

    def go_to(self, ids: list[str]) -> None:
        """Opens records in the section that they belong to."""
        if (row := self._campaign.index.get(ids[0])) is None:
            raise Problem("That record has been deleted.")
        with self._moving():
            self._enter(section_of(row.kind, row.trashed), "", ids)
            if not self.view:
                self.records.open_page()
        self._arrive(self.trail.add)

    def step(self, way: int) -> None:
        """Goes back if the way is -1, and forward if it is 1."""
        if not finish_typing() or not (visit := self.trail.step(way)):
            return
        with self._moving():
            self._enter(section_called(visit.section) or AGENTS, visit.tag, visit.bookmark)
            if not (self.view or visit.is_wide):
                self.records.open_page()
            if visit.filter:
                self.records.filter.setText(visit.filter)
            self._show_page()
            self.pages.show_tab(visit.tab)
        self._arrive(self.trail.amend)

    def pin(self, record_id: str) -> None:
        """Shows a record's page beside a list of others, until something in that is chosen."""
        self._pinned = record_id
        self._arrive(self.trail.amend)

    def unpin(self) -> None:
        if self._pinned:
            self.pin("")

    def search(self, text: str) -> None:
        if self.section is not EVERYTHING or self.tag:
            self.go(EVERYTHING)
        self.records.filter.setText(text)
        self._amend()

    def add_new(self) -> None:
        if not (self.view and self.view.add_new()):
            if self.view:
                kind = next(iter(self.section.kinds), "agent")
                self._made(record_edits.create(self._campaign, kind).id, True)
            else:
                self.records.add_new()

    def start_filtering(self) -> bool:
        """Puts the focus in the section's filter. Returns False if it has none."""
        if self.view:
            return self.view.start_filtering()
        self.records.filter.setFocus()
        return True

    def focus_list(self) -> None:
        (self.view or self.records.view).setFocus()

    def reload(self, only_text: bool) -> None:
        """Follows a change to the campaign."""
        (self.view or self.records).reload()
        if not only_text:
            self._moved()  # other commands may apply now
        self.pages.refresh()

    @contextmanager
    def _moving(self) -> Iterator[None]:
        """Keeps the choices that a list makes on the way from being taken for the GM's."""
        was_moving, self._is_moving = self._is_moving, True
        try:
            yield
        finally:
            self._is_moving = was_moving

    def _enter(self, section: Section, tag: str, chosen: Sequence[str]) -> None:
        old, new = self.view or self.records, self._view_of(section)
        focus = self._window.focusWidget() or self._window
        had_focus = old.isAncestorOf(focus) or (
            section.full_width and self.pages.isAncestorOf(focus)
        )
        if had_focus or section.full_width:
            finish_typing()
        self.section, self.tag, self.view, self._pinned = section, tag, new, ""
        if section.full_width:
            self.pages.show_nothing()
        if old is not (new or self.records):
            old.hide()
        if new:
            self._window.part(QWidget, "shelf").setVisible(not section.full_width)
            new.enter(chosen)
        else:
            self.records.show_section(section, tag, chosen)
            self._window.part(QWidget, "shelf").setVisible(not self.is_wide)
        (new or self.records).show()
        if had_focus and old.isHidden():
            self.focus_list()
        self.entered.emit()

    def _place_records(self) -> None:
        """Puts a table where the page was, or a list back beside its page."""
        if self.is_wide:
            self.pages.show_nothing()
        self._window.place("sheet" if self.is_wide else "records", self.records)
        self._window.part(QWidget, "shelf").setVisible(not self.is_wide)
        self.records.show()

    def _view_of(self, section: Section) -> SectionView | None:
        if section.view and section.id not in self._views:
            view = self._views[section.id] = section.view(self._context)
            view.moved.connect(partial(self._view_moved, section))
            view.made.connect(self._made)
            self._window.place("sheet" if section.full_width else "records", view)
        return self._views.get(section.id)

    def _view_moved(self, section: Section) -> None:
        if section is self.section:
            self._picked()

    def _picked(self) -> None:
        self._pinned = ""
        self._moved()

    def _moved(self) -> None:
        """Follows a choice within a section. Only a click is a step that Back will retrace."""
        if not self._is_moving:
            is_click = bool(QApplication.mouseButtons() & Qt.MouseButton.LeftButton)
            is_click = is_click and len(self.chosen) < 2 and not self.is_wide
            is_step = is_click or self.is_wide != self.trail.here.is_wide
            self._arrive(self.trail.add if is_step else self.trail.amend)

    def _arrive(self, note: Callable[[Visit], None]) -> None:
        if self._has_started:
            with self._moving():
                self._show_page()
            note(visit := self._visit())
            self._context.preferences.put(PLACE, [visit.section, *visit.bookmark[:1]])
            self.turned.emit()

    def _amend(self) -> None:
        if not self._is_moving:
            self.trail.amend(self._visit())

    def _show_page(self) -> None:
        if self.is_wide:
            self.pages.show_nothing()
            return
        if self._pinned in self._campaign.index:
            self.pages.show_records(self.selection()._replace(ids=[self._pinned]), "")
        elif self.view and (page := self.view.page()):
            self.pages.show_page(page)
        else:
            when_empty = self.section.when_empty if self.view else self.records.view.when_empty
            self.pages.show_records(self.selection(), when_empty)

    def _visit(self) -> Visit:
        chosen, view = tuple(self.chosen), self.view
        return Visit(
            self.section.id,
            self.tag,
            tuple(view.bookmark()) if view else chosen,
            self.is_wide,
            () if self.is_wide else chosen,
            self.pages.tab,
            "" if view else self.records.filter.text(),
        )

    def _exists(self, visit: Visit) -> bool:
        rows = (self._campaign.index.get(each) for each in visit.records)
        in_trash = visit.section == TRASH.id
        return not visit.records or any(row and row.trashed == in_trash for row in rows)

    def _made(self, record_id: str, unnamed: bool) -> None:
        self.go_to([record_id])
        page = self.pages.content
        if unnamed and page and (name := page.findChild(QLineEdit, "name")):
            name.setFocus()
            name.selectAll()
