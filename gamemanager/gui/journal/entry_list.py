"""Lists an evening's entries as a chronicle, in which a name opens its record."""

import re
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal.entry_readers import is_of_private_clock
from gamemanager.core.combat.logs.log import LogLine, LogPart, Rolled, plain
from gamemanager.core.errors import Problem
from gamemanager.core.records.gm_only_text import MARK, with_marks_only
from gamemanager.core.records.record_types import JournalEntry
from gamemanager.core.text import dotted, shortened
from gamemanager.core.time import game_time
from gamemanager.core.value import replace
from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import MenuChoice, attempt, fill_on_show, restyle
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.lists.rows_model import Index, RowsModel
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon
from gamemanager.gui.widgets.painting.log_lines import Typeset
from gamemanager.gui.widgets.painting.text_painter import text_painter

ICONS = {
    "check": "dice-d20",
    "roll": "dice-multiple",
    "table": "dice-multiple",
    "note": "note-text",
    "fight": "sword-cross",
    "wound": "heart-pulse",
    "clue": "magnify",
    "handout": "monitor",
    "time": "timer-sand",
    "clock": "progress-clock",
    "event": "calendar",
}
OTHER_ICON = "book-open-variant"
WITH_DICE = ("check", "roll", "table")  # the categories in whose text “[6]” is a die
GAP, MOST_OPENERS = 8, 12


def _time_of(entry: JournalEntry) -> str:
    time = game_time.real_time(entry.at)
    return f"{time:%H:%M}" if time else ""


def _named(campaign: Campaign, entry: JournalEntry) -> dict[str, str]:
    """Maps the name of each record that the entry concerns to its id, the longest name first."""
    rows = filter(None, map(campaign.index.get, entry.records))
    return {row.name: row.id for row in sorted(rows, key=lambda row: -len(row.name)) if row.name}


def _lines(entry: JournalEntry, names: list[str]) -> Iterator[LogLine]:
    """Sets dice in boxes, names in bold, and the GM's own words in brackets and in colour."""
    words = "|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names) or "(?!)"
    dice = r"\[[0-9]{1,4}\]" if entry.category in WITH_DICE else "(?!)"
    is_secret = False
    for text in with_marks_only(entry.text).splitlines():
        template, parts = "", list[LogPart]()
        for place, piece in enumerate(re.split(f"({MARK}|{dice}|{words})", text)):
            part: LogPart = piece
            style = "{:secret}" if is_secret else "{}"
            if piece == MARK:
                is_secret = not is_secret
                style, part = "{:secret}", "‹" if is_secret else "›"
            elif place % 2 and piece in names:
                style = "{:name}"
            elif place % 2:
                part = Rolled((), (int(piece[1:-1]),))
            template += style
            parts.append(part)
        yield LogLine(template, tuple(parts))


def _words(entry: JournalEntry) -> str:
    return "\n".join(map(plain, _lines(entry, [])))


def _is_public(campaign: Campaign, entry: JournalEntry) -> bool:
    return entry.public and not is_of_private_clock(campaign, entry)


class _Entries(RowsModel[JournalEntry]):
    campaign: Campaign

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        roles = Qt.ItemDataRole
        wanted = (roles.DisplayRole, roles.AccessibleTextRole, roles.ToolTipRole)
        if not index.isValid() or role not in wanted:
            return None
        entry = self.rows[index.row()]
        if role == roles.DisplayRole:
            return _words(entry)
        readers = "Players may see this" + (", but for ‹these words›" if MARK in entry.text else "")
        readers = readers if _is_public(self.campaign, entry) else "GM only"
        readers = "Struck out" if entry.struck else readers
        if role == roles.ToolTipRole:
            return readers
        return dotted(_time_of(entry), _words(entry), readers)


