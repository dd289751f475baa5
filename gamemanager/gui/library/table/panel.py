"""Shows a section's records as a table, and remembers its columns, their widths and its order."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.library.table.columns import (
    NAME_ID,
    RecordColumn,
    offered_columns,
    usual_columns,
)
from gamemanager.app.library.table.order import RowOrder
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.text import counted, dotted
from gamemanager.gui.library.table.commands import CellCommands
from gamemanager.gui.library.table.editors import CellDelegate
from gamemanager.gui.library.table.model import RecordTableModel
from gamemanager.gui.library.table.view import RecordTableView
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import (
    Callback,
    MenuChoice,
    attempt,
    fill_on_show,
    finish_typing,
    label,
    squeezable,
)
from gamemanager.gui.widgets.layout import column, row, wrap
from gamemanager.gui.widgets.progress import ProgressPanel

NEW = ("record.new", "record.roll_agent")  # commands that do not concern the selection
SQUEEZED = 18  # digits; a column is never made narrower than this just to fit the window


class RecordTablePanel(QWidget):
    picked = Signal()  # the user chose other records
    reordered = Signal()
    open_asked = Signal()
    trash_asked = Signal()

    def __init__(self, context: Context, record_menu: Callable[[], QMenu | None]) -> None:
        """`record_menu` gives the commands with which a cell's context menu ends."""
        super().__init__()
        self._campaign, self._preferences = context.campaign, context.preferences
        self._key, self._kinds, self._revision = "", tuple[str, ...](), 0
        self._offered: list[RecordColumn] = []
        self._order: RowOrder | None = None
        self._is_sizing = self._is_measured = False
        self._wanted: list[int] = []  # the width of each column, if the window were wide enough
        self._picked: list[str] = []
        self._record_menu = record_menu
        self.model = RecordTableModel(self._campaign)
        self.view = view = RecordTableView(self.model)
        self.commands = commands = CellCommands(self._campaign, self.model, view)
        self._hint = squeezable(label(look="hint"))
        view.setItemDelegate(CellDelegate(view, commands.editing))
        view.picked.connect(self._on_picked)
        view.open_asked.connect(self.open_asked)
        view.copy_asked.connect(lambda: attempt(self, commands.copy))
        view.paste_asked.connect(lambda: attempt(self, commands.paste))
        view.delete_asked.connect(lambda: attempt(self, self._delete))
        view.edit_refused.connect(lambda: attempt(self, commands.say_why_fixed))
        view.customContextMenuRequested.connect(self._pop_up_for_cells)
        view.header.customContextMenuRequested.connect(self._pop_up_for_header)
        view.header.sectionClicked.connect(lambda: attempt(self, self._heading_clicked))
        view.header.sectionMoved.connect(self._column_moved)
        view.header.sectionResized.connect(self._column_resized)
        self.setFocusProxy(view)
        foot = row((self._hint, 1), pad=(10, 6, 10, 4))
        wrap(self, column((view, 1), foot, gap=0))

    def show_section(self, section_id: str, kinds: Collection[str]) -> None:
        """Takes up the columns and the order that the section last had. It has no rows yet."""
        self._key, self._kinds = f"table/{section_id}", tuple(kinds or KINDS)
        self.view.is_quiet = True
        self.model.show_rows([])
        self.view.is_quiet = False
        self.view.horizontalScrollBar().setValue(0)
        self._load_columns()

    def in_order(self, rows: Sequence[IndexEntry]) -> list[IndexEntry]:
        if self._campaign.revision != self._revision:
            changed = self._campaign.changed_since(self._revision)
            self._revision = self._campaign.revision
            if changed.settings:  # the rules, or the campaign's own fields, may be different
                self._load_columns()
        assert self._order
        try:
            return self._sorted(self._order, rows)
        except Problem:  # it was cancelled, and the rows are still needed
            self._use_order(RowOrder(self._campaign, self.model.columns[0], False))
            return self._order.sorted(rows)

    def _sorted(self, order: RowOrder, rows: Sequence[IndexEntry]) -> list[IndexEntry]:
        with ProgressPanel(self, "Sorting…", "The order is as it was.", len(rows)) as progress:
            return order.sorted(rows, progress.step)

    def show_rows(self, rows: Sequence[IndexEntry], selected: Sequence[int], empty: str) -> None:
        """Shows the rows and selects some, keeping the selected columns and the place in view."""
        view = self.view
        columns, scrolled = view.selected_columns() or [0], view.verticalScrollBar().value()
        view.is_quiet, view.when_empty = True, empty
        self.model.show_rows(rows)
        if view.selected_rows() != list(selected):
            view.select_cells(selected, columns)
            view.verticalScrollBar().setValue(scrolled)
        view.is_quiet = False
        self._picked = self.chosen()
        if not self._is_measured:
            self._measure()
        self._show_hint()
        view.viewport().update()

    def chosen(self) -> list[str]:
        return [self.model.rows[row].id for row in self.view.selected_rows()]

    def reveal(self, row: int) -> None:
        self.view.updateGeometries()
        self.view.scrollTo(self.model.index(row, 0))

    def sort_by(self, chosen: RecordColumn, backwards: bool) -> None:
        finish_typing()
        self._sorted(order := RowOrder(self._campaign, chosen, backwards), self.model.rows)
        self._use_order(order)
        self._preferences.put(f"{self._key}/sorted_by", chosen.id)
        self._preferences.put(f"{self._key}/backwards", backwards)
        self.reordered.emit()
        self.view.verticalScrollBar().setValue(0)

    def column_choices(self) -> list[MenuChoice]:
        """Returns the menu from which columns are shown and hidden, one rule system at a time."""
        shown = {each.id for each in self.model.columns}
        groups: dict[str, list[MenuChoice]] = {}
        for each in self._offered:
            if each.id != NAME_ID:
                text = each.title + ("  ✓" if each.id in shown else "")
                groups.setdefault(each.group, []).append((text, partial(self._toggle, each)))
        return [*groups.items(), ("", None), ("Back to the usual columns", self._reset)]

    def _load_columns(self) -> None:
        self._revision = self._campaign.revision
        self._offered = offered_columns(self._campaign, self._kinds)
        by_id, get = {each.id: each for each in self._offered}, self._preferences.get
        saved = [by_id[k] for k in map(str, get(f"{self._key}/columns", list[str]())) if k in by_id]
        self._show_columns(saved or usual_columns(self._offered, self._kinds))
        sorted_by = by_id.get(get(f"{self._key}/sorted_by", NAME_ID))
        backwards = bool(sorted_by) and get(f"{self._key}/backwards", False)
        self._use_order(RowOrder(self._campaign, sorted_by or by_id[NAME_ID], backwards))

    def _use_order(self, order: RowOrder) -> None:
        self._order, header = order, self.view.header
        header.sorted_by, header.backwards = order.column.id, order.backwards
        header.viewport().update()

    def _show_columns(self, columns: Sequence[RecordColumn]) -> None:
        view, rows = self.view, self.view.selected_rows()
        name = next(each for each in self._offered if each.id == NAME_ID)
        view.is_quiet = self._is_sizing = True
        self.model.show_columns([name, *{c.id: c for c in columns if c.id != NAME_ID}.values()])
        view.select_cells(rows, [0])
        view.is_quiet = self._is_sizing = False
        self._measure()

    def _choose_columns(self, columns: Sequence[RecordColumn]) -> None:
        finish_typing()
        self._show_columns(columns)
        self._preferences.put(f"{self._key}/columns", [each.id for each in self.model.columns])

    def _toggle(self, chosen: RecordColumn) -> None:
        others = [each for each in self.model.columns if each.id != chosen.id]
        if len(others) < len(self.model.columns):
            self._choose_columns(others)
            self._sort_by_what_is_shown()
            return
        self._choose_columns([*others, chosen])
        self.view.updateGeometries()
        self.view.horizontalScrollBar().setValue(self.view.horizontalScrollBar().maximum())

    def _reset(self) -> None:
        for part in ("columns", "widths"):
            self._preferences.put(f"{self._key}/{part}", None)
        self._show_columns(usual_columns(self._offered, self._kinds))
        self._sort_by_what_is_shown()

    def _sort_by_what_is_shown(self) -> None:
        if all(each.id != self.view.header.sorted_by for each in self.model.columns):
            self.sort_by(self.model.columns[0], False)

    def _measure(self) -> None:
        self._wanted = [self.view.width_wanted(n) for n in range(len(self.model.columns))]
        self._is_measured = bool(self.model.rows)
        self._size_columns()

    def _saved_widths(self) -> dict[str, int]:
        saved = self._preferences.get(f"{self._key}/widths", dict[str, int]())
        return {key: width for key, width in saved.items() if isinstance(width, int)}

    def _size_columns(self) -> None:
        """Gives columns the widths that the GM chose, and shares the rest of the room out."""
        saved, columns = self._saved_widths(), self.model.columns
        widths = [saved.get(c.id, wanted) for c, wanted in zip(columns, self._wanted, strict=True)]
        free = [n for n, each in enumerate(columns) if each.id not in saved]
        spare = self.width() - 12 - sum(widths)
        least = self.fontMetrics().horizontalAdvance("0") * SQUEEZED
        # Long text takes most of any spare room, and gives up most of what is lacking.
        gives = {n: max(0, widths[n] - least) * bool(n) + (spare > 0) * 40 for n in free}
        for n, give in gives.items():
            share = spare * give // max(1, sum(gives.values()))
            widths[n] = max(
                min(least if n else least * 2, widths[n]), widths[n] + min(share, 2 * least)
            )
        self._is_sizing = True
        for n, width in enumerate(widths):
            self.view.setColumnWidth(n, width)
        self._is_sizing = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def _column_resized(self, index: int, old: int, width: int) -> None:
        if not self._is_sizing and index < len(self.model.columns) - 1:  # the last one stretches
            widths = self._saved_widths() | {self.model.columns[index].id: width}
            self._preferences.put(f"{self._key}/widths", widths)
            self.view.viewport().update()

    def _column_moved(self, index: int, old: int, new: int) -> None:
        """Reorders the model's columns instead, so that a column has only one number."""
        if self._is_sizing:
            return
        self._is_sizing = True
        self.view.header.moveSection(new, old)
        self._is_sizing = False
        columns = list(self.model.columns)
        columns.insert(new, columns.pop(old))
        QTimer.singleShot(0, self, partial(self._choose_columns, columns))

    def _heading_clicked(self) -> None:
        header = self.view.header
        chosen = self.model.columns[header.pressed_column]
        self.sort_by(chosen, chosen.id == header.sorted_by and not header.backwards)

    def _on_picked(self) -> None:
        self._show_hint()
        if (chosen := self.chosen()) != self._picked:
            self._picked = chosen
            self.picked.emit()

    def _show_hint(self) -> None:
        rows, columns = len(self.view.selected_rows()), self.view.selected_columns()
        count = counted(len(self.model.rows), "record")
        if rows > 1:
            count = f"{rows:,} of {count} selected"
        if not rows:
            advice = ""
        elif columns[0] == 0 or self.model.columns[columns[0]].refusal:
            advice = "Enter opens the record" if rows == 1 else "Right-click to change them all"
        elif rows > 1:
            advice = f"What you type or paste goes into all {rows:,} rows"
        else:
            advice = "Type to change the cell. Select several rows to change them all at once"
        self._hint.setText(dotted(count, advice))

    def _delete(self) -> None:
        if self.view.selected_columns()[:1] == [0]:
            self.trash_asked.emit()
        else:
            self.commands.fill("")

    def _pop_up(self, choices: list[MenuChoice], at: QPoint, more: QMenu | None = None) -> None:
        menu = fill_on_show(QMenu(self), lambda: choices)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if more:
            actions = [a for a in more.actions() if a.isEnabled() and a.objectName() not in NEW]
            menu.aboutToShow.connect(lambda: menu.addActions(actions))
        menu.popup(at)

    def _pop_up_for_header(self, point: QPoint) -> None:
        header = self.view.header
        chosen = self.model.columns[header.column_at(point)]
        hide = None if chosen.id == NAME_ID else partial(self._toggle, chosen)
        choices: list[MenuChoice] = [
            ("Sort from first to last", partial(self.sort_by, chosen, False)),
            ("Sort from last to first", partial(self.sort_by, chosen, True)),
            (f"Hide {chosen.title}", hide),
            ("", None),
            *self.column_choices(),
        ]
        self._pop_up(choices, header.mapToGlobal(point))

    def _pop_up_for_cells(self, point: QPoint) -> None:
        commands, rows = self.commands, [self.model.rows[n] for n in self.view.selected_rows()]
        if not rows:
            return
        kinds = {each.kind for each in rows if not each.trashed}
        editable: list[MenuChoice] = [
            (each.title, partial(commands.edit_column, n))
            for n, each in enumerate(self.model.columns)
            if (n or len(rows) == 1) and not each.refusal and kinds.intersection(each.cells.kinds)
        ]
        opens: Callback = self.open_asked.emit
        choices: list[MenuChoice] = [
            ("Open", opens),
            ("Change" if len(rows) == 1 else f"Change in all {len(rows):,}", editable or None),
            ("Copy", commands.copy),
            ("Copy with headings", partial(commands.copy, True)),
            ("Paste", commands.paste),
            ("", None),
        ]
        self._pop_up(choices, self.view.viewport().mapToGlobal(point), self._record_menu())
