"""Draws a table of records, and turns clicks and keys into its commands."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QStyledItemDelegate, QTableView, QWidget

from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.gui import theme
from gamemanager.gui.library.table.header import PAD, TableHeader
from gamemanager.gui.library.table.model import RecordTableModel
from gamemanager.gui.widgets.basics import restyle
from gamemanager.gui.widgets.lists.rows_model import Index
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon
from gamemanager.gui.widgets.painting.text_painter import text_painter

LONGEST_DRAWN = 300  # letters of a cell
ROWS_MEASURED = 40
WIDEST_USUAL = 44  # digits
_SELECT = QItemSelectionModel.SelectionFlag


def _drawn(value: CellValue | None) -> str:
    if isinstance(value, int):
        return str(value).replace("-", "−")
    return (value or "")[:LONGEST_DRAWN]


def _runs(numbers: Sequence[int]) -> list[tuple[int, int]]:
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [(run[0][1], run[-1][1]) for run in (list(group) for _, group in groups)]


class RecordTableView(QTableView):
    """Paints whole rows itself, which takes a fraction of the time of a delegate for each cell."""

    picked = Signal()  # the user changed the selection
    open_asked = Signal()
    copy_asked = Signal()
    paste_asked = Signal()
    delete_asked = Signal()
    drag_begun = Signal()  # the selected rows are being pulled out by one of their names
    edit_refused = Signal()  # the user tried to edit a cell that cannot be edited

    def __init__(self, model: RecordTableModel) -> None:
        super().__init__()
        self._model, self.header = model, TableHeader(model)
        self.when_empty, self.is_quiet, self._hovered = "", False, -1
        self._held: QPoint | None = None  # where a name has been pressed
        self._was_selected = self._is_dragging = False
        self.setHorizontalHeader(self.header)
        self.header.sectionPressed.disconnect()  # a click sorts, and does not select the column
        self.header.sectionEntered.disconnect()
        self.header.sectionHandleDoubleClicked.disconnect()
        self.header.sectionHandleDoubleClicked.connect(self._fit)
        self.setModel(model)
        self.setAccessibleName("Table")
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        triggers = self.EditTrigger
        self.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        restyle(self, look="list")

    def _spans(self) -> list[tuple[range, range]]:
        """Returns the rows and the columns of each selected block."""
        selection = self.selectionModel().selection()
        blocks = (selection.at(n) for n in range(selection.count()))
        return [(range(b.top(), b.bottom() + 1), range(b.left(), b.right() + 1)) for b in blocks]

    def selected_rows(self) -> list[int]:
        return sorted({row for rows, _ in self._spans() for row in rows})

    def selected_columns(self) -> list[int]:
        return sorted({column for _, columns in self._spans() for column in columns})

    def selected_by_row(self) -> dict[int, list[int]]:
        """Returns the selected columns of each row that has any, from the top down."""
        found: dict[int, set[int]] = {}
        for rows, columns in self._spans():
            for row in rows:
                found.setdefault(row, set()).update(columns)
        return {row: sorted(found[row]) for row in sorted(found)}

    def select_cells(self, rows: Sequence[int], columns: Sequence[int], current: int = -1) -> None:
        """Selects those columns of those rows, with the cursor in the row `current` if it can."""
        selection, index = QItemSelection(), self._model.index
        for top, bottom in _runs(rows):
            for left, right in _runs(columns):
                selection.select(index(top, left), index(bottom, right))
        self.setAutoScroll(False)
        if rows:
            cursor = index(current if current in rows else rows[0], columns[0])
            self.selectionModel().setCurrentIndex(cursor, _SELECT.NoUpdate)
        self.selectionModel().select(selection, _SELECT.ClearAndSelect)
        self.setAutoScroll(True)

    def width_wanted(self, column: int) -> int:
        """Returns a width for the heading, and for the cells of the first rows in view."""
        letters, top = text_painter(self.font(), bold=not column), max(0, self.rowAt(0))
        rows = range(top, min(top + ROWS_MEASURED, len(self._model.rows)))
        cells = (_drawn(self._model.cells(row).values[column]) for row in rows)
        text = min(max(map(letters.width, cells), default=0), letters.width("0") * WIDEST_USUAL)
        more = 0 if column else self._open_box(0).width()
        return max(
            text + 2 * PAD + more, self.header.width_for(self._model.columns[column].heading)
        )

    def _fit(self, column: int) -> None:
        self.setColumnWidth(column, self.width_wanted(column))

    def _open_box(self, row: int) -> QRect:
        """Returns the place, at the end of a name, of the button that opens its record."""
        side, height = icon_side(self.fontMetrics()), self.verticalHeader().defaultSectionSize()
        return QRect(self.columnWidth(0) - side - 8, self.rowViewportPosition(row), side, height)

    def indexAt(self, point: QPoint) -> QModelIndex:
        if 0 <= point.x() < self.columnWidth(0):  # the names stay in view as the others scroll
            return self._model.index(self.rowAt(point.y()), 0)
        return super().indexAt(point)

    def visualRect(self, index: Index) -> QRect:
        place = super().visualRect(index)
        if index.column() == 0:
            place.moveLeft(0)
        return place

    def scrollTo(
        self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        bar = self.horizontalScrollBar()
        scrolled = bar.value()
        super().scrollTo(index, hint)
        if index.column() == 0:
            bar.setValue(scrolled)
        elif (covered := self.columnWidth(0) - self.columnViewportPosition(index.column())) > 0:
            bar.setValue(bar.value() - covered)

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        if across:
            self.viewport().update()
            self.header.viewport().update()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.viewport().update()
        if not self.is_quiet:
            self.picked.emit()

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        """Goes on to the next cell, unless the edit was for several rows, which stay selected."""
        hints, moves = QStyledItemDelegate.EndEditHint, self.CursorAction
        super().closeEditor(editor, hints.NoHint)
        move = {
            hints.SubmitModelCache: moves.MoveDown,
            hints.EditNextItem: moves.MoveNext,
            hints.EditPreviousItem: moves.MovePrevious,
        }.get(hint)
        if move is not None and len(self.selected_rows()) == 1:
            index = self.moveCursor(move, Qt.KeyboardModifier.NoModifier)
            self.selectionModel().setCurrentIndex(index, _SELECT.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = QKeySequence.StandardKey
        if self.state() == self.State.EditingState:
            event.accept()  # the editor has passed it on
        elif event.matches(keys.Copy):
            self.copy_asked.emit()
        elif event.matches(keys.Paste):
            self.paste_asked.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_asked.emit()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_asked.emit()
        elif event.key() == Qt.Key.Key_Escape:
            event.ignore()
        elif self._is_fixed() and (event.key() == Qt.Key.Key_F2 or event.text().isalnum()):
            self.edit_refused.emit()
        else:
            super().keyPressEvent(event)

    def _is_fixed(self) -> bool:
        index = self.currentIndex()
        return index.isValid() and not index.flags() & Qt.ItemFlag.ItemIsEditable

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Leaves the selection alone at a press on a selected name, which may begin a drag."""
        point = event.position().toPoint()
        index = self.indexAt(point)
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._held = point if is_plain and index.isValid() and not index.column() else None
        self._was_selected = self._held is not None and self.selectionModel().isSelected(index)
        self._is_dragging = False
        if not self._was_selected:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Drags a name that was selected, or is pulled to the left. Other moves select cells."""
        point = event.position().toPoint()
        if self._held is not None and event.buttons() == Qt.MouseButton.LeftButton:
            way = point - self._held
            is_far = way.manhattanLength() >= QApplication.startDragDistance()
            if is_far and (self._was_selected or -way.x() > abs(way.y())):
                self._held, self._was_selected, self._is_dragging = None, False, True
                self.drag_begun.emit()
            elif is_far:
                self._held = None
            if self._held is not None or self._is_dragging:
                return
        super().mouseMoveEvent(event)
        self._hover(self.rowAt(point.y()))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._hover(-1)

    def _hover(self, row: int) -> None:
        for changed in {row, self._hovered} - {-1} if row != self._hovered else ():
            self.viewport().update(self._open_box(changed))
        self._hovered = row

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._was_selected:  # it was a click after all
            self.selectionModel().setCurrentIndex(self.indexAt(point), _SELECT.ClearAndSelect)
        self._held, self._was_selected = None, False
        if self._is_dragging:  # Qt ends a drag with a release
            return
        super().mouseReleaseEvent(event)
        row = self.rowAt(point.y())
        is_plain = event.button() == Qt.MouseButton.LeftButton and self.selected_rows() == [row]
        if is_plain and self._open_box(row).adjusted(-6, 0, 6, 0).contains(point):
            self.open_asked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.column() == 0 and index == self.currentIndex():
            self.open_asked.emit()
            return
        super().mouseDoubleClickEvent(event)
        if index.isValid() and self._is_fixed():
            self.edit_refused.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, count = theme.colours(), event.rect(), len(self._model.rows)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, colours.named("panel"))
            if not count:
                painter.setPen(colours.named("muted"))
                place = self.viewport().rect().adjusted(12, 32, -12, 0)
                painter.drawText(place, Qt.AlignmentFlag.AlignHCenter, self.when_empty)
            top, bottom = self.rowAt(area.top()), self.rowAt(area.bottom())
            if top >= 0:
                self._paint_rows(painter, range(top, count if bottom < 0 else bottom + 1))

    def _paint_rows(self, painter: QPainter, rows: range) -> None:
        colours, width = theme.colours(), self.viewport().width()
        plain, bold = text_painter(self.font()), text_painter(self.font(), bold=True)
        ink, line, wash, panel = map(colours.named, ("text", "line", "wash", "panel"))
        places = [
            (column, self.columnViewportPosition(column) if column else 0, self.columnWidth(column))
            for column in reversed(range(len(self._model.columns)))  # so the names come on top
        ]
        places = [(c, left, wide) for c, left, wide in places if -wide < left < width]
        spans, cursor = self._spans(), self.currentIndex()
        height, is_scrolled = self.rowHeight(rows[0]), bool(self.horizontalOffset())
        for row in rows:
            top, cells = self.rowViewportPosition(row), self._model.cells(row)
            selected = {column for some, columns in spans if row in some for column in columns}
            painter.setPen(ink)
            for column, left, wide in places:
                if column in selected or (is_scrolled and not column):
                    painter.fillRect(left, top, wide, height, wash if column in selected else panel)
                if column:
                    text = plain.fitted(_drawn(cells.values[column]), wide - PAD - 4)
                    plain.write(painter, left + PAD, top, height, text)
            if selected or not cells.is_readable:
                painter.setPen(colours.named("accent" if cells.is_readable else "bad"))
            name = _drawn(cells.values[0]) + ("" if cells.is_readable else " (unreadable)")
            button = self._open_box(row)
            bold.write(painter, PAD, top, height, bold.fitted(name, button.left() - PAD))
            if row in (self._hovered, cursor.row()):
                paint_icon(painter, button, "arrow-right-circle-outline", "muted")
            painter.fillRect(0, top + height - 1, width, 1, line)
            if is_scrolled:
                painter.fillRect(self.columnWidth(0) - 1, top, 1, height, line)
        place = self.visualRect(cursor).adjusted(0, 0, -1, -1)
        place.setLeft(max(place.left(), self.columnWidth(0) if cursor.column() else 0))
        if cursor.row() in rows and place.isValid():
            painter.setPen(colours.named("accent" if self.hasFocus() else "faint"))
            painter.drawRect(place)