class _Delegate(QStyledItemDelegate):
    """Paints an entry's time and icon, its text, and the campaign's time where that moves on."""

    def __init__(self, view: QListView, model: _Entries) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self.heights: dict[tuple[JournalEntry, int, str], int] = {}

    def margins(self) -> tuple[int, int]:
        metrics = self._view.fontMetrics()
        side = icon_side(metrics)
        return metrics.horizontalAdvance("00:00") + side + 3 * GAP, side + 2 * GAP

    def typeset(self, entry: JournalEntry) -> Typeset:
        names, font = list(_named(self._model.campaign, entry)), self._view.font()
        lines = list(_lines(entry, names))
        if others := [name for name in names if name not in entry.text][:MOST_OPENERS]:
            last = lines.pop() if lines else LogLine("")
            lines.append(
                LogLine(last.template + "  ·  {:name}" * len(others), (*last.parts, *others))
            )
        return Typeset(lines, font, self._view.viewport().width() - sum(self.margins()))

    def _date_height(self, place: int) -> int:
        rows = self._model.rows
        is_new = place == 0 or rows[place - 1].when != rows[place].when
        return self._view.fontMetrics().height() + 2 * GAP if is_new else 0

    def text_corner(self, index: Index) -> QPoint:
        down = self._date_height(index.row()) + GAP
        return self._view.visualRect(index).topLeft() + QPoint(self.margins()[0], down)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry, view = self._model.rows[index.row()], self._view
        key = entry, view.viewport().width(), view.font().key()
        if key not in self.heights:
            self.heights[key] = self.typeset(entry).height
        return QSize(100, self._date_height(index.row()) + self.heights[key] + 2 * GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, entry = self._view, theme.colours(), self._model.rows[index.row()]
        place, dated = view.visualRect(index), self._date_height(index.row())
        side, corner = icon_side(view.fontMetrics()), self.text_corner(index)
        painter.save()
        if dated:
            date = campaign_time.date_of(self._model.campaign, entry.when)
            painter.setPen(QColor(colours.accent))
            letters = text_painter(view.font(), bold=True)
            letters.write(painter, place.left() + GAP // 2, place.top(), dated, date)
            place.setTop(place.top() + dated)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(place, QColor(colours.wash))
        painter.fillRect(QRect(place.left(), place.top(), place.width(), 1), QColor(colours.line))
        painter.setOpacity(0.55 if entry.struck else 1)
        painter.setPen(QColor(colours.muted))
        small = text_painter(view.font(), theme.SMALL)
        small.write(painter, place.left() + GAP // 2, corner.y(), side + 4, _time_of(entry))
        icon = QRect(corner.x() - side - GAP, corner.y() + 2, side, side)
        paint_icon(painter, icon, ICONS.get(entry.category, OTHER_ICON), "muted")
        icon.moveRight(place.right() - GAP)
        if _is_public(self._model.campaign, entry):
            paint_icon(painter, icon, "eye-outline", "faint")
        else:
            paint_icon(painter, icon, "eye-off", "secret")
        typeset = self.typeset(entry)
        typeset.paint(painter, corner)
        if entry.struck:
            painter.setPen(QColor(colours.text))
            for left, right, middle in typeset.runs():
                painter.drawLine(corner + QPoint(left, middle), corner + QPoint(right, middle))
        painter.restore()


class EntryList(QListView):
    def __init__(self, context: Context, entries: Bound[tuple[JournalEntry, ...]]) -> None:
        super().__init__()
        self._context, self._entries, self._model = context, entries, _Entries(parent=self)
        self._model.campaign = context.campaign
        self._delegate = _Delegate(self, self._model)
        restyle(self, look="list").setAccessibleName("Entries")
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        menu = fill_on_show(QMenu(self), self.choices)
        self.customContextMenuRequested.connect(
            lambda point: menu.popup(self.viewport().mapToGlobal(point))
        )
        entries.watch(self._show)

    def _show(self, entries: tuple[JournalEntry, ...]) -> None:
        """Keeps the selection through a change of marks, and scrolls to entries that are added."""
        was, top = self._model.rows, self.verticalScrollBar().value()
        if [each.at for each in was] == [each.at for each in entries]:
            self._model.rows = entries
        else:
            self._model.show(entries)
        self._delegate.heights.clear()
        if self.isVisible():
            self.doItemsLayout()
            is_added = len(entries) > len(was) and entries[: len(was)] == was
            bar = self.verticalScrollBar()
            bar.setValue(bar.maximum() if is_added else top)

    def _selected(self) -> set[int]:
        return {index.row() for index in self.selectedIndexes()}

    def _mark(self, places: set[int], public: bool) -> None:
        entries, campaign = self._entries.value, self._context.campaign
        if public and any(is_of_private_clock(campaign, entries[n]) for n in places):
            raise Problem("That entry is about a private clock. Make the clock public first.")
        self._entries.set(
            tuple(replace(e, public=public) if n in places else e for n, e in enumerate(entries))
        )

    def _strike(self, places: set[int], struck: bool) -> None:
        entries = enumerate(self._entries.value)
        self._entries.set(
            tuple(replace(e, struck=struck) if n in places else e for n, e in entries)
        )

    def choices(self) -> list[MenuChoice]:
        """Lists what can be done to the selected entries. With none selected, Copy takes all."""
        entries, places, campaign = self._entries.value, self._selected(), self._context.campaign
        chosen = [entries[place] for place in sorted(places)]

        def copy() -> None:
            wanted = chosen or [each for each in entries if not each.struck]
            QApplication.clipboard().setText("\n".join(f"{_time_of(e)} {e.text}" for e in wanted))

        kept = tuple(each for place, each in enumerate(entries) if place not in places)
        states = {_is_public(campaign, each) for each in chosen}
        are_struck = bool(chosen) and all(each.struck for each in chosen)
        named = list(_named(campaign, chosen[0]).items()) if len(chosen) == 1 else []
        openers: list[MenuChoice] = [
            (f"Open {shortened(name)}", partial(self._context.open_record, key))
            for name, key in named[:MOST_OPENERS]
        ]
        strike = partial(self._strike, places, not are_struck) if places else None
        return [
            *openers,
            ("", None),
            (
                "Mark as open to players",
                partial(self._mark, places, True) if False in states else None,
            ),
            ("Mark as GM only", partial(self._mark, places, False) if True in states else None),
            ("Put back" if are_struck else "Strike out", strike),
            ("", None),
            ("Copy" if places else "Copy all, secrets too", copy if entries else None),
            ("Delete", partial(self._entries.set, kept) if places else None),
        ]

    def record_at(self, point: QPoint) -> str:
        """Returns the id of the record whose name is at that point, if there is one."""
        index = self.indexAt(point)
        if not index.isValid():
            return ""
        entry, inside = self._model.rows[index.row()], point - self._delegate.text_corner(index)
        run = self._delegate.typeset(entry).name_at(inside)[0].strip()
        names = _named(self._context.campaign, entry)
        return names.get(run) or next((key for n, key in names.items() if run and run in n), "")

    def _is_on_eye(self, point: QPoint) -> bool:
        index, right = self.indexAt(point), self._delegate.margins()[1]
        if not index.isValid() or point.x() < self.viewport().width() - right:
            return False
        return -GAP <= point.y() - self._delegate.text_corner(index).y() < right - GAP

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        point, shapes = event.position().toPoint(), Qt.CursorShape
        is_live = self._is_on_eye(point) or self.record_at(point)
        self.viewport().setCursor(shapes.PointingHandCursor if is_live else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point, place = event.position().toPoint(), self.indexAt(event.position().toPoint()).row()
        is_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if not is_click or self._selected() != {place}:
            return
        if self._is_on_eye(point):
            public = not _is_public(self._context.campaign, self._model.rows[place])
            attempt(self, partial(self._mark, {place}, public))
        elif record_id := self.record_at(point):
            attempt(self, partial(self._context.open_record, record_id))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        places, entries = self._selected(), self._model.rows
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and places:
            struck = not all(entries[place].struck for place in places)
            attempt(self, partial(self._strike, places, struck))
        elif event.key() in ENTER and len(places) == 1:
            known = (k for k in entries[min(places)].records if k in self._context.campaign.index)
            if record_id := next(known, ""):
                attempt(self, partial(self._context.open_record, record_id))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()
