"""Shows the log of a fight."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.logs.log import LogLine, plain
from gamemanager.core.errors import Problem
from gamemanager.gui import theme
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import Button, restyle
from gamemanager.gui.widgets.layout import column, wrap
from gamemanager.gui.widgets.lists.rows_model import Index, RowsModel
from gamemanager.gui.widgets.painting.log_lines import Typeset

PAGE = 30  # steps read at a time, so that a long fight opens as fast as a short one
INDENT = 12


class _Block:
    """Holds one row of the log, which is either a heading or the lines between two headings."""

    def __init__(self, step: int, lines: Sequence[LogLine]) -> None:
        self.step, self.lines = step, lines
        self.indent = 0 if lines[0].tone == "heading" else INDENT
        self._width, self._set = -1, Typeset((), QFont(), 0)

    def typeset(self, view: QListView) -> Typeset:
        width = view.viewport().width() - self.indent - 4
        if width != self._width:
            self._width, self._set = width, Typeset(self.lines, view.font(), width)
        return self._set


class LogModel(RowsModel[_Block]):
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return "\n".join(map(plain, self.rows[index.row()].lines))
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: QListView, model: LogModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        block = self._model.rows[index.row()]
        return QSize(100, block.typeset(self._view).height + (12 if block.indent else 4))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        block, place = self._model.rows[index.row()], self._view.visualRect(index)
        typeset, colours = block.typeset(self._view), theme.colours()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(place.adjusted(0, 0, 0, -8 * bool(block.indent)), QColor(colours.wash))
        if block.indent:
            latest = block.step == self._model.rows[-1].step
            bar = QRect(place.left(), place.top(), 2, typeset.height)
            painter.fillRect(bar, QColor(colours.accent if latest else colours.line))
        typeset.paint(painter, place.topLeft() + QPoint(block.indent, 0))
        painter.restore()


class _View(QListView):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalnum():
            event.ignore()  # these belong to the window
        else:
            super().keyPressEvent(event)


class LogPane(QWidget):
    def __init__(self, fight: LiveFight) -> None:
        super().__init__()
        self._fight, self._first, self._last = fight, 0, -1
        self.model, self.view = LogModel(), restyle(_View(), look="list")
        view = self.view
        view.setAccessibleName("Log")
        view.setModel(self.model)
        view.setItemDelegate(_Delegate(view, self.model))
        view.setSelectionMode(view.SelectionMode.SingleSelection)
        view.setVerticalScrollMode(view.ScrollMode.ScrollPerPixel)
        view.verticalScrollBar().setSingleStep(24)
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = view.verticalScrollBar()  # it keeps its room, so that no line has to be set again
        bar.setEnabled(False)
        self._end = 0  # of the scroll bar's range
        bar.rangeChanged.connect(self._range_changed)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setResizeMode(view.ResizeMode.Adjust)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._earlier = Button("Show earlier", self._show_earlier, "flat")
        wrap(self, column(self._earlier, (view, 1), gap=4))

    def refresh(self) -> None:
        last = self._fight.row.cursor
        first = max(0, last - PAGE)
        if last == self._last + 1 and self.model.rows:
            kept = [block for block in self.model.rows if block.step >= first]
            added = self._read(last, last)
            self._show(first, kept + added)
            announce(self, "\n".join(plain(line) for block in added for line in block.lines))
        elif last != self._last:
            self._show(first, self._read(first, last))
        self._last = last
        self.view.scrollToBottom()

    def name_at(self, point: QPoint) -> tuple[str, int]:
        """Returns the run of names at a point in the list, and the place in it pointed at."""
        if not (index := self.view.indexAt(point)).isValid():
            return "", 0
        block, corner = self.model.rows[index.row()], self.view.visualRect(index).topLeft()
        return block.typeset(self.view).name_at(point - corner - QPoint(block.indent, 0))

    def rewind(self) -> None:
        chosen = self.view.selectionModel().selectedRows()
        if not chosen:
            raise Problem("Select a line of the log first.")
        self._fight.rewind(self.model.rows[chosen[0].row()].step)

    def _range_changed(self, start: int, end: int) -> None:
        """Keeps the last line in view when the lines are set again, unless the GM has left it."""
        bar = self.view.verticalScrollBar()
        bar.setEnabled(end > start)
        if bar.value() >= self._end:
            bar.setValue(end)
        self._end = end

    def _show_earlier(self) -> None:
        first = max(0, self._first - 10 * PAGE)
        earlier = self._read(first, self._first - 1)
        self._show(first, [*earlier, *self.model.rows])
        self.view.scrollTo(self.model.index(len(earlier), 0), self.view.ScrollHint.PositionAtCenter)

    def _show(self, first: int, blocks: list[_Block]) -> None:
        self._first = first
        self._earlier.setVisible(first > 0)
        self.model.show(blocks)

    def _read(self, first: int, last: int) -> list[_Block]:
        return [
            _Block(step, list(lines))
            for step, said in enumerate(self._fight.log(first, last), first)
            for _, lines in groupby(said, lambda line: line.tone == "heading")
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.view.doItemsLayout()
        self.view.scrollToBottom()
