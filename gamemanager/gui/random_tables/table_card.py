"""Builds the card that stands for a random table embedded in a page."""

from PySide6.QtWidgets import QWidget

from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.text import shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.random_tables.results import ResultView, roll_in_window
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import Button, label
from gamemanager.gui.widgets.layout import STRETCH, card, column, row


def table_card(context: Context, table: Bound[RandomTable]) -> QWidget:
    name, summary = RecordLink(table.value.id).on_one_line(), label(look="hint")
    result = ResultView(context, "Not rolled yet.")

    def roll() -> None:
        if rolled := roll_in_window(whole, context, table.value.id):
            result.show_result(rolled)

    def show(now: RandomTable) -> None:
        name.setText(shortened(now.title))
        summary.setText(now.summary_line())
        button.setAccessibleName(f"Roll {now.title}")

    button = Button("Roll", roll, icon="dice-multiple")
    table.watch(show)
    whole = card(column(row(name, summary, STRETCH, button), result, gap=2), pad=(12, 8, 12, 8))
    return whole
