"""Shows the first rows of a sheet, under a menu for each column that says where it goes."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QHeaderView, QTableView

from gamemanager.core.text import shortened
from gamemanager.formats.spreadsheet import secret_headers
from gamemanager.formats.spreadsheet.columns import KIND, NAME, NOTES, SECRET, ColumnSet
from gamemanager.formats.spreadsheet.guessing import guess
from gamemanager.formats.spreadsheet.guessing.header_row import NumberedRow
from gamemanager.formats.spreadsheet.guessing.planned_sheet import PlannedSheet
from gamemanager.formats.spreadsheet.sheet_layout import (
    EACH_ROW,
    GM_NOTES,
    IN_TABLE,
    LEFT_OUT,
    NEW_FIELD,
    NEW_GM_FIELD,
    NO_HEADER,
    PAGES,
    TABLE,
    SheetColumn,
    target_title,
)
from gamemanager.gui import theme
from gamemanager.gui.widgets.basics import Button, MenuChoice, as_tip, menu_button, restyle, tipped
from gamemanager.gui.widgets.key_groups import key_group
from gamemanager.gui.widgets.layout import STRETCH, row
from gamemanager.gui.widgets.lists.rows_model import ROOT, Index, RowsModel

ROWS_ABOVE, ROWS_BELOW = 2, 6
WIDEST, LONGEST_MENU = 26, 18  # digits, and entries
_USUAL = (NAME, KIND, NOTES, GM_NOTES, SECRET, "Tags", IN_TABLE, LEFT_OUT)
_ROLE = Qt.ItemDataRole
DETAILS = "Details"


def _by_initials(headers: set[str]) -> list[list[str]]:
    """Shares headers out among menus that fit the screen, keeping each initial in one of them."""
    runs: list[list[str]] = []
    for _, group in groupby(sorted(headers), lambda header: header[0]):
        alike = list(group)
        if not runs or len(runs[-1]) + len(alike) > LONGEST_MENU:
            runs.append([])
        runs[-1] += alike
    return runs


class _SheetModel(RowsModel[NumberedRow]):
    """Holds an empty first row, on which the menus stand, and then the sheet's own."""

    def __init__(self, sheet: PlannedSheet, hidden: set[str], font: QFont) -> None:
        super().__init__()
        self.sheet, self._bold = sheet, QFont(font)
        self._hidden = [
            each.target in hidden
            or (each.target == GM_NOTES and secret_headers.is_secret(each.label))
            for each in sheet.layout.columns
        ]
        self._bold.setWeight(QFont.Weight.DemiBold)
        above = [each for each in sheet.top if each[0] < sheet.layout.header_row]
        self.rows = [(0, []), *above[-ROWS_ABOVE:], *sheet.top[len(above) :][: ROWS_BELOW + 1]]

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.layout.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != _ROLE.DisplayRole or orientation == Qt.Orientation.Horizontal:
            return None
        number = self.rows[section][0]
        is_header = number == self.sheet.layout.header_row
        return "Goes to" if not section else "Header" if is_header else str(number)

    def text(self, line: int, place: int) -> str:
        (number, cells), column = self.rows[line], self.sheet.layout.columns[place]
        text = "".join(cells[column.place : column.place + 1])
        # The window may be in the players' sight.
        if text and self._hidden[place] and number > self.sheet.layout.header_row:
            return "Hidden"
        return " ".join(text[:400].split())

    def data(self, index: Index, role: int = 0) -> Any:
        number, layout = self.rows[index.row()][0], self.sheet.layout
        if role in (_ROLE.DisplayRole, _ROLE.ToolTipRole):
            text = self.text(index.row(), index.column())
            return text if role == _ROLE.DisplayRole else as_tip(text if text[WIDEST:] else "")
        if role == _ROLE.FontRole and number == layout.header_row != NO_HEADER:
            return self._bold
        target = layout.columns[index.column()].target
        is_unused = number < layout.header_row or LEFT_OUT in (layout.kind, target)
        is_masked = self._hidden[index.column()] and number > layout.header_row
        if role == _ROLE.ForegroundRole and (is_unused or is_masked):
            return theme.colours().named("muted")
        return None


