"""Holds the rows and columns of a table, and fetches a record's cells when they are shown."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.library.table.columns import NAME_ID, RecordColumn, cell_values
from gamemanager.core.errors import Problem
from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.core.text import shortened
from gamemanager.gui.widgets.basics import as_tip
from gamemanager.gui.widgets.lists.rows_model import ROOT, Index

MOST_FETCHED = 500  # rows whose cells are kept
LONGEST_TIP = 600
_ROLES = Qt.ItemDataRole
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class RowCells(NamedTuple):
    values: list[CellValue | None]  # None where a column does not apply
    is_readable: bool = True


class RecordTableModel(QAbstractTableModel):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.rows: Sequence[IndexEntry] = ()
        self.columns: Sequence[RecordColumn] = ()
        self._fetched: dict[int, RowCells] = {}

    def show_columns(self, columns: Sequence[RecordColumn]) -> None:
        self.beginResetModel()
        self.columns, self._fetched = columns, {}
        self.endResetModel()

    def show_rows(self, rows: Sequence[IndexEntry]) -> None:
        """Shows the rows. If they are the same records in the same order, the selection stays."""
        is_same = len(rows) == len(self.rows) and all(
            old.id == new.id for old, new in zip(self.rows, rows, strict=True)
        )
        if not is_same:
            self.beginResetModel()
        self.rows, self._fetched = rows, {}
        if not is_same:
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(rows) - 1, len(self.columns) - 1)
            )

    def cells(self, row: int) -> RowCells:
        if row not in self._fetched:
            if len(self._fetched) >= MOST_FETCHED:
                del self._fetched[next(iter(self._fetched))]
            self._fetched[row] = self._fetch(self.rows[row])
        return self._fetched[row]

    def text(self, row: int, column: int) -> str:
        value = self.cells(row).values[column]
        return "" if value is None else str(value)

    def _fetch(self, entry: IndexEntry) -> RowCells:
        try:
            return RowCells(cell_values(self._campaign.read(entry.id), self.columns))
        except Problem:
            return RowCells([entry.name if c.id == NAME_ID else None for c in self.columns], False)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        row, column = self.rows[index.row()], self.columns[index.column()]
        can_edit = row.kind in column.cells.kinds and not (column.refusal or row.trashed)
        return _EDITABLE if can_edit else _FIXED

    def data(self, index: Index, role: int = _ROLES.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        if role in (_ROLES.DisplayRole, _ROLES.AccessibleTextRole):
            return self.text(index.row(), index.column())
        if role == _ROLES.ToolTipRole and len(text := self.text(index.row(), index.column())) > 12:
            return as_tip(shortened(text, LONGEST_TIP))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == _ROLES.ToolTipRole:
            return as_tip(f"{column.title} ({column.group})\n{column.cells.about}".strip())
        return column.heading if role in (_ROLES.DisplayRole, _ROLES.AccessibleTextRole) else None
