"""Keeps a form's last row in view while the form runs off the bottom of a scrolling page."""

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QScrollArea, QWidget

from gamemanager.gui.widgets.basics import restyle
from gamemanager.gui.widgets.layout import finish_layout

_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.LayoutRequest)


class StickyFooter(QWidget):
    """Holds the row's place in the form's layout. The row itself floats above the form."""

    def __init__(self, form: QWidget, content: QWidget, below: QWidget) -> None:
        """The row never rises over `below`, which is the top of the form."""
        super().__init__()
        self._form, self._content, self._below = form, content, below
        self._page: QScrollArea | None = None

    def float_row(self) -> None:
        """Adds the row to the form. Called once that is filled, so that Tab reaches it last."""
        self._content.setParent(self._form)
        for each in (self, self._form, self._content):
            each.installEventFilter(self)

    def uncover(self) -> None:
        """Scrolls what the row hides into view, as far as the form's top allows."""
        finish_layout()
        if self._page:
            bar = self._page.verticalScrollBar()
            above = self._form.mapTo(self._page.viewport(), QPoint()).y()
            bar.setValue(bar.value() + max(0, min(self.y() - self._content.y(), above)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self._place()
        return False

    def _find_page(self) -> QScrollArea | None:
        """Finds the scrolling page, and follows everything between it and the form."""
        between, part = [], self._form.parentWidget()
        while part and not isinstance(part, QScrollArea):
            between.append(part)
            part = part.parentWidget()
        if not isinstance(part, QScrollArea) or not part.widget():
            return None
        for each in between:
            each.installEventFilter(self)
        return part

    def _place(self) -> None:
        if not self.isVisible():
            return
        self._page = self._page or self._find_page()
        height, top = self._content.sizeHint().height(), self.y()
        self.setFixedHeight(height)
        if self._page:
            viewport = self._page.viewport()
            fold = self._form.mapFrom(viewport, QPoint(0, viewport.height())).y()
            top = min(top, max(fold - height, self._below.geometry().bottom() + 4))
        restyle(self._content, look="floating" if top < self.y() else "")
        self._content.setGeometry(self.x(), top, self.width(), height)
        self._content.raise_()
