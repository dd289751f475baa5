"""Changes, copies and pastes the selected cells of a table."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QApplication

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library.table import edits
from gamemanager.app.library.table.columns import NAME_ID, RecordColumn, cell_values
from gamemanager.app.library.table.edits import CellEdit, RefusedCell
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.formats import clipboard_cells
from gamemanager.gui.library.table.model import RecordTableModel
from gamemanager.gui.library.table.view import RecordTableView
from gamemanager.gui.shell.bulk_progress import bulk_progress
from gamemanager.gui.widgets.basics import attempt
from gamemanager.gui.widgets.lists.rows_model import Index
from gamemanager.gui.widgets.progress import ProgressPanel


class CellCommands:
    def __init__(self, campaign: Campaign, model: RecordTableModel, view: RecordTableView) -> None:
        self._campaign, self._model, self._view = campaign, model, view

    def editing(self, index: Index) -> tuple[RecordColumn, str, Callable[[str], bool]]:
        """Returns a cell's column and text, and a function that sets it in all selected rows."""
        model, column = self._model, self._model.columns[index.column()]
        selected = self._view.selected_rows()
        rows = selected if index.row() in selected and column.id != NAME_ID else [index.row()]
        ids = [model.rows[row].id for row in rows if model.rows[row].kind in column.cells.kinds]

        def change(text: str) -> bool:
            return attempt(self._view, partial(self._set, edits.typed(ids, column, text)))

        choices = edits.open_choices(self._campaign, model.rows[index.row()].id, column)
        offering = column._replace(cells=column.cells._replace(choices=choices))
        text = model.text(index.row(), index.column())
        is_debt = column.is_counter and text.startswith("-")  # which would be read as a change
        return offering, f"={text}" if is_debt else text, change

    def edit_column(self, column: int) -> None:
        """Opens the editor of a column, for all the selected rows."""
        view, rows = self._view, self._view.selected_rows()
        kinds = self._model.columns[column].cells.kinds
        first = next((row for row in rows if self._model.rows[row].kind in kinds), -1)
        view.select_cells(rows, [column], first)
        view.scrollTo(view.currentIndex())
        view.edit(view.currentIndex())

    def say_why_fixed(self) -> None:
        index = self._view.currentIndex()
        row, column = self._model.rows[index.row()], self._model.columns[index.column()]
        if row.trashed:
            raise Problem(f"“{row.name}” is in the trash. Restore it to change it.")
        if row.kind not in column.cells.kinds:
            raise Problem(f"{column.title} does not apply to {KINDS[row.kind].plural}.")
        raise Problem(f"{column.title} cannot be changed in a table. Press Enter for the page.")

    def copy(self, with_headings: bool = False) -> None:
        ids = [self._model.rows[row].id for row in self._view.selected_rows()]
        columns = [self._model.columns[column] for column in self._view.selected_columns()]
        block: list[list[CellValue]] = [[c.title for c in columns]] if with_headings else []
        with ProgressPanel(self._view, "Copying…", "Nothing was copied.", len(ids)) as progress:
            for record in progress.through(self._campaign.read_each(ids)):
                block.append(["" if v is None else v for v in cell_values(record, columns)])
        if ids:
            QApplication.clipboard().setText(clipboard_cells.write_block(block))

    def paste(self) -> None:
        """Pastes a block from the selection's top left cell. A single cell fills the selection."""
        model, text = self._model, QApplication.clipboard().text()
        rows, columns = self._view.selected_rows(), self._view.selected_columns()
        if not text or not rows:
            raise Problem("Copy some cells first, and select where they should go.")
        block = clipboard_cells.read_block(text)
        if len(block) == len(block[0]) == 1:
            self.fill(block[0][0])
            return
        rows = rows if len(rows) == len(block) else list(range(rows[0], len(model.rows)))
        if len(columns) != max(map(len, block)):
            columns = list(range(columns[0], len(model.columns)))
        ids = [model.rows[row].id for row in rows]
        changes = edits.pasted(block, ids, [model.columns[column] for column in columns])
        try:
            self._set(changes)
        except RefusedCell as refused:
            row = [each.id for each in model.rows].index(refused.edit.record_id)
            place = model.index(row, model.columns.index(refused.edit.column))
            self._view.scrollTo(place)
            raise

    def fill(self, text: str) -> None:
        """Puts the text into each selected cell whose column applies to its record."""
        rows, columns = self._model.rows, self._model.columns
        cells = [
            (rows[row], columns[column])
            for row, selected in self._view.selected_by_row().items()
            for column in selected
        ]
        fitting = [(row, column) for row, column in cells if row.kind in column.cells.kinds]
        self._set([CellEdit(row.id, column, text) for row, column in fitting or cells])

    def _set(self, changes: Sequence[CellEdit]) -> None:
        steps = 2 * len({change.record_id for change in changes})
        with bulk_progress(self._view, self._campaign, "Changing…", steps) as progress:
            edits.set_cells(self._campaign, changes, progress.step)
