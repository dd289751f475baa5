"""Shows how each sheet of an import is read, for the GM to correct."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.core.text import listed, shortened
from gamemanager.core.value import replace
from gamemanager.formats import encodings
from gamemanager.formats.spreadsheet.columns import KIND, ColumnSet
from gamemanager.formats.spreadsheet.guessing.planned_sheet import GuessedEncoding, PlannedSheet
from gamemanager.formats.spreadsheet.sheet_layout import (
    EACH_ROW,
    GM_NOTES,
    LEFT_OUT,
    NO_HEADER,
    SHARED_TARGETS,
    SHEET_KINDS,
    UNKNOWN,
    SheetChoices,
    SheetColumn,
)
from gamemanager.gui.bound import Bound
from gamemanager.gui.transfer.sheet_grid import SheetGrid
from gamemanager.gui.widgets.basics import Button, label, paragraph, squeezable
from gamemanager.gui.widgets.inputs.choices import Combo, segments
from gamemanager.gui.widgets.layout import STRETCH, WidgetSlot, card, column, row, scrolled

ROWS_ARE, HEADER = "The rows are", "The header is"
MOST_SHEET_BUTTONS = 8


def _combo(value: object, options: dict[Any, str], name: str, pick: Callable[[Any], None]) -> Combo:
    box = Combo(Bound(lambda: value, lambda new, _: pick(new)), options, name)
    box.setMinimumContentsLength(min(28, max(map(len, options.values()))))
    return box


def encoding_chooser(guessed: GuessedEncoding, named: bool, pick: Callable[[str], None]) -> QWidget:
    """Says what a file's text was read as and shows its accented names, with a way to change it."""
    options = dict(encodings.ENCODINGS)
    options.setdefault(guessed.encoding, encodings.title(guessed.encoding) or "Choose…")
    names = listed(f"“{each}”" for each in guessed.accented)
    told = f"It gives {names}. If that looks wrong, choose another." if names else ""
    what = f"“{shortened(guessed.path.name, 30)}” is read as" if named else "The text is read as"
    box = _combo(guessed.encoding, options, what, pick)
    return card(label(what), box, (paragraph(told), 1), tone="warning", pad=(12, 8, 8, 8))


class SheetLayouts(WidgetSlot):
    def __init__(
        self,
        columns: ColumnSet,
        systems: Mapping[str, set[str]],
        correct: Callable[[PlannedSheet, SheetChoices], None],
    ) -> None:
        super().__init__()
        self._columns, self._systems, self._correct = columns, systems, correct
        self._sheets: Sequence[PlannedSheet] = ()
        self._grid: SheetGrid | None = None
        self._chosen = -1
        self._page = WidgetSlot()

    def show_sheets(self, sheets: Sequence[PlannedSheet]) -> None:
        """Shows the sheets afresh, keeping the GM's place among them."""
        focused = QApplication.focusWidget()
        name = focused.accessibleName() if focused and self.isAncestorOf(focused) else ""
        across = self._grid.horizontalScrollBar().value() if self._grid else 0
        self._sheets, self._grid, self._page = sheets, None, WidgetSlot()
        if not sheets:
            self.hold(None)
            return
        if not 0 <= self._chosen < len(sheets):
            ranks = [(each.needs_kind, each.is_guessed) for each in sheets]
            self._chosen = ranks.index(max(ranks))
        chosen = Bound.draft(self._chosen)
        titles = dict(enumerate(map(self._title, sheets)))
        many = len(sheets) > MOST_SHEET_BUTTONS
        chooser = Combo(chosen, titles, "Sheet") if many else segments(chosen, titles)
        self.hold(column(chooser if sheets[1:] else None, (self._page, 1), gap=12))
        chosen.watch(self._show_sheet)
        QTimer.singleShot(0, self, partial(self._go_back, name, across))

    def _go_back(self, name: str, across: int) -> None:
        if self._grid:
            self._grid.horizontalScrollBar().setValue(across)
        named = {each.accessibleName(): each for each in self._page.findChildren(QWidget)}
        if name and (focused := named.get(name) or named.get(ROWS_ARE)):
            focused.setFocus()

    @staticmethod
    def _title(sheet: PlannedSheet) -> str:
        is_out = sheet.layout.kind in (LEFT_OUT, UNKNOWN)
        return shortened(sheet.title, 24) + (" (left out)" if is_out else "")

    def _show_sheet(self, number: int) -> None:
        self._chosen, sheet = number, self._sheets[number]
        self._grid = SheetGrid(sheet, self._columns, self._systems, partial(self._send, sheet))
        remarks = [] if sheet.layout.kind == UNKNOWN else sheet.remarks
        self._page.hold(
            column(
                self._settings(sheet),
                (self._grid, 20),
                self._question(sheet),
                (scrolled(*map(paragraph, remarks), gap=4, pad=(0, 0, 0, 0)), 1),
                gap=12,
            )
        )

    def _settings(self, sheet: PlannedSheet) -> QWidget:
        layout, choices = sheet.layout, sheet.choices
        kinds, kind, why = dict(SHEET_KINDS), layout.kind, layout.reason
        if says := [shortened(each.label, 20) for each in layout.going_to(KIND)]:
            kinds = {EACH_ROW: f"What “{says[0]}” says"} | kinds
            kind = LEFT_OUT if kind == LEFT_OUT else choices.kind or EACH_ROW
            why = "" if kind in (EACH_ROW, LEFT_OUT) else f"unless “{says[0]}” says otherwise"
        elif kind in (EACH_ROW, UNKNOWN):
            kinds = {kind: "Choose…" if kind == UNKNOWN else "Your records, by name"} | kinds
        headers = {NO_HEADER: "Not there"} | {
            number: f"Row {number}" for number, _ in sheet.top[: max(12, layout.header_row)]
        }
        again = Button("Guess afresh", partial(self._correct, sheet, SheetChoices()), "link")
        return row(
            label(ROWS_ARE),
            _combo(kind, kinds, ROWS_ARE, partial(self._take_as, sheet)),
            squeezable(label(why, "muted")),
            STRETCH,
            label("As you chose last time.", "muted") if sheet.is_remembered else None,
            again if sheet.is_remembered else None,
            label(HEADER),
            _combo(layout.header_row, headers, HEADER, partial(self._head_with, sheet)),
        )

    def _question(self, sheet: PlannedSheet) -> QWidget | None:
        if not sheet.needs_kind:
            return None
        kind: Bound[str] = Bound(lambda: "", lambda new, _: self._take_as(sheet, new))
        asked = "these rows" if sheet.layout.kind == UNKNOWN else "the rows that do not say"
        question = column(
            label(f"What are {asked}? They are left out until you choose."),
            segments(kind, SHEET_KINDS),
        )
        return card((question, 1), tone="warning", pad=(12, 8, 8, 8))

    def _take_as(self, sheet: PlannedSheet, kind: str) -> None:
        self._correct(sheet, replace(sheet.choices, kind=kind if kind in SHEET_KINDS else ""))

    def _head_with(self, sheet: PlannedSheet, number: int) -> None:
        self._correct(sheet, replace(sheet.choices, header_row=number, targets={}))

    def _send(self, sheet: PlannedSheet, sent: SheetColumn, target: str) -> None:
        """Sends a column somewhere. Any other that went there is kept as a note."""
        rivals = () if target in SHARED_TARGETS else sheet.layout.going_to(target)
        targets = sheet.choices.targets | {each.label: GM_NOTES for each in rivals}
        self._correct(sheet, replace(sheet.choices, targets=targets | {sent.label: target}))
