"""Builds the page of an evening of play: its entries, the latest first, and the GM's recap."""

import re
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gamemanager.core import game_time
from gamemanager.core.combat.log import LogLine, LogPart, Rolled
from gamemanager.core.records.record_types import Evening, JournalEntry
from gamemanager.core.text import dotted
from gamemanager.core.value import replace
from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets.header import header
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import (
    MenuChoice,
    fill_on_show,
    hint,
    label,
    menu_button,
    restyle,
)
from gamemanager.gui.widgets.icons import icon_side, paint_icon
from gamemanager.gui.widgets.inputs.text_boxes import NotesField
from gamemanager.gui.widgets.layout import STRETCH, column, heading, row, section, shown_when
from gamemanager.gui.widgets.log_lines import Typeset
from gamemanager.gui.widgets.rows_model import Index, RowsModel
from gamemanager.gui.widgets.text_painter import text_painter

ICONS = {"check": "dice-d20", "roll": "dice-multiple", "note": "note-text"}
OTHER_ICON, GM_ONLY_ICON = "book-open-variant", "eye-off"
WITH_DICE = ("check", "roll")  # the categories in whose text “[6]” is a die
GAP = 8
EMPTY = "Nothing yet. Checks, rolls from sheets, free dice and notes are kept here as you play."


def _time_of(entry: JournalEntry) -> str:
    time = game_time.real_time(entry.at)
    return f"{time:%H:%M}" if time else ""


def _lines(entry: JournalEntry) -> Iterator[LogLine]:
    for text in entry.text.splitlines():
        pieces = re.split(r"\[([0-9]{1,4})\]", text) if entry.category in WITH_DICE else [text]
        parts: list[LogPart] = [
            Rolled((), (int(piece),)) if place % 2 else piece for place, piece in enumerate(pieces)
        ]
        yield LogLine("{}" * len(parts), tuple(parts))


class _Entries(RowsModel[JournalEntry]):
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        entry, roles = self.rows[index.row()], Qt.ItemDataRole
        readers = "Players may see this" if entry.public else "GM only"
        told: dict[int, str] = {
            roles.DisplayRole: entry.text,
            roles.AccessibleTextRole: dotted(_time_of(entry), entry.text, readers),
            roles.ToolTipRole: readers,
        }
        return told.get(role)


class _Delegate(QStyledItemDelegate):
    """Paints an entry's time and icon, its text, and the campaign's time where that moves on."""

    def __init__(self, view: QListView, model: _Entries) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._heights: dict[tuple[str, str, int, str], int] = {}

    def _margins(self) -> tuple[int, int]:
        metrics = self._view.fontMetrics()
        side = icon_side(metrics)
        return metrics.horizontalAdvance("00:00") + side + 3 * GAP, side + 2 * GAP

    def _typeset(self, entry: JournalEntry) -> Typeset:
        width = self._view.viewport().width() - sum(self._margins())
        return Typeset(list(_lines(entry)), self._view.font(), width)

    def _date_height(self, place: int) -> int:
        rows = self._model.rows
        is_new = place == 0 or rows[place - 1].when != rows[place].when
        return self._view.fontMetrics().height() + GAP if is_new else 0

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry, view = self._model.rows[index.row()], self._view
        key = entry.text, entry.category, view.viewport().width(), view.font().key()
        if key not in self._heights:
            self._heights[key] = self._typeset(entry).height
        return QSize(100, self._date_height(index.row()) + self._heights[key] + 2 * GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, entry = self._view, theme.colours(), self._model.rows[index.row()]
        place, dated = view.visualRect(index), self._date_height(index.row())
        side, left = icon_side(view.fontMetrics()), self._margins()[0]
        small = text_painter(view.font(), theme.SMALL)
        painter.save()
        painter.setPen(QColor(colours.muted))
        if dated:
            date = game_time.date(entry.when)
            text_painter(view.font(), theme.SMALL, True).write(
                painter, place.left(), place.top(), dated, date
            )
            place.setTop(place.top() + dated)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(place, QColor(colours.wash))
        painter.fillRect(QRect(place.left(), place.top(), place.width(), 1), QColor(colours.line))
        top = place.top() + GAP
        small.write(painter, place.left() + GAP // 2, top, side + 4, _time_of(entry))
        icon = QRect(place.left() + left - side - GAP, top + 2, side, side)
        paint_icon(painter, icon, ICONS.get(entry.category, OTHER_ICON), "muted")
        if not entry.public:
            icon.moveRight(place.right() - GAP)
            paint_icon(painter, icon, GM_ONLY_ICON, "faint")
        self._typeset(entry).paint(painter, QPoint(place.left() + left, top))
        painter.restore()


class _EntryList(QListView):
    def __init__(self, entries: Bound[tuple[JournalEntry, ...]]) -> None:
        super().__init__()
        self._entries, self._model = entries, _Entries(parent=self)
        restyle(self, look="list").setAccessibleName("Entries")
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self, self._model))
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        menu = fill_on_show(QMenu(self), self.choices)
        self.customContextMenuRequested.connect(
            lambda point: menu.popup(self.viewport().mapToGlobal(point))
        )
        entries.watch(lambda now: self._model.show(now[::-1]))

    def choices(self) -> list[MenuChoice]:
        """Lists what can be done to the selected entries. With none selected, Copy takes all."""
        entries = self._entries.value
        places = {len(entries) - 1 - index.row() for index in self.selectedIndexes()}

        def mark(public: bool) -> None:
            marked = (
                replace(e, public=public) if n in places else e for n, e in enumerate(entries)
            )
            self._entries.set(tuple(marked))

        def copy() -> None:
            wanted = (entries[n] for n in sorted(places or range(len(entries))))
            QApplication.clipboard().setText("\n".join(f"{_time_of(e)} {e.text}" for e in wanted))

        kept = tuple(each for place, each in enumerate(entries) if place not in places)
        states = {entries[place].public for place in places}
        return [
            ("Copy" if places else "Copy all", copy if entries else None),
            ("Mark as open to players", partial(mark, True) if False in states else None),
            ("Mark as GM only", partial(mark, False) if True in states else None),
            ("Delete", partial(self._entries.set, kept) if places else None),
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()


def page(context: Context, evening: Bound[Evening]) -> QWidget:
    entries, summary = evening.part(lambda v: v.entries), label(look="muted")
    evening.watch(lambda now: summary.setText(now.summary_line()))
    listed = _EntryList(entries)
    more = shown_when(entries, bool, menu_button("Entries", listed.choices, "flat"))
    more.setAccessibleName("Change entries")
    return column(
        header(context, evening, summary),
        section("Recap", NotesField(evening.part(lambda v: v.notes), "Recap", 3)),
        row(heading("What happened"), STRETCH, more),
        shown_when(entries, lambda now: not now, hint(EMPTY)),
        (listed, 1),
    )
