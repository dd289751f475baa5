"""Provides a table of structs that is edited in place or pasted from a spreadsheet."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractItemModel, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gamemanager.core import roll_ranges
from gamemanager.core.errors import Problem
from gamemanager.core.text import as_it_looks, fold, listed
from gamemanager.core.value import Value, drop_at, put_at, replace, replace_named
from gamemanager.gui.bound import Bound, field_name
from gamemanager.gui.widgets.basics import Button, as_tip, attempt, restyle, tipped
from gamemanager.gui.widgets.inputs.fields import number_parser
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import Rebuilt, column, flow, show_focus_soon, wrap
from gamemanager.gui.widgets.lists.rows_model import Index, RowsModel
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon

Row = TypeVar("Row", bound=Value)
TableRows = tuple[Any, ...]
NARROWEST = 22  # digits in a column that shares; any less, and the table scrolls sideways


class TableColumn(NamedTuple, Generic[Row]):
    title: str
    show: Callable[[Row], str]
    put: Callable[[Row, str], Row]
    width: int = 0  # in digits; 0 shares what is left
    choices: tuple[str, ...] = ()
    folded: bool = False  # copied and pasted, but edited in the form under the table


# Annotate a table's columns with this, so that mypy checks the field that each of them reads.
Columns = Sequence[TableColumn[Row]]


def text_column(
    title: str,
    field: Callable[[Row], object],
    width: int = 0,
    parse: Callable[[str], object] = str.strip,
    show: Callable[[Any], str] = str,
) -> TableColumn[Row]:
    name = field_name(field)
    return TableColumn(
        title,
        lambda row: show(field(row)),
        lambda row, text: replace_named(row, {name: parse(text)}),
        width,
    )


def number_column(
    title: str, field: Callable[[Row], object], low: int, high: int, width: int = 10
) -> TableColumn[Row]:
    return text_column(title, field, width, number_parser(low, high))


def split_list(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.replace(";", ",").split(",") if part.strip())


def list_column(title: str, field: Callable[[Row], object], width: int = 0) -> TableColumn[Row]:
    return text_column(title, field, width, split_list, ", ".join)


def option_named(options: Mapping[Any, str], text: str) -> Any:
    for value, name in options.items():
        if fold(name) == fold(text.strip()):
            return value
    raise Problem(f"“{text}” is not {listed(options.values(), 'or')}.")


def choice_column(
    title: str, field: Callable[[Row], object], options: Mapping[Any, str], width: int = 12
) -> TableColumn[Row]:
    column = text_column(
        title,
        field,
        width,
        lambda text: option_named(options, text),
        lambda v: options.get(v, str(v)),
    )
    return column._replace(choices=tuple(options.values()))


def _with_range(row: roll_ranges.RangeRow, text: str) -> roll_ranges.RangeRow:
    low, high = roll_ranges.parse_range(text)
    return replace(row, low=low, high=high)


ROLL: TableColumn[Any] = TableColumn("Roll", lambda row: row.range, _with_range, 8)


class _Model(RowsModel[Any]):
    def __init__(self, grid: "EditableTable") -> None:
        super().__init__([each.title for each in grid.columns], grid)
        self._grid = grid

    def show(self, rows: Sequence[Any]) -> None:
        if rows and len(rows) == len(self.rows):
            self.rows = rows
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(rows) - 1, self.columnCount() - 1)
            )
        else:
            super().show(rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = Qt.ItemFlag.ItemIsEditable if index.isValid() else Qt.ItemFlag.NoItemFlags
        return super().flags(index) | editable

    def data(self, index: Index, role: int = 0) -> str | None:
        roles = Qt.ItemDataRole
        if not index.isValid() or role not in (
            roles.DisplayRole,
            roles.EditRole,
            roles.ToolTipRole,
        ):
            return None
        text = self._grid.columns[index.column()].show(self.rows[index.row()])
        return as_tip(text) if role == roles.ToolTipRole else text

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        if not index.isValid() or value == self.data(index):
            return False
        return attempt(self._grid, lambda: self._grid.put(index.row(), index.column(), str(value)))


class CellLine(LineEdit):
    def finish(self) -> bool:
        """Moves the focus out of the cell, which makes the table keep its text."""
        if viewport := self.parentWidget():
            viewport.setFocus()
        return True


class _Delegate(QStyledItemDelegate):
    def __init__(self, grid: "EditableTable") -> None:
        super().__init__(grid)
        self._columns = grid.columns

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text += "\xa0" * 5 if self._columns[index.column()].choices else ""  # for the arrow

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if self._columns[index.column()].choices:
            place = QRect(option.rect)
            place.setLeft(place.right() - icon_side(option.fontMetrics))
            paint_icon(painter, place, "menu-down", "muted")

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        # Qt wraps the text without the style sheet's padding, and can come out a line short.
        padded = QStyleOptionViewItem(option)
        padded.rect = option.rect.adjusted(0, 0, -12, 0)
        return super().sizeHint(padded, index) + QSize(0, 8)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        edited = self._columns[index.column()]
        if not edited.choices:
            line = CellLine(edited.title, placeholder="")
            line.setParent(parent)
            return line
        box = QComboBox(parent)
        box.setAccessibleName(edited.title)
        box.addItems(list(dict.fromkeys((*edited.choices, index.data()))))
        box.activated.connect(lambda: self.commitData.emit(box))
        box.activated.connect(lambda: self.closeEditor.emit(box))
        return box

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        model.setData(
            index, editor.property("currentText" if isinstance(editor, QComboBox) else "text")
        )


class EditableTable(QWidget):
    """Edits rows in place. With `span`, they must cover a roll with no gap or overlap.

    `form` edits the chosen row, for what would not fit in its cells.
    """

    def __init__(
        self,
        bound: Bound[tuple[Row, ...]],
        name: str,
        columns: Columns[Row],
        blank: Row,
        span: Callable[[], tuple[int, int]] | None = None,
        snug: bool = False,
        fixed: bool = False,
        form: Callable[[Bound[Row]], QWidget] | None = None,
    ) -> None:
        super().__init__()
        self.columns: list[TableColumn[Any]] = [ROLL, *columns] if span else list(columns)
        self._bound: Bound[TableRows] = bound
        self._blank: Value = blank
        self._span, self._snug = span, snug
        self.view, self.model = restyle(QTableView(), look="grid"), _Model(self)
        view = self.view
        view.setAccessibleName(name)
        view.setModel(self.model)
        view.setItemDelegate(_Delegate(self))
        view.setVerticalScrollMode(view.ScrollMode.ScrollPerPixel)
        view.setTabKeyNavigation(False)
        view.horizontalHeader().setHighlightSections(False)  # in bold, a title would not fit
        view.setEditTriggers(view.editTriggers() | view.EditTrigger.SelectedClicked)
        view.clicked.connect(self._drop_down)
        view.setSelectionMode(view.SelectionMode.SingleSelection)
        view.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + 11)
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.setHorizontalScrollMode(view.ScrollMode.ScrollPerPixel)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._fit)
        header, digit = view.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.sectionResized.connect(lambda: self._soon.start())
        header.geometriesChanged.connect(self._soon.start)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for index, each in enumerate(self.columns):
            header.resizeSection(index, (each.width or NARROWEST) * digit)
            header.setSectionHidden(index, each.folded)
            if not each.width:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Fixed)
        titles = ", ".join(each.title for each in self.columns)
        buttons = flow(
            None if fixed else Button("Add a row", self._add),
            None if fixed else Button("Remove the row", self._remove),
            Button("Copy rows", self._copy),
            tipped(Button("Paste rows over it", self._paste), f"From a spreadsheet: {titles}"),
        )
        bound.watch(self._show)
        wrap(self, column((view, 1), buttons, self._under(form) if form else None))

    def _drop_down(self, index: Index) -> None:
        """Opens a cell's list of choices at the first click, where Qt would want three."""
        if self.columns[index.column()].choices:
            if not self.view.indexWidget(index):
                self.view.edit(index)
            if isinstance(box := self.view.indexWidget(index), QComboBox):
                box.showPopup()

    def _under(self, form: Callable[[Bound[Any]], QWidget]) -> QWidget:
        chosen = 0

        def point(rows: TableRows) -> None:
            """Chooses a row again, since a change in the number of rows leaves none chosen."""
            nonlocal chosen
            chosen = max(0, min(chosen, len(rows) - 1))
            if not self.view.currentIndex().isValid():
                self.view.setCurrentIndex(self.model.index(chosen, 0))

        def follow(index: Index) -> None:
            nonlocal chosen
            if index.isValid() and index.row() != chosen:
                chosen = index.row()
                self._bound.refresh()

        def build(rows: Bound[TableRows]) -> QWidget | None:
            return form(rows.at(chosen)) if rows.value else None

        self.view.setSelectionBehavior(self.view.SelectionBehavior.SelectRows)
        self.view.selectionModel().currentRowChanged.connect(follow)
        self._bound.watch(point)
        return Rebuilt(self._bound, build, lambda rows: (chosen, len(rows)))

    def put(self, row: int, column: int, text: str) -> None:
        rows = self._bound.value
        rows = put_at(rows, row, self.columns[column].put(rows[row], text))
        self._keep(roll_ranges.close_up(rows, row) if self._span else rows)

    def _show(self, rows: TableRows) -> None:
        self.model.show(rows)
        self._soon.start()

    def _fit(self) -> None:
        """Shares out the spare width, then gives each row the height that its text needs."""
        view, header = self.view, self.view.horizontalHeader()
        shown = {index: each for index, each in enumerate(self.columns) if not each.folded}
        sharing = [index for index, each in shown.items() if not each.width]
        least = self.fontMetrics().horizontalAdvance("0") * NARROWEST
        if not sharing:  # a table of figures, which would otherwise stop short of its frame
            sharing = list(shown)[1:]
            least = max(header.fontMetrics().horizontalAdvance(c.title) for c in self.columns) + 12
        taken = header.length() - sum(header.sectionSize(index) for index in sharing)
        for index in sharing:
            header.resizeSection(index, max(least, (header.width() - taken) // len(sharing)))
        view.resizeRowsToContents()
        if self._snug:
            bar = view.horizontalScrollBar().sizeHint().height()
            rows = view.verticalHeader().length() + bar * (header.length() > header.width())
            view.setFixedHeight(header.sizeHint().height() + rows + 4)

    def _keep(self, rows: TableRows) -> None:
        if self._span:
            roll_ranges.check(rows, *self._span())
        self._bound.set(rows)

    def _add(self) -> None:
        old: TableRows = self._bound.value
        blank: Any = self._blank
        rows = roll_ranges.split(old, blank) if self._span else (*old, blank)
        self._keep(rows)
        added = max(
            i for i, row in enumerate(rows) if row not in old or (i == len(old) and not self._span)
        )
        self.view.setCurrentIndex(self.model.index(added, int(bool(self._span))))
        self.view.setFocus()
        show_focus_soon(self.window())

    def _remove(self) -> None:
        row = self.view.currentIndex().row()
        if row < 0:
            raise Problem("Click the row to remove first.")
        self._keep((roll_ranges.merge if self._span else drop_at)(self._bound.value, row))

    def _copy(self) -> None:
        text = io.StringIO()
        cells = ([each.show(row) for each in self.columns] for row in self._bound.value)
        csv.writer(text, "excel-tab").writerows(cells)
        QApplication.clipboard().setText(text.getvalue())

    def _paste(self) -> None:
        try:
            pasted = list(csv.reader(io.StringIO(QApplication.clipboard().text()), "excel-tab"))
        except csv.Error as error:
            raise Problem(f"What was copied is not rows of a table: {error}.") from error
        lines = [cells for cells in pasted if any(cell.strip() for cell in cells)]
        if lines and fold(lines[0][0].strip()) == fold(self.columns[0].title):
            del lines[0]
        if not lines:
            raise Problem("Copy some rows from a spreadsheet first.")
        self._keep(tuple(self._read(number, cells) for number, cells in enumerate(lines, 1)))

    def _read(self, number: int, cells: list[str]) -> object:
        if any(cell.strip() for cell in cells[len(self.columns) :]):
            raise Problem(f"Row {number} has more than this table’s {len(self.columns)} columns.")
        row = self._blank
        for each, cell in zip(self.columns, cells, strict=False):
            try:
                row = each.put(row, as_it_looks(cell)) if as_it_looks(cell) else row
            except Problem as problem:
                raise Problem(f"Row {number}, {each.title}: {problem}") from problem
        return row
