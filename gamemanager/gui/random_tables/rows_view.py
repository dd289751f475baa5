"""Edits a random table's rows in place, with each one's chance and with links that open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QAbstractItemModel, QEvent, QPoint, QPointF, QRect, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPalette,
    QTextDocument,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gamemanager.app.campaign.indexing.link_resolver import LinkResolver, place_of
from gamemanager.app.random_tables import edits
from gamemanager.app.random_tables.rolling import ResultPart
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import tree
from gamemanager.core.markdown.inlines import read_inlines
from gamemanager.core.random_tables import chances
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import RandomTable
from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.random_tables.link_completion import LineLinkCompleter
from gamemanager.gui.random_tables.results import linked_html
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Callback, attempt, restyle
from gamemanager.gui.widgets.inputs.editable_table import CellLine
from gamemanager.gui.widgets.lists.rows_model import Index, RowsModel
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon

ODDS, RESULT, CHANCE, DRAWN = range(4)
MARGIN = QPoint(6, 5)
Role = Qt.ItemDataRole


def _percent(chance: float) -> str:
    return "<0.1%" if 0 < chance < 0.001 else f"{100 * chance:.1f}".removesuffix(".0") + "%"


class _Rows(RowsModel[RandomRow]):
    def __init__(self, view: QWidget, table: Bound[RandomTable]) -> None:
        super().__init__(("Roll", "Result", "Chance", "Drawn"), view)
        self._view, self._table = view, table
        self._chances: list[float] = []
        self._dice = ""

    def show_table(self, table: RandomTable) -> None:
        self._chances, self._dice = chances.chances(table), table.dice
        if table.rows and len(table.rows) == len(self.rows):
            self.rows = table.rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, DRAWN))
        else:
            self.show(table.rows)
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, ODDS, ODDS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if (section, orientation, role) == (ODDS, Qt.Orientation.Horizontal, Role.DisplayRole):
            return self._dice or "Weight"
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = Qt.ItemFlag.ItemIsEditable
        more = {ODDS: editable, RESULT: editable, DRAWN: Qt.ItemFlag.ItemIsUserCheckable}
        return super().flags(index) | more.get(index.column(), Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = 0) -> object:
        if not index.isValid():
            return None
        row, at = self.rows[index.row()], index.column()
        if role == Role.CheckStateRole and at == DRAWN:
            return Qt.CheckState.Checked if row.drawn else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole and (at == CHANCE or not self._chances[index.row()]):
            return theme.colours().named("muted")
        if role not in (Role.DisplayRole, Role.EditRole):
            return None
        odds = row.range if self._dice else str(row.weight)
        return (odds, row.text, _percent(self._chances[index.row()]), "")[at]

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        if not index.isValid() or value == self.data(index):
            return False

        def changed(table: RandomTable) -> RandomTable:
            at = index.row()
            if index.column() == DRAWN:
                return edits.with_drawn(table, at, not table.rows[at].drawn)
            edit = edits.with_odds if index.column() == ODDS else edits.with_text
            return edit(table, at, str(value))

        return attempt(self._view, partial(self._table.edit, changed))


class _Cells(QStyledItemDelegate):
    def __init__(
        self,
        view: QWidget,
        typeset: Callable[[int], QTextDocument],
        complete: Callable[[CellLine], object],
    ) -> None:
        super().__init__(view)
        self._view, self._typeset, self._complete = view, typeset, complete

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.column() in (ODDS, CHANCE):
            super().paint(painter, option, index)
            return
        blank = QStyleOptionViewItem(option)
        self.initStyleOption(blank, index)
        blank.text = ""
        blank.features &= ~QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
        item = QStyle.ControlElement.CE_ItemViewItem
        self._view.style().drawControl(item, blank, painter, self._view)
        if index.column() == DRAWN:  # the style's own empty box cannot be seen in the dark theme
            side, is_drawn = (
                icon_side(option.fontMetrics),
                blank.checkState == Qt.CheckState.Checked,
            )
            box = QRect(option.rect.topLeft() + MARGIN, QSize(side, side))
            icon = "checkbox-marked" if is_drawn else "checkbox-blank-outline"
            paint_icon(painter, box, icon, "accent" if is_drawn else "muted")
            return
        drawing, text = QAbstractTextDocumentLayout.PaintContext(), self._typeset(index.row())
        ink = index.data(Role.ForegroundRole) or theme.colours().named("text")
        drawing.palette.setColor(QPalette.ColorRole.Text, ink)
        painter.save()
        painter.setClipRect(option.rect)
        painter.translate(option.rect.topLeft() + MARGIN)
        text.documentLayout().draw(painter, drawing)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        height = self._typeset(index.row()).size().height() if index.column() == RESULT else 0
        return QSize(0, round(height) + 2 * MARGIN.y())

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        """Takes a click anywhere in a Drawn cell for one on its box."""
        if index.column() == DRAWN and isinstance(event, QMouseEvent):
            is_click = event.type() == QEvent.Type.MouseButtonRelease
            return is_click and model.setData(index, True, Role.CheckStateRole)
        return super().editorEvent(event, model, option, index)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        line = CellLine("Result" if index.column() == RESULT else "Roll or weight", placeholder="")
        line.setParent(parent)
        self._complete(line)
        return line

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        model.setData(index, editor.property("text"))


class RowsView(QTableView):
    """Measures only the rows that are in view, so a long table opens at once."""

    def __init__(
        self, context: Context, table: Bound[RandomTable], paste: Callback, copy: Callback
    ) -> None:
        super().__init__()
        self._context, self._table, self._rows = context, table, _Rows(self, table)
        self._keys = {QKeySequence.StandardKey.Paste: paste, QKeySequence.StandardKey.Copy: copy}
        restyle(self, look="grid").setAccessibleName("Rows")
        self.setModel(self._rows)
        complete = partial(LineLinkCompleter, campaign=context.campaign, table=table)
        self.setItemDelegate(_Cells(self, self._typeset, complete))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.editTriggers() | self.EditTrigger.SelectedClicked)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        header, metrics = self.horizontalHeader(), self.fontMetrics()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setDefaultSectionSize(metrics.horizontalAdvance("0") * 11)
        header.setSectionResizeMode(RESULT, QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setMinimumSectionSize(metrics.height() + 2 * MARGIN.y() + 1)
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 2 * MARGIN.y() + 1)
        self.setMinimumHeight(metrics.height() * 8)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._fit)
        for moved in (header.sectionResized, self.verticalScrollBar().valueChanged):
            moved.connect(lambda: self._soon.start())
        table.watch(self._show)

    def _show(self, table: RandomTable) -> None:
        self._rows.show_table(table)
        self.setColumnHidden(DRAWN, not table.no_repeats)
        self.verticalHeader().setVisible(bool(chances.faults(table)))  # they name rows by number
        self._soon.start()

    def _fit(self) -> None:
        at = max(0, self.rowAt(0))
        while at < len(self._rows.rows) and self.rowViewportPosition(at) < self.height():
            self.resizeRowToContents(at)
            at += 1

    def _typeset(self, row: int) -> QTextDocument:
        """Lays out a row's text. Each link's address is its target as written."""
        inlines = read_inlines(self._rows.rows[row].text, lambda at: at, lambda at: False)
        parts = (ResultPart(e.text, e.target if isinstance(e, tree.Link) else "") for e in inlines)
        text = QTextDocument()
        text.setDefaultFont(self.font())
        text.setDocumentMargin(0)
        text.setHtml(linked_html(parts))
        text.setTextWidth(self.columnWidth(RESULT) - 2 * MARGIN.x())
        return text

    def _link_at(self, point: QPoint) -> str:
        index = self.indexAt(point)
        if index.column() != RESULT:
            return ""
        text, corner = self._typeset(index.row()), self.visualRect(index).topLeft() + MARGIN
        return text.documentLayout().anchorAt(QPointF(point - corner))

    def _follow(self, target: str) -> None:
        resolver = LinkResolver(self._context.campaign.file)
        place = resolver.resolve(target, place_of(self._table.value))
        if not place:
            raise Problem(f"Nothing is called “{target}” yet.")
        self._context.open_record(place.id)

    def point_at(self, row: int) -> None:
        self.setCurrentIndex(self._rows.index(row, RESULT))

    def chosen_rows(self) -> set[int]:
        return {index.row() for index in self.selectionModel().selectedRows()}

    def remove_chosen(self) -> None:
        self._table.edit(partial(edits.without, indexes=self.chosen_rows()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_link, shapes = self._link_at(event.position().toPoint()), Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if on_link else shapes.ArrowCursor)
        super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        target = self._link_at(event.position().toPoint())
        if target and event.button() == Qt.MouseButton.LeftButton:
            attempt(self, partial(self._follow, target))
        else:
            super().mousePressEvent(event)

    def _command_for(self, event: QKeyEvent) -> Callback | None:
        if event.key() == Qt.Key.Key_Delete:
            return self.remove_chosen
        return next((do for key, do in self._keys.items() if event.matches(key)), None)

    def event(self, event: QEvent) -> bool:
        """Keeps its keys from the window, whose Delete would put the whole table in the trash."""
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and self._command_for(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._command_for(event):
            attempt(self, command)
        else:
            super().keyPressEvent(event)
