"""Lets the GM tick the gear that players may add to their own sheets."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListView, QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.library import search
from gamemanager.app.transfer.sheet_files import sending
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.text import dotted
from gamemanager.gui.widgets.basics import Button, attempt, hint
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import column, heading, row, wrap
from gamemanager.gui.widgets.lists.rows_model import Index, RowsModel


class _GearModel(RowsModel[IndexEntry]):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent=parent)
        self.allowed: set[str] = set()

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        entry = self.rows[index.row()]
        if role == Qt.ItemDataRole.CheckStateRole:
            return Qt.CheckState.Checked if entry.id in self.allowed else Qt.CheckState.Unchecked
        is_text = role == Qt.ItemDataRole.DisplayRole
        return dotted(entry.name, KINDS[entry.kind].title) if is_text else None

    def allow(self, allowed: set[str]) -> None:
        self.allowed = allowed
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, 0))


class _TickedList(QListView):
    """Ticks a row on a click anywhere in it, or on the space bar."""

    def __init__(self, toggle: Callable[[int], None]) -> None:
        super().__init__()
        self._toggle = toggle
        self.setUniformItemSizes(True)
        self.setSpacing(2)
        self.clicked.connect(lambda index: toggle(index.row()))

    def keyboardSearch(self, text: str) -> None:
        if text == " " and self.currentIndex().isValid():
            self._toggle(self.currentIndex().row())
        else:
            super().keyboardSearch(text)


class GearChooser(QWidget):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign, self._model, self._count = campaign, _GearModel(self), hint()
        allowed = sending.allowed_gear(campaign)
        self._gear = sorted(sending.all_gear(campaign), key=lambda each: each.id in allowed)
        view = _TickedList(lambda place: self._toggle(self._model.rows[place]))
        view.setAccessibleName("Gear that players may have")
        view.setModel(self._model)
        self._filter = LineEdit("Filter the gear", placeholder="Filter by name, tag or notes")
        self._filter.typed.connect(lambda _: self._list())
        top = row(
            (self._filter, 1),
            Button("Tick these", partial(self._allow_listed, True)),
            Button("Untick these", partial(self._allow_listed, False)),
        )
        wrap(self, column(heading("Gear that players may have"), top, (view, 1), self._count))
        self._list()
        self._show_ticks()

    def _list(self) -> None:
        found = {e.id for e in search.matching(self._campaign, self._gear, self._filter.text())}
        self._model.show([each for each in self._gear if each.id in found])

    def _toggle(self, entry: IndexEntry) -> None:
        attempt(self, partial(self._allow, [entry], entry.id not in self._model.allowed))

    def _allow_listed(self, on: bool) -> None:
        self._allow(self._model.rows, on)

    def _allow(self, entries: Sequence[IndexEntry], on: bool) -> None:
        sending.allow_gear(self._campaign, {each.id: on for each in entries})
        self._show_ticks()

    def _show_ticks(self) -> None:
        self._model.allow(sending.allowed_gear(self._campaign))
        self._count.setText(
            f"Players can choose from {len(self._model.allowed):,} of {len(self._gear):,}. "
            "Gear that you make stays yours until you tick it. Carried gear always goes."
        )
