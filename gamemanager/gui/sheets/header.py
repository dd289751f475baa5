"""Builds the portrait, name, tags and notes that every record's page has."""

from typing import TypeVar, cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gamemanager.app.library import record_edits
from gamemanager.core.records.record_types import Record
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.portraits import PortraitButton
from gamemanager.gui.widgets.basics import Button, tipped
from gamemanager.gui.widgets.inputs.choices import Chips
from gamemanager.gui.widgets.inputs.text_boxes import NotesField, TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    LayoutPart,
    column,
    row,
    section,
    shown_when,
    wrap,
)

SHORTEST_NAME = 14  # digits
AnyRecord = TypeVar("AnyRecord", bound=Record)


class _TitleRow(QWidget):
    """Puts the buttons beside the name, or under it when they would leave it no room."""

    def __init__(self, name: QWidget, buttons: QWidget) -> None:
        super().__init__()
        self._name, self._buttons = name, buttons
        self._layout = wrap(self, name)
        self._layout.setDirection(QBoxLayout.Direction.LeftToRight)
        self._layout.setStretch(0, 1)
        self._layout.addWidget(buttons)

    def resizeEvent(self, event: QResizeEvent) -> None:
        left = self.width() - self._buttons.sizeHint().width()
        fits = left >= self._name.fontMetrics().horizontalAdvance("0") * SHORTEST_NAME
        ways = QBoxLayout.Direction
        self._layout.setDirection(ways.LeftToRight if fits else ways.TopToBottom)


def header(
    context: Context, record: Bound[AnyRecord], under: QWidget, *buttons: LayoutPart
) -> QWidget:
    campaign = context.campaign
    name = TextField(record.part(lambda v: v.name), "Name", "title")
    name.setObjectName("name")

    def tags() -> list[str]:
        return sorted(campaign.index.tags())

    def as_shipped(edited: AnyRecord) -> AnyRecord:
        return cast(AnyRecord, record_edits.as_shipped(campaign, edited))

    reset = Button("Reset", lambda: record.edit(as_shipped))
    tipped(reset, "Put this built-in record back as it came")
    shown_when(record, lambda r: r.origin and record_edits.is_edited(campaign, r), reset)
    chips = Chips(record.part(lambda v: v.tags), "a tag", tags, prompt="+ Tag")
    titles = column(
        _TitleRow(name, row(reset, *buttons, STRETCH)),
        row(under, (chips, 1), gap=12),
        STRETCH,
        gap=4,
    )
    return row(column(PortraitButton(campaign, record), STRETCH), (titles, 1), gap=12)


def notes(record: Bound[AnyRecord], lines: int = 6) -> QWidget:
    return section("Notes", NotesField(record.part(lambda v: v.notes), "Notes", lines))
