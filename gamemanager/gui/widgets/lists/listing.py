"""Provides the model, delegate and view behind every list of things with a name and badges."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import compress, count, groupby
from operator import ne
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from gamemanager.core.combat.state import Badge
from gamemanager.core.text import dotted
from gamemanager.gui import theme
from gamemanager.gui.widgets.basics import as_tip, restyle
from gamemanager.gui.widgets.lists.rows_model import ROOT, Index
from gamemanager.gui.widgets.painting.text_painter import TextPainter, text_painter

T = TypeVar("T")


class Listing(NamedTuple):
    title: str
    line: str = ""
    badges: tuple[Badge, ...] = ()
    portrait: str | None = None  # a picture's digest; empty for initials, None for neither
    rank: str = ""
    total: str = ""
    lit: bool = False
    dim: bool = False
    ring: str = ""  # the name of a colour to draw round the portrait
    heading: str = ""  # over the row, which its view must have made taller for it


def _same_at_start(old: Iterable[T], new: Iterable[T], most: int) -> int:
    """Counts the items before the first that differs, up to a limit."""
    return min(most, next(compress(count(), map(ne, old, new)), most))


class ListingModel(QAbstractListModel, Generic[T]):
    def __init__(self, describe: Callable[[T], Listing]) -> None:
        super().__init__()
        self.items: Sequence[T] = ()
        self._describe = describe
        self._described: dict[int, Listing] = {}

    def show(self, items: Sequence[T]) -> None:
        """Inserts or removes rows between the ends that are unchanged, and updates the rest."""
        old, shorter = self.items, min(len(self.items), len(items))
        at_start = _same_at_start(old, items, shorter)
        at = shorter - _same_at_start(reversed(old), reversed(items), shorter - at_start)
        gained = len(items) - len(old)
        if gained > 0:
            self.beginInsertRows(ROOT, at, at + gained - 1)
            self.items, self._described = [*old[:at], *items[at : at + gained], *old[at:]], {}
            self.endInsertRows()
        elif gained < 0:
            self.beginRemoveRows(ROOT, at, at - gained - 1)
            self.items, self._described = [*old[:at], *old[at - gained :]], {}
            self.endRemoveRows()
        self.items = copy(items)  # the caller may go on to change its own list
        self.redescribe()

    def redescribe(self) -> None:
        self._described = {}
        if self.items:
            self.dataChanged.emit(self.index(0), self.index(len(self.items) - 1))

    def listing(self, row: int) -> Listing:
        if row not in self._described:
            self._described[row] = self._describe(self.items[row])
        return self._described[row]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        roles = Qt.ItemDataRole
        if not index.isValid() or role not in (
            roles.DisplayRole,
            roles.AccessibleTextRole,
            roles.ToolTipRole,
        ):
            return None
        shown = self.listing(index.row())
        if role == roles.DisplayRole:
            return shown.title
        whole = dotted(shown.title, shown.line, shown.total, *(b.text for b in shown.badges))
        return whole if role == roles.AccessibleTextRole else as_tip(whole if shown.line else "")


def paint_portrait(
    painter: QPainter, place: QRect, name: str, picture: QPixmap, radius: int
) -> None:
    colours = theme.colours()
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.setPen(Qt.PenStyle.NoPen)
    if picture.isNull():
        painter.setBrush(QColor(colours.line))
        painter.drawRoundedRect(place, radius, radius)
        font = theme.styled(painter.font(), bold=True)
        font.setPixelSize(int(place.height() * 0.36))
        painter.setFont(font)
        painter.setPen(QColor(colours.text))
        initials = "".join(word[0] for word in name.split() if word[0].isalnum())[:2].upper()
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, initials)
    else:
        side = min(picture.width(), picture.height())
        painter.translate(place.topLeft())
        painter.scale(place.width() / side, place.height() / side)
        painter.setBrush(picture)
        painter.setBrushOrigin((side - picture.width()) // 2, (side - picture.height()) // 4)
        corner = radius * side / place.width()
        painter.drawRoundedRect(QRectF(0, 0, side, side), corner, corner)
    painter.restore()


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "ListingView[T]") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, theme.colours()
        shown = view.listings.listing(index.row())
        place = view.visualRect(index).adjusted(0, 1, -1, -2)
        selected = view.selectionModel().isSelected(index)
        lit = shown.lit or (selected and view.selection_is_lit)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if shown.heading:
            small, band = text_painter(view.font(), theme.SMALL, bold=True), view.heading_height
            painter.setPen(colours.named("muted"))
            small.write(painter, place.left(), place.top() + 4, band - 4, shown.heading.upper())
            place.adjust(0, band, 0, 0)
        if lit or selected:
            painter.setPen(QColor(colours.accent if lit else colours.faint))
            painter.setBrush(QColor(colours.wash if lit else colours.panel))
            painter.drawRoundedRect(QRectF(place).translated(0.5, 0.5), 6, 6)
        painter.setOpacity(opacity := 0.6 if shown.dim else 1)
        place.adjust(8, 0, -8, 0)
        font = view.font()
        if shown.rank or shown.portrait is not None:
            self._lead(painter, place, shown, font)
        small = text_painter(font, theme.SMALL)
        if shown.total:
            place.adjust(0, 0, -small.width(shown.total) - 4, 0)
            painter.setPen(colours.named("muted"))
            small.write(painter, place.right() + 5, place.top(), place.height(), shown.total)
        bold = text_painter(font, bold=view.tall)
        top, bottom = QRect(place), QRect(place)
        if shown.line:
            top.adjust(0, 6, 0, -place.height() // 2 + 2)
            bottom.adjust(0, place.height() // 2 + 1, 0, -6)
        needed = min(bold.width(shown.title) + 4, top.width() * 3 // 5)
        left_over = _badges(painter, top, shown.badges, small, needed)
        if left_over and shown.line:
            left_over = _badges(painter, bottom, left_over, small, bottom.width() // 3)
        painter.setOpacity(opacity)
        _write(painter, top, shown.title, bold, colours.named("text"))
        _write(
            painter, bottom, shown.line + (" …" if left_over else ""), small, colours.named("muted")
        )
        painter.restore()

    def _lead(self, painter: QPainter, place: QRect, shown: Listing, font: QFont) -> None:
        side, colours = place.height() - 16, theme.colours()
        square = QRect(place.left(), place.top() + 8, side, side)
        if shown.rank:
            has_both = shown.portrait is not None
            large = text_painter(font, 1.15 if has_both else 1.3, bold=True)
            room = large.width("00") + 2 if has_both else side
            left = square.left() + (room - large.width(shown.rank)) // 2
            painter.setPen(colours.named("text"))
            large.write(painter, left, square.top(), side, shown.rank)
            square.translate(room + 6 if has_both else 0, 0)
        place.setLeft(square.right() + 1 + max(8, side // 4))
        if shown.portrait is not None:
            picture = self._view.picture(shown.portrait)
            paint_portrait(painter, square, shown.title, picture, side // 2)
        if shown.ring:
            painter.setPen(QPen(colours.named(shown.ring), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(square)


def _badges(
    painter: QPainter, place: QRect, badges: tuple[Badge, ...], letters: TextPainter, spare: int
) -> tuple[Badge, ...]:
    """Draws those that fit, from the right, and returns the rest."""
    painter.setOpacity(1)  # on a dimmed row, they say why
    for index, badge in enumerate(badges):
        width, height = letters.width(badge.text) + 10, letters.height + 1
        if place.width() - width < spare:
            return badges[index:]
        left, top = place.right() - width, place.center().y() - height // 2
        painter.setPen(theme.colours().named(badge.tone))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(left + 0.5, top + 0.5, width, height), 4, 4)
        letters.write(painter, left + 5, top, height, letters.fitted(badge.text, width))
        place.setRight(left - 4)
    return ()


def _write(
    painter: QPainter, place: QRect, text: str, letters: TextPainter, colour: QColor
) -> None:
    left, top, width, height = place.left(), place.top(), place.width(), place.height()
    painter.setPen(colour)
    letters.write(painter, left, top, height, letters.fitted(text, width))


class ListingView(QTableView, Generic[T]):
    """Shows a list as a table of one column, since QListView visits every row to lay it out."""

    picked = Signal()  # the user changed the selection

    def __init__(self, name: str, describe: Callable[[T], Listing], tall: bool = True) -> None:
        super().__init__()
        self.listings = ListingModel(describe)
        self.tall, self.selection_is_lit, self.when_empty = tall, True, ""
        self.picture: Callable[[str], QPixmap] = lambda digest: QPixmap()
        self._quiet = False
        self.setModel(self.listings)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        height = self.fontMetrics().height()
        self.verticalHeader().setDefaultSectionSize(height * 2 + 20 if tall else height + 19)
        restyle(self, look="list")

    @property
    def heading_height(self) -> int:
        return self.fontMetrics().height() + 8

    def chosen(self) -> list[T]:
        spans = self.selectionModel().selection()
        ranges = [spans.at(n) for n in range(spans.count())]
        rows = sorted({row for r in ranges for row in range(r.top(), r.bottom() + 1)})
        return [self.listings.items[row] for row in rows]

    def show_items(self, items: Sequence[T], rows: Sequence[int] = ()) -> None:
        """Shows the items and selects those rows, keeping the place scrolled to."""
        scrolled, self._quiet = self.verticalScrollBar().value(), True
        self.setAutoScroll(False)
        self.listings.show(items)
        if not rows:
            self.selectionModel().clearCurrentIndex()
        elif len(rows) == 1 or self.currentIndex().row() not in rows:
            self.setCurrentIndex(self.listings.index(rows[0]))  # where Shift then selects from
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            adjacent = [row for _, row in run]
            selection.select(self.listings.index(adjacent[0]), self.listings.index(adjacent[-1]))
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self.setAutoScroll(True)
        self.verticalScrollBar().setValue(scrolled)
        self._quiet = False

    def reveal(self, row: int) -> None:
        self.updateGeometries()
        self.scrollTo(self.listings.index(row))

    def moveCursor(self, action: QTableView.CursorAction, held: Qt.KeyboardModifier) -> QModelIndex:
        if action in (self.CursorAction.MoveHome, self.CursorAction.MoveEnd):
            held |= Qt.KeyboardModifier.ControlModifier  # a table would stay in its row
        return super().moveCursor(action, held)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._quiet:
            self.picked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.listings.items:
            painter = QPainter(self.viewport())
            painter.setPen(QColor(theme.colours().muted))
            place = self.viewport().rect().adjusted(12, 24, -12, 0)
            painter.drawText(
                place, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, self.when_empty
            )
