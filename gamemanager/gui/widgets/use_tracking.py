"""Lets a page know that one of its controls has been used."""

from PySide6.QtWidgets import QWidget


class TracksUse:
    """Marks a widget that wants to know whether anything in it has been used."""

    is_used = False


def note_use(control: QWidget) -> None:
    widget: QWidget | None = control
    while widget:
        if isinstance(widget, TracksUse):
            widget.is_used = True
        widget = widget.parentWidget()
