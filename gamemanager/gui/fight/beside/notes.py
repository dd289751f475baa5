"""Shows an encounter's notes and its linked pages, as they now stand in the notebook."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gamemanager.core.records.record_types import Page
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.reading.live_view import LiveView
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, paragraph, set_shown, tipped
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.layout import STRETCH, column, row, wrap

NO_NOTES = "This encounter’s notes show here, and so do the pages that link to it or from it."
SCALE = 0.9


class _Reader(LiveView):
    """Follows a link to a page in place, so that the fight stays in front."""

    def __init__(self, context: Context, turn_to: Callable[[str], None]) -> None:
        super().__init__(context, scale=SCALE)
        self._turn_to = turn_to
        self.setAccessibleName("Notes")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves Enter to the fight

    def _go_to(self, record_id: str, anchor: str) -> None:
        if isinstance(self._context.campaign.get(record_id), Page):
            self._turn_to(record_id)
            if anchor:
                self.reveal(anchor)
        else:
            super()._go_to(record_id, anchor)


class FightNotes(QWidget):
    resized = Signal()  # `full_height` has changed

    def __init__(self, context: Context, encounter_id: str) -> None:
        super().__init__()
        self._context, self._encounter_id = context, encounter_id
        self._titles: dict[str, str] = {}
        self._visited: list[str] = []  # pages reached by their links
        self._chosen = Bound.draft("")
        self.view = _Reader(context, self._turn_to)
        self.chooser = Combo(self._chosen, lambda: self._titles, "Page")
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        edit = Button("Edit", lambda: context.open_record(self._chosen.value), "link")
        self._top = row((self.chooser, 1), tipped(edit, "Open this in the main window"))
        self._write = Button("Write some", partial(context.open_record, encounter_id), "link")
        self._empty = column(paragraph(NO_NOTES, "muted"), row(self._write, STRETCH), STRETCH)
        wrap(self, column(self._top, (self.view, 1), (self._empty, 1), gap=4))
        self._chosen.on_refresh(self._show)
        self.view.document().documentLayout().documentSizeChanged.connect(self.resized)

    @property
    def full_height(self) -> int:
        """Returns a height in which all of the notes fit, with a line to spare."""
        line = self.fontMetrics().height()
        if not self._titles:
            return line * 6
        return self._top.sizeHint().height() + round(self.view.document().size().height()) + line

    def offer(self, titles: dict[str, str]) -> None:
        """Lists those notes, and shows the chosen ones afresh."""
        pages = map(self._context.campaign.get, self._visited)
        self._titles = titles | {each.id: each.title for each in pages if each and not each.trashed}
        if self._chosen.value not in self._titles:
            self._chosen.set(next(iter(self._titles), ""))
        self._chosen.refresh()

    def _turn_to(self, page_id: str) -> None:
        if page_id not in self._titles:
            self._visited.append(page_id)
            self.offer(self._titles)
        self._chosen.set(page_id)

    def _show(self) -> None:
        campaign = self._context.campaign
        record = campaign.get(self._chosen.value)
        set_shown(self._top, record)
        set_shown(self.view, record)
        set_shown(self._empty, not record)
        set_shown(self._write, self._encounter_id in campaign.index)
        if record:
            self.view.show_record(record)
