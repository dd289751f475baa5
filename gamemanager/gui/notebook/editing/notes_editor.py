"""Puts the toolbar over the box in which a page, or any record's notes, is written."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.editing.commands import COMMAND_GROUPS, WritingCommand
from gamemanager.gui.notebook.editing.markdown_box import AnyRecord, MarkdownBox
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, restyle, tipped
from gamemanager.gui.widgets.layout import flow, row, stack


def writing_toolbar(box: MarkdownBox) -> QWidget:
    """Returns the box's buttons. Clicking one leaves the focus and the selection in the box."""

    def button(command: WritingCommand) -> Button:
        made = Button("", partial(box.run, command), "tool", icon=command.icon)
        key = QKeySequence(command.key).toString(QKeySequence.SequenceFormat.NativeText)
        made.setAccessibleName(command.title)
        return tipped(made, f"{command.title} ({key})")

    return flow(*(row(*map(button, group), gap=0) for group in COMMAND_GROUPS), gap=8)


class NotesEditor(QWidget):
    """Edits a record's notes in all the room that it is given. Its focus goes to `box`."""

    def __init__(self, context: Context, record: Bound[AnyRecord], name: str = "Text") -> None:
        super().__init__()
        self.box = restyle(MarkdownBox(context, record, name), look="reading")
        self.box.setPlaceholderText("Write here. Type [[ to link to a page or a record.")
        stack(self, writing_toolbar(self.box), (self.box, 1), gap=4)
        self.setFocusProxy(self.box)
