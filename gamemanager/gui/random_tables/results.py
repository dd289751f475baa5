"""Rolls a table for any part of the window, and shows what came up."""

from collections.abc import Iterable
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from gamemanager.app.random_tables import rolling
from gamemanager.app.random_tables.rolling import ResultPart, TableResult, UsedUp
from gamemanager.core.random_tables import chances
from gamemanager.core.text import dotted, shortened
from gamemanager.gui import theme
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import openers
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import Callback, attempt, badge, banner_of, hint, paragraph
from gamemanager.gui.widgets.layout import column, row, wrap

LONGEST_SHOWN = 600  # characters of a result, which the journal has whole


def roll_in_window(
    widget: QWidget, context: Context, table_id: str, total: int | None = None
) -> TableResult | None:
    """Rolls the table. If one is used up, the banner says so and offers to put its rows back."""
    campaign, banner, result = context.campaign, banner_of(widget), None
    try:
        result = rolling.roll_table(campaign, table_id, context.chance, total)
        used_up = next((UsedUp(each) for each in result.changed if chances.is_used_up(each)), None)
    except UsedUp as problem:
        if not banner:
            raise
        used_up = problem
    if used_up and banner:
        put_back = partial(rolling.put_back, campaign, used_up.table_id)
        banner.tell(str(used_up), "warning", {"Put them back": put_back})
    return result


def linked_html(parts: Iterable[ResultPart]) -> str:
    """Returns the parts as rich text in which only the links are marked up."""
    colour = theme.colours().accent
    return "".join(
        f'<a href="{escape(part.record)}" style="color:{colour}">{escape(part.text)}</a>'
        if part.record
        else escape(part.text)
        for part in parts
    )


class ResultView(QWidget):
    """Shows a roll and its result, whose links open their records."""

    def __init__(self, context: Context, waiting: str, look: str = "") -> None:
        super().__init__()
        self._parts: list[ResultPart] = []
        self._total, self._text, self._working = badge(""), paragraph(look=look), hint(waiting)
        self._text.setTextFormat(Qt.TextFormat.RichText)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self._text.linkActivated.connect(
            lambda record: attempt(self, partial(context.open_record, record))
        )
        wrap(self, row(self._total, (column(self._text, self._working, gap=0), 1), gap=12))
        self._total.hide()
        self._text.hide()

    def show_result(self, result: TableResult) -> None:
        room, self._parts = LONGEST_SHOWN, []
        for part in result.parts:
            if room > 0:
                self._parts.append(part._replace(text=shortened(part.text, room)))
            room -= len(part.text)
        self._total.setText(str(result.total))
        self._text.setText(linked_html(self._parts))
        self._text.setAccessibleName(result.text)
        rolls = dotted(f"{chances.die_name(result.table)}: {result.total}", *result.working)
        self._working.setText(shortened(rolls, 160))
        self._total.show()
        self._text.show()
        announce(self, result.line)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._parts:
            self._text.setText(linked_html(self._parts))


def tell_result(widget: QWidget, context: Context, result: TableResult) -> None:
    """Puts a result in the banner, with buttons for its links, ahead of anything said there."""
    if banner := banner_of(widget):
        said = "" if banner.isHidden() else f"\n{banner.message.text()}"
        linked = dict.fromkeys(part.record for part in result.parts if part.record)
        offers: dict[str, Callback] = {**openers(context, *list(linked)[:2])}
        if used_up := next(filter(chances.is_used_up, result.changed), None):
            offers["Put them back"] = partial(rolling.put_back, context.campaign, used_up.id)
        banner.tell(shortened(result.line, LONGEST_SHOWN) + said, "good", offers)
