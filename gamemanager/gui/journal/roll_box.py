"""Shows the main window's box for free dice and notes, with its last result beside it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.core.text import shortened
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import label, tipped
from gamemanager.gui.widgets.inputs.fields import EntryLine
from gamemanager.gui.widgets.layout import row, wrap

BOX_WIDTH, LONGEST_RESULT = 30, 70  # digits, and letters
ABOUT = "Type dice, such as 2d6+1 or “d20: the guard wakes”, or a note. Both go into the journal."


class RollBox(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._result = context, label(look="strong")
        self._result.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.line = tipped(EntryLine("Roll or note…", self._enter, "add"), ABOUT)
        self.line.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * BOX_WIDTH)
        wrap(self, row((self._result, 1), self.line, gap=12), pad=(0, 0, 8, 0))

    def _enter(self, text: str) -> None:
        from gamemanager.app.journal.free_rolls import roll_or_note  # not needed to start

        entry = roll_or_note(self._context.campaign, text, self._context.chance)
        told = entry.text
        if entry.category == "note":
            told = f"Noted: {shortened(told, LONGEST_RESULT)}"
        elif len(told) > LONGEST_RESULT:  # the total is at the end
            told = f"{told[: LONGEST_RESULT - 12]}… {told[-10:]}"
        tipped(self._result, entry.text).setText(told)
        announce(self, told)
