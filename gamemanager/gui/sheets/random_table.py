"""Builds the page of a random table, on which it is rolled and edited."""

from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

from gamemanager.app.random_tables import edits, rolling
from gamemanager.core.random_tables import chances, row_text
from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.text import counted
from gamemanager.formats.clipboard_cells import write_block
from gamemanager.gui.bound import Bound
from gamemanager.gui.random_tables.link_completion import LineLinkCompleter
from gamemanager.gui.random_tables.results import ResultView, roll_in_window
from gamemanager.gui.random_tables.rows_view import RowsView
from gamemanager.gui.sheets import header
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import (
    Button,
    Callback,
    MenuChoice,
    attempt,
    label,
    menu_button,
    paragraph,
    tipped,
)
from gamemanager.gui.widgets.inputs.choices import segments, tick
from gamemanager.gui.widgets.inputs.fields import EntryLine, ParsedField, checked_dice
from gamemanager.gui.widgets.layout import STRETCH, card, column, row, scrolled, shown_when, wrap

WAITING = "Rows may hold dice such as 1d4, links such as [[Pier 9]], and links to other tables."


class _NewRowLine(EntryLine):
    """Takes several pasted lines as rows, where a line of text would run them together."""

    paste_rows: Callback

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_paste = event.matches(QKeySequence.StandardKey.Paste)
        if is_paste and "\n" in QApplication.clipboard().text().strip():
            attempt(self, self.paste_rows)
        else:
            super().keyPressEvent(event)


class TableSheet(QWidget):
    def __init__(self, context: Context, table: Bound[RandomTable]) -> None:
        super().__init__()
        self._context, self._table = context, table
        self._result = ResultView(context, WAITING, "name")
        self._rows = RowsView(context, table, self._paste, self._copy)
        own = EntryLine("Your own roll", self._look_up)
        own.setFixedWidth(own.fontMetrics().horizontalAdvance("0") * 16)
        roll = Button("Roll", self._roll, "primary", icon="dice-multiple")
        summary = label(look="muted")
        table.watch(lambda now: summary.setText(now.summary_line()))
        table.watch(lambda now: tipped(own, f"Roll {chances.die_name(now)}, and type the total"))
        rolling_row = card(
            row((self._result, 1), column(row(own, roll), STRETCH, gap=0, pad=(0, 8, 0, 0))),
            pad=(12, 8, 12, 8),
        )
        rolling_row.setMinimumHeight(self.fontMetrics().height() * 4)
        tabs = QTabWidget()
        tabs.addTab(self._rows_tab(), "Rows")
        tabs.addTab(scrolled(header.notes(table, 12)), "Notes")
        wrap(self, column(header.header(context, table, summary), rolling_row, (tabs, 1), gap=12))

    def _rows_tab(self) -> QWidget:
        table = self._table
        has_dice = table.via(
            lambda v: bool(v.dice),
            lambda v, on: edits.with_dice(v, (v.dice or edits.usual_dice(v)) if on else ""),
        )
        dice = ParsedField(table.via(lambda v: v.dice, edits.with_dice), "Dice", checked_dice)
        dice.setFixedWidth(dice.fontMetrics().horizontalAdvance("0") * 10)
        put_back = Button(
            "Put them back", lambda: rolling.put_back(self._context.campaign, table.value.id)
        )
        drawn = table.derived(lambda v: sum(row.drawn for row in v.rows) if v.no_repeats else 0)
        drawn.watch(lambda count: put_back.rename(f"Put back {counted(count, 'row')}"))
        options = row(
            segments(has_dice, {False: "Weighted list", True: "Dice"}),
            shown_when(has_dice, bool, tipped(dice, "Any dice, such as d20, d66, d100 or 2d6")),
            tick(table.part(lambda v: v.no_repeats), "Draw without repeats"),
            STRETCH,
            shown_when(drawn, bool, put_back),
            gap=12,
        )
        faults, told = table.derived(chances.faults), paragraph(tone="warning")
        faults.watch(lambda found: told.setText(" ".join(found)))
        spread = Button("Spread the rows evenly", partial(table.edit, edits.evenly_spread))
        line = _NewRowLine("Add a row…", self._add, "add", eager=True)
        line.paste_rows = self._paste
        LineLinkCompleter(line, self._context.campaign, table)
        paste = tipped(
            Button("Paste rows", self._paste), "From a spreadsheet, a Markdown table or a list"
        )
        return column(
            options,
            (self._rows, 1),
            shown_when(faults, bool, row((told, 1), spread)),
            row((line, 1), paste, menu_button("More", self._more)),
            pad=(0, 12, 0, 12),
        )

    def _more(self) -> list[MenuChoice]:
        return [
            ("Remove the chosen rows", self._rows.remove_chosen),
            ("Copy rows", self._copy),
            ("Paste in place of all rows", partial(self._paste, True)),
        ]

    def _roll(self, total: int | None = None) -> None:
        if result := roll_in_window(self, self._context, self._table.value.id, total):
            self._result.show_result(result)
            self._rows.point_at(result.row)

    def _look_up(self, text: str) -> None:
        self._roll(row_text.parse_total(text))

    def _add(self, text: str) -> None:
        self._table.edit(partial(edits.with_row, text=text))
        self._rows.scrollToBottom()

    def _paste(self, replacing: bool = False) -> None:
        text = QApplication.clipboard().text()
        self._table.edit(partial(edits.with_pasted, text=text, replacing=replacing))

    def _copy(self) -> None:
        """Copies the chosen rows if there are several, and otherwise all of them."""
        table, chosen = self._table.value, self._rows.chosen_rows()
        rows = [each for at, each in enumerate(table.rows) if len(chosen) < 2 or at in chosen]
        cells = ([each.range if table.dice else str(each.weight), each.text] for each in rows)
        QApplication.clipboard().setText(write_block([[table.dice or "Weight", "Result"], *cells]))
