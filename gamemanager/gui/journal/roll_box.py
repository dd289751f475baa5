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
ABOUT = "Type dice, such as “d20: the guard wakes”, a table’s name or a note, for the journal."


class RollBox(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._result = context, label(look="strong")
        self._result.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.line = tipped(EntryLine("Roll or note…", self._enter, "add"), ABOUT)
        self.line.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * BOX_WIDTH)
        wrap(self, row((self._result, 1), self.line, gap=12), pad=(0, 0, 8, 0))

    def _rolled_table(self, text: str) -> bool:
        from gamemanager.app.random_tables.rolling import named_roll  # not needed to start
        from gamemanager.gui.random_tables.results import roll_in_window, tell_result

        named = named_roll(self._context.campaign, text)
        if named and (result := roll_in_window(self, self._context, *named)):
            tipped(self._result, result.line).setText(shortened(result.line, LONGEST_RESULT))
            announce(self, result.line)
            if len(result.line) > LONGEST_RESULT or any(part.record for part in result.parts):
                tell_result(self, self._context, result)
        return named is not None

    def _enter(self, text: str) -> None:
        from gamemanager.app.journal.free_rolls import roll_or_note  # not needed to start

        if self._rolled_table(text):
            return
        entry = roll_or_note(self._context.campaign, text, self._context.chance)
        told = entry.text
        if entry.category == "note":
            told = f"Noted: {shortened(told, LONGEST_RESULT)}"
        elif len(told) > LONGEST_RESULT:  # the total is at the end
            told = f"{told[: LONGEST_RESULT - 12]}… {told[-10:]}"
        tipped(self._result, entry.text).setText(told)
        announce(self, told)
