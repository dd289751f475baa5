"""Provides the model, delegate and view of the party's table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.columns.party_columns import PartyCell, PartyColumn, Phrase
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import dotted
from gamemanager.gui import theme
from gamemanager.gui.party import cell_layout
from gamemanager.gui.shell.portraits import thumbnail
from gamemanager.gui.widgets.basics import (
    Callback,
    MenuChoice,
    as_tip,
    attempt,
    fill_on_show,
    restyle,
)
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.layout import as_heading
from gamemanager.gui.widgets.lists.listing import paint_portrait
from gamemanager.gui.widgets.lists.rows_model import Index, RowsModel
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon
from gamemanager.gui.widgets.painting.text_painter import text_painter

PAD = 8
LONGEST_NAME = 14  # in heights of a line


class PartyRow(NamedTuple):
    member: Character
    cells: tuple[PartyCell, ...]


class PartyActions(NamedTuple):
    """Holds what can be done to a member. Each function is given the member's id."""

    open: Callable[[str], object]
    remove: Callable[[str], object]
    roll: Callable[[str, str], object] | None = None  # given the name of a skill too


class _Model(RowsModel[PartyRow]):
    """Has a column for the name, then the given ones, then one for the button that removes."""

    def show_party(self, titles: Sequence[str], rows: Sequence[PartyRow]) -> None:
        titles = [*map(as_heading, ("Name", *titles)), ""]
        if titles == self._titles and len(rows) == len(self.rows):
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(titles) - 1))
        else:
            self.beginResetModel()
            self._titles, self.rows = titles, rows
            self.endResetModel()

    def cell(self, index: Index) -> PartyCell | None:
        cells = self.rows[index.row()].cells
        return cells[index.column() - 1] if 0 < index.column() <= len(cells) else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        roles = Qt.ItemDataRole
        if not index.isValid():
            return None
        member = self.rows[index.row()].member
        if cell := self.cell(index):
            text, tip = cell.text, cell.explained or cell.text
        elif index.column():
            text = tip = f"Take {member.title} out of the party"
        else:
            text, tip = member.title, dotted(member.title, member.summary_line())
        if role == roles.ToolTipRole:
            return as_tip(tip)
        return text if role in (roles.DisplayRole, roles.AccessibleTextRole) else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "PartyTable") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, theme.colours()
        place, font = view.visualRect(index), view.font()
        painter.save()
        if view.hasFocus() and index == view.currentIndex():
            painter.fillRect(place, colours.named("wash"))
        painter.setPen(colours.named("line"))
        painter.drawLine(place.bottomLeft(), place.bottomRight())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_pointed_at = place.contains(view.pointer)
        if cell := view.party.cell(index):
            for placed in cell_layout.lay_out(cell, font, place.adjusted(PAD, 0, -PAD, 0)):
                is_lit = placed.place.contains(view.pointer) and view.is_link(placed.part)
                cell_layout.paint(painter, placed, font, is_lit)
        elif not index.column():
            self._paint_name(painter, place, view.party.rows[index.row()].member, is_pointed_at)
        else:
            side = icon_side(view.fontMetrics())
            box = QRect(place.left() + PAD, place.top(), side, place.height())
            paint_icon(painter, box, "close", "accent" if is_pointed_at else "faint")
        painter.restore()

    def _paint_name(self, painter: QPainter, place: QRect, who: Character, is_lit: bool) -> None:
        view, colours = self._view, theme.colours()
        bold, small = text_painter(view.font(), bold=True), text_painter(view.font(), theme.SMALL)
        side, line = view.portrait_side(), who.summary_line()
        square = QRect(place.left() + PAD, place.center().y() - side // 2, side, side)
        picture = thumbnail(view.campaign, who.portrait)
        paint_portrait(painter, square, who.title, picture, side // 2)
        left = square.right() + 1 + PAD
        room = place.right() + 1 - PAD - left
        top = place.center().y() - (bold.height + (small.height if line else 0)) // 2
        painter.setPen(colours.named("accent" if is_lit else "muted" if who.dead else "text"))
        bold.write(painter, left, top, bold.height, bold.fitted(who.title, room))
        painter.setPen(colours.named("muted"))
        small.write(painter, left, top + bold.height, small.height, small.fitted(line, room))


class PartyTable(QTableView):
    """Shows every member at once. It grows to fit them, and leaves scrolling to its page."""

    def __init__(self, campaign: Campaign, actions: PartyActions) -> None:
        super().__init__()
        self.campaign, self._actions, self.party = campaign, actions, _Model((), self)
        self.pointer = QPoint(-1, -1)
        self.setModel(self.party)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName("The party")
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(False)
        header.setMinimumSectionSize(PAD)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        restyle(header, look="plain")
        restyle(self, look="list")

    def show_party(self, members: Sequence[Character], columns: Sequence[PartyColumn]) -> None:
        rows = [PartyRow(who, tuple(each.cell(who) for each in columns)) for who in members]
        self.party.show_party([each.title for each in columns], rows)
        self._fit()

    def portrait_side(self) -> int:
        return self.fontMetrics().height() * 2

    def rolls(self, part: cell_layout.CellPart) -> bool:
        return bool(self._actions.roll and isinstance(part, Phrase) and part.skill)

    def is_link(self, part: cell_layout.CellPart) -> bool:
        return self.rolls(part) or (
            isinstance(part, Phrase) and bool(part.record) and part.record in self.campaign.index
        )

    def _name_width(self) -> int:
        bold, small = text_painter(self.font(), bold=True), text_painter(self.font(), theme.SMALL)
        members = (row.member for row in self.party.rows)
        text = max(max(bold.width(m.title), small.width(m.summary_line())) for m in members)
        return self.portrait_side() + 3 * PAD + min(text, LONGEST_NAME * bold.height)

    def _fit(self) -> None:
        """Shares the width out among the columns, and makes each row as tall as its cells."""
        rows, font, header = self.party.rows, self.font(), self.horizontalHeader()
        if not rows:
            return
        least, most = [self._name_width()], [self._name_width()]
        for column, cells in enumerate(zip(*(row.cells for row in rows), strict=True), 1):
            parts, lines = zip(*(cell_layout.widths(cell, font) for cell in cells), strict=True)
            title = header.sectionSizeHint(column)
            least.append(max(title, min(max(parts) + 2 * PAD, least[0])))
            most.append(max(title, max(lines) + 2 * PAD))
        button = icon_side(self.fontMetrics()) + 2 * PAD
        widths = cell_layout.share_out(least, most, max(0, self.viewport().width() - button))
        for column, width in enumerate((*widths, button)):
            self.setColumnWidth(column, width)
        for number, row in enumerate(rows):
            heights = (
                cell_layout.height_for(cell, font, width - 2 * PAD)
                for cell, width in zip(row.cells, widths[1:], strict=True)
            )
            self.setRowHeight(number, max(self.portrait_side(), *heights) + PAD + PAD // 2)
        around = header.sizeHint().height() + 2 * self.frameWidth()
        self.setFixedHeight(self.verticalHeader().length() + around)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def links(self, index: QModelIndex) -> dict[Phrase, QRect]:
        """Returns where each phrase that can be clicked is in a cell."""
        room = self.visualRect(index).adjusted(PAD, 0, -PAD, 0)
        placed = cell_layout.lay_out(self.party.cell(index) or PartyCell(), self.font(), room)
        return {p: place for p, place in placed if isinstance(p, Phrase) and self.is_link(p)}

    def _action_at(self, index: QModelIndex, point: QPoint) -> Callback | None:
        if not index.isValid():
            return None
        key, actions = self.party.rows[index.row()].member.id, self._actions
        if self.party.cell(index) is None:
            return lambda: (actions.remove if index.column() else actions.open)(key)
        link = next((p for p, place in self.links(index).items() if place.contains(point)), None)
        if link and link.skill and actions.roll:
            return partial(actions.roll, key, link.skill)
        return partial(actions.open, link.record) if link else None

    def _point_at(self, point: QPoint) -> None:
        self.pointer, shapes = point, Qt.CursorShape
        is_link = self._action_at(self.indexAt(point), point)
        self.viewport().setCursor(shapes.PointingHandCursor if is_link else shapes.ArrowCursor)
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position().toPoint())

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(QPoint(-1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        action = self._action_at(self.indexAt(point), point)
        if action and event.button() == Qt.MouseButton.LeftButton:
            attempt(self, action)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Does nothing, or a double click would also remove whoever moves up under the pointer."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if not index.isValid() or event.key() not in (*ENTER, Qt.Key.Key_Delete):
            super().keyPressEvent(event)
            return
        is_removal = event.key() not in ENTER or index.column() == self.party.columnCount() - 1
        action = self._actions.remove if is_removal else self._actions.open
        attempt(self, lambda: action(self.party.rows[index.row()].member.id))

    def event(self, event: QEvent) -> bool:
        is_asked = event.type() == QEvent.Type.ShortcutOverride
        if is_asked and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Delete:
            event.accept()  # in place of the window's own, which trashes records
            return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if index.isValid():
            row = self.party.rows[index.row()]
            menu = fill_on_show(QMenu(self), lambda: self._choices(row))
            menu.aboutToHide.connect(menu.deleteLater)
            menu.popup(event.globalPos())

    def _choices(self, row: PartyRow) -> list[MenuChoice]:
        key, actions = row.member.id, self._actions

        def roller(skill: str) -> MenuChoice:
            return skill, lambda: actions.roll and actions.roll(key, skill)

        rolls = [roller(p.skill) for cell in row.cells for p in cell.phrases if self.rolls(p)]
        choices: list[MenuChoice] = [(f"Open {row.member.title}", lambda: actions.open(key))]
        choices += [("Roll", rolls)] if rolls else []
        return [*choices, ("Take out of the party", lambda: actions.remove(key))]
