"""Puts the toolbar over the box in which a page, or any record's notes, is written."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.editing.commands import COMMAND_GROUPS, WritingCommand
from gamemanager.gui.notebook.editing.markdown_box import AnyRecord, MarkdownBox
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, restyle, tipped
from gamemanager.gui.widgets.layout import LayoutPart, flow, row, stack

_NARROWEST_BUTTON = 1.1  # of the text's height


def _button(box: MarkdownBox, command: WritingCommand) -> Button:
    """Returns a button that leaves the focus and the selection in the box when it is clicked."""
    made = Button("", partial(box.run, command), "tool", icon=command.icon)
    key = QKeySequence(command.key).toString(QKeySequence.SequenceFormat.NativeText)
    made.setAccessibleName(command.title)
    return tipped(made, f"{command.title} ({key})")


def _toolbar(box: MarkdownBox) -> QWidget:
    groups = (row(*(_button(box, each) for each in group), gap=0) for group in COMMAND_GROUPS)
    return flow(*groups, gap=12)


def compact_toolbar(box: MarkdownBox) -> QWidget:
    """Returns the buttons in one row that can be squeezed. The keyboard uses their keys instead."""
    parts: list[LayoutPart] = []
    for group in COMMAND_GROUPS:
        buttons = [_button(box, each) for each in group]
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setMinimumSize(round(box.fontMetrics().height() * _NARROWEST_BUTTON), 1)
            button.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Ignored)
        parts.append(row(*buttons, gap=0))
    return row(*parts, gap=4)


class NotesEditor(QWidget):
    """Edits a record's notes in all the room that it is given. Its focus goes to `box`."""

    def __init__(self, context: Context, record: Bound[AnyRecord], name: str = "Text") -> None:
        super().__init__()
        self.box = restyle(MarkdownBox(record, name, context=context), look="reading")
        self.box.setPlaceholderText("Write here. Type [[ to link to a page or a record.")
        stack(self, _toolbar(self.box), (self.box, 1), gap=4)
        self.setFocusProxy(self.box)
