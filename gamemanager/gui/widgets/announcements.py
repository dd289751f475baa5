"""Tells a screen reader of results, which appear away from the focus."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QWidget


def announce(widget: QWidget, text: str) -> None:
    """Has the text read out after whatever is being read now, if a screen reader is running."""
    if text and QAccessible.isActive():
        # A page that is still being built is in no window yet.
        window = QApplication.activeWindow() or widget.window()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(window, text))
