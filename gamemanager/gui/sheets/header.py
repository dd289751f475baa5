"""Builds the portrait, name, tags and notes that every record's page has."""

from typing import TypeVar, cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gamemanager.app.library import record_edits
from gamemanager.core.records.record_types import Record
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.editing.notes_section import NotesSection
from gamemanager.gui.notebook.reading.backlinks import backlink_line
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.portraits import PortraitButton
from gamemanager.gui.widgets.basics import Button, tipped
from gamemanager.gui.widgets.inputs.choices import Chips
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.key_groups import key_group
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    LayoutPart,
    column,
    row,
    shown_when,
)

SHORTEST_NAME = 14  # digits
AnyRecord = TypeVar("AnyRecord", bound=Record)


class _Titles(QWidget):
    """Puts the buttons beside the name, or last when they would leave it no room.

    Either way they come last for the Tab key, so that a new record is filled in without a detour.
    """

    def __init__(self, name: QWidget, fields: QWidget, buttons: QWidget) -> None:
        super().__init__()
        self._name, self._buttons, self._is_beside = name, buttons, True
        self._layout = layout = QGridLayout(self)
        layout.setContentsMargins(*FLUSH)
        layout.setSpacing(4)
        layout.setColumnStretch(0, 1)
        layout.addWidget(name, 0, 0)
        layout.addWidget(fields, 1, 0, 1, 2)
        layout.addWidget(buttons, 0, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        left = self.width() - self._buttons.sizeHint().width()
        fits = left >= self._name.fontMetrics().horizontalAdvance("0") * SHORTEST_NAME
        if fits != self._is_beside:
            self._is_beside = fits
            self._layout.removeWidget(self._buttons)
            self._layout.addWidget(self._buttons, 0 if fits else 2, int(fits))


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

    def keep_room(is_built_in: object) -> None:
        policy = reset.sizePolicy()
        policy.setRetainSizeWhenHidden(bool(is_built_in))
        reset.setSizePolicy(policy)

    reset = Button("Reset", lambda: record.edit(as_shipped))
    tipped(reset, "Put this built-in record back as it came")
    record.part(lambda v: v.origin).watch(keep_room)
    shown_when(record, lambda r: r.origin and record_edits.is_edited(campaign, r), reset)
    chips = Chips(record.part(lambda v: v.tags), "a tag", tags, prompt="+ Tag")
    commands = key_group(row(reset, *buttons, STRETCH))
    named = _Titles(name, row(under, (chips, 1), gap=12), commands)
    titles = column(named, backlink_line(context, record), STRETCH, gap=0)
    return row(column(PortraitButton(campaign, record), STRETCH), (titles, 1), gap=12)


def notes(record: Bound[AnyRecord], lines: int = 6) -> QWidget:
    return NotesSection(record, lines)
