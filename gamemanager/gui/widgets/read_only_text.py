"""Shows a text of any length that is only to be read."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gamemanager.gui.widgets.basics import paragraph

LONGEST_LABEL = 3000  # letters; a label lays out all of its text at once


def read_only_text(text: str, name: str) -> QWidget:
    """Builds a label for a short text, or a box that scrolls for a long one."""
    if len(text) <= LONGEST_LABEL:
        label = paragraph(text)
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
        return label
    box = QPlainTextEdit(text)
    box.setReadOnly(True)
    box.setTabChangesFocus(True)
    box.setAccessibleName(name)
    box.setMinimumHeight(box.fontMetrics().lineSpacing() * 12)
    return box
