"""Explains the features, talents and conditions that are named in whatever the pointer rests on."""

from collections.abc import Callable, Mapping
from html import escape

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QLabel,
    QToolTip,
    QWidget,
)

from gamemanager.core.terms import terms_in
from gamemanager.core.text import shortened

LONGEST_TEXT, MOST_TERMS = 2000, 12


def _text_at(widget: QWidget, point: QPoint) -> str:
    if isinstance(view := widget.parentWidget(), QAbstractItemView):
        index = view.indexAt(point)
        return str(index.data(Qt.ItemDataRole.AccessibleTextRole) or index.data() or "")
    if isinstance(widget, QLabel | QAbstractButton):
        return widget.text()
    if isinstance(widget, QComboBox):
        return widget.currentText()
    return widget.accessibleDescription() or ("" if widget.layout() else widget.accessibleName())


class TermTips(QObject):
    """Serves a widget and everything in it that has no tip of its own.

    A list's rows have tips, so it is given the list's viewport, and shows both. `terms` is given
    the point in `widget`, and returns the explanations by name.
    """

    def __init__(self, widget: QWidget, terms: Callable[[QPoint], Mapping[str, str]]) -> None:
        super().__init__(widget)
        self._widget, self._terms = widget, terms
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return False
        under = self._widget.childAt(event.pos()) or self._widget
        text = _text_at(under, under.mapFrom(self._widget, event.pos()))[:LONGEST_TEXT]
        found = terms_in(text, self._terms(event.pos())) if text else {}
        if not found:
            return False
        is_row = isinstance(under.parentWidget(), QAbstractItemView)
        lines = [escape(text)] if is_row else []
        for name, told in list(found.items())[:MOST_TERMS]:
            words = "<br>".join(escape(shortened(line, 600), False) for line in told.splitlines())
            lines.append(f"<b>{escape(name)}</b>: {words}")
        tip = "".join(f"<p style='margin: 3px'>{line}</p>" for line in lines)
        QToolTip.showText(event.globalPos(), tip, under)
        return True
