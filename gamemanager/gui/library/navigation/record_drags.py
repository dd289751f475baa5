"""Lets records be dragged from the main window's lists to a page, another row or the sidebar."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView

from gamemanager.app.library import drops, party, record_edits, search
from gamemanager.gui.library.navigation.navigator import Navigator
from gamemanager.gui.library.sections import MIXED, SECTIONS, TRASH, Section
from gamemanager.gui.library.sidebar import SectionList
from gamemanager.gui.sheets.drop_landings import on_record
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.widgets import dragging
from gamemanager.gui.widgets.basics import finish_typing
from gamemanager.gui.widgets.dragging import RECORDS, Dragged, DragStarter, DropTarget, Landing
from gamemanager.gui.widgets.inputs.text_boxes import NotesField


class RecordDrags:
    def __init__(self, window: BaseWindow, navigator: Navigator, sections: SectionList) -> None:
        self._window, self._navigator, self._sections = window, navigator, sections
        self._context, self._campaign = window.context, window.context.campaign
        self._written_in = ""  # the id of the record whose text was last typed in
        navigator.pages.typing.state_changed.connect(self._note_writing)
        view = navigator.records.view
        view.setDragEnabled(True)  # so that a press on one of several chosen rows keeps them all
        view.clicked.connect(navigator.unpin)
        DragStarter(
            view.viewport(), lambda at: self._begin(view) if view.indexAt(at).isValid() else None
        )
        DropTarget(view.viewport(), partial(self._on_row, view))
        DropTarget(navigator.pages, self._on_page)
        DropTarget(sections.viewport(), self._on_section)
        navigator.records.table_made.connect(self._join_table)
        self._join_table()

    def _join_table(self) -> None:
        if table := self._navigator.records.table:
            table.view.drag_begun.connect(partial(self._begin, table.view))
            DropTarget(table.view.viewport(), partial(self._on_row, table.view))

    def _begin(self, view: QAbstractItemView) -> None:
        navigator, ids = self._navigator, self._navigator.chosen
        if not (ids and finish_typing()):
            return
        target = self._last_open(drops.taken_by(self._campaign, ids))
        if self._was_writing(ids, since=target):
            self._resume_writing()
        elif target and not navigator.is_wide:
            navigator.pin(target)
        if not dragging.carry(view, Dragged(RECORDS, ids, drops.called(self._campaign, ids))):
            navigator.unpin()

    def _note_writing(self) -> None:
        if isinstance(self._window.focusWidget(), NotesField):
            self._written_in = self._navigator.pages.record_id

    def _was_writing(self, dragged: Sequence[str], since: str = "") -> bool:
        """Says whether the records are likely to be meant as links in the text last written.

        That is so for a page seen after the record `since`, and for notes that were only just left.
        """
        row, recent = self._campaign.index.get(self._written_in), self._navigator.pages.recent
        if not row or row.trashed or row.id in dragged or self._navigator.is_wide:
            return False
        later = list(takewhile(lambda each: each != since, recent))
        return row.id in (later if row.kind == "page" else later[:2])

    def _resume_writing(self) -> None:
        self._navigator.pin(self._written_in)
        switches = self._navigator.pages.findChildren(QAbstractButton, "read or edit")
        for button in switches:
            if button.accessibleName() == "Edit" and not button.isChecked():
                button.click()

    def _last_open(self, kinds: tuple[str, ...]) -> str:
        """Returns the record of those kinds that was last looked at, or else last changed."""
        index = self._campaign.index
        seen = map(index.get, self._navigator.pages.recent)
        found = [each for each in seen if each and each.kind in kinds and not each.trashed]
        if not found and kinds == ("encounter",):
            found = search.in_order(index.of_kinds(kinds), "Last changed")
        return found[0].id if found else ""

    def _on_page(self, dragged: Dragged, point: QPoint) -> Landing | None:
        shown = self._navigator.pages.record_id
        if shown in dragged.ids and self._was_writing(dragged.ids):
            return Landing("Link to it", dwell=self._resume_writing)
        return on_record(self._window, self._context, shown, dragged)

    def _on_row(self, view: QAbstractItemView, dragged: Dragged, point: QPoint) -> Landing | None:
        if not (index := view.indexAt(point)).isValid():
            return None
        target = self._navigator.records.view.listings.items[index.row()].id
        landing = on_record(self._window, self._context, target, dragged)
        show = None if self._navigator.is_wide else partial(self._navigator.pin, target)
        box = view.visualRect(index)
        box.setLeft(0)
        box.setWidth(view.viewport().width())
        return landing and landing._replace(box=box, dwell=show)

    def _on_section(self, dragged: Dragged, point: QPoint) -> Landing | None:
        section, campaign, ids = self._sections.section_at(point), self._campaign, dragged.ids
        if not section or dragged.what != RECORDS or not all(i in campaign.index for i in ids):
            return None
        box, takers = self._sections.box_of(SECTIONS.index(section)), drops.taken_by(campaign, ids)
        if section is TRASH and not any(campaign.index[each].trashed for each in ids):
            return Landing("Delete", partial(record_edits.trash, campaign, list(ids)), box)
        if section.id == party.PARTY and takers == ("encounter",):
            return Landing("Join", partial(party.add, campaign, ids), box)
        kinds = tuple(kind for kind in takers if kind in section.kinds)
        if not kinds or section in MIXED:
            return None
        landing = on_record(self._window, self._context, self._last_open(kinds), dragged)
        return Landing("", landing.drop if landing else None, box, partial(self._open, section))

    def _open(self, section: Section) -> None:
        if section is not self._navigator.section:
            self._navigator.go(section)