class SheetGrid(QTableView):
    def __init__(
        self,
        sheet: PlannedSheet,
        columns: ColumnSet,
        systems: Mapping[str, set[str]],
        send: Callable[[SheetColumn, str], None],
    ) -> None:
        """`systems` gives the headers of each rule system in use, under its name."""
        super().__init__()
        self._systems = systems
        self._sheet, self._columns, self._send = sheet, columns, send
        self._model = model = _SheetModel(sheet, columns.gm_only, self.font())
        self.setModel(model)
        self.setAccessibleName("The sheet’s first rows")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        key_group(restyle(self, look="grid"))
        self.horizontalHeader().hide()
        side, letters = self.verticalHeader(), self.fontMetrics()
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        side.setDefaultSectionSize(letters.height() + 8)
        side.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._menus = [self._menu(column) for column in sheet.layout.columns]
        for place, button in enumerate(self._menus):
            button.installEventFilter(self)
            self.setIndexWidget(model.index(0, place), row(button, STRETCH, pad=(0, 4, 0, 4)))
            texts = (model.text(line, place) for line in self._measured_rows())
            width = max((letters.horizontalAdvance(text[:60]) for text in texts), default=0) * 1.08
            width = min(width, letters.horizontalAdvance("0") * WIDEST)
            self.setColumnWidth(place, max(int(width) + 20, button.sizeHint().width() + 16))
            self.setRowHeight(0, button.sizeHint().height() + 12)
        for line, (number, cells) in enumerate(model.rows):
            is_title = 0 < number < sheet.layout.header_row and not any(cells[1:])
            if is_title and model.columnCount() > 1:
                self.setSpan(line, 0, 1, model.columnCount())
        self.setMaximumHeight(side.length() + self.horizontalScrollBar().sizeHint().height() + 4)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, Button) and event.type() == QEvent.Type.FocusIn:
            self.scrollTo(self._model.index(0, self._menus.index(watched)))
        return not isinstance(watched, Button) and super().eventFilter(watched, event)

    def _measured_rows(self) -> list[int]:
        header = self._sheet.layout.header_row
        return [line for line, (number, _) in enumerate(self._model.rows) if number >= header]

    def _menu(self, column: SheetColumn) -> Button:
        title = self._title(column.target)
        is_plain = column.target in (GM_NOTES, LEFT_OUT)
        button = menu_button(
            shortened(title, 24),
            partial(self._choices, column),
            "flat" if is_plain else "",
            "alert-outline" if column.doubt else "",
        )
        button.setAccessibleName(f"Where “{column.label}” goes")
        button.setEnabled(self._sheet.layout.kind != LEFT_OUT)
        return tipped(button, f"{title}. {column.doubt}" if column.doubt else title)

    def _title(self, target: str) -> str:
        on_pages = {NOTES: "Text", GM_NOTES: "GM-only text"}
        is_pages = self._sheet.layout.kind == PAGES
        return on_pages[target] if is_pages and target in on_pages else target_title(target)

    def _choices(self, column: SheetColumn) -> list[MenuChoice]:
        def choice(target: str) -> MenuChoice:
            mark = "check" if target == column.target else ""
            return self._title(target), partial(self._send, column, target), mark

        layout = self._sheet.layout
        is_mixed = layout.going_to(KIND) and layout.kind not in (PAGES, TABLE)
        targets = guess.targets_for(EACH_ROW if is_mixed else layout.kind, self._columns)
        fields = (*(each.name for each in self._columns.fields), NEW_FIELD, NEW_GM_FIELD)
        others = {*targets} - {*_USUAL, *fields}
        figures = others & {each.header for each in self._columns.of_rulesets}
        menus = {DETAILS: sorted(others - figures)}
        for name, headers in self._systems.items():
            for run in (runs := _by_initials(figures & headers)):
                menus[f"{name}, {run[0][0]}–{run[-1][0]}" if runs[1:] else name] = run
        menus["A campaign field"] = [each for each in fields if each in targets]
        more: list[MenuChoice] = [(t, [*map(choice, some)]) for t, some in menus.items() if some]
        usual = [choice(target) for target in _USUAL if target in targets]
        return [*usual, ("", None), *more] if more else usual
