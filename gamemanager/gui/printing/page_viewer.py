"""Shows the pages of a job one at a time, with controls to turn them and to zoom."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtGui import (
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShortcut,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from gamemanager.gui import theme
from gamemanager.gui.printing.preview import PagePreview
from gamemanager.gui.widgets.basics import Button, Callback, label, restyle, tipped
from gamemanager.gui.widgets.layout import STRETCH, row, stack
from gamemanager.printing.drawing import Drawable
from gamemanager.printing.pages import PrintedPage

ZOOMS = (1.0, 1.4, 2.0, 3.0, 4.0, 6.0)  # times the size at which the whole page fits
WHEEL_NOTCH = 120


class _Zoomed(QScrollArea):
    """Holds the paper, which is dragged about once it is larger than its room."""

    def __init__(self, zoomed: Callback) -> None:
        super().__init__()
        self.paper, self.level, self._zoomed = PagePreview("Preview"), 0, zoomed
        self._held, self._turned = QPoint(), 0
        self.setAccessibleName("Pages")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWidget(restyle(self.paper, look="scrolled"))

    def fit(self) -> None:
        room = self.size() - QSize(16, 16)
        whole = self.paper.sizeHint().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        self.paper.resize(whole * ZOOMS[self.level])

    def zoom(self, by: int, about: QPoint | None = None) -> None:
        """Zooms by some steps. What is at a point of the view, or at its middle, stays there."""
        about = self.viewport().rect().center() if about is None else about
        spot, was = QPointF(self.paper.mapFrom(self.viewport(), about)), self.paper.width()
        self.level = min(max(self.level + by, 0), len(ZOOMS) - 1)
        self.fit()
        self._scroll_to((spot * self.paper.width() / max(was, 1)).toPoint() - about)
        shapes = Qt.CursorShape
        self.paper.setCursor(shapes.OpenHandCursor if self.level else shapes.ArrowCursor)
        self._zoomed()

    def _scroll_to(self, corner: QPoint) -> None:
        self.horizontalScrollBar().setValue(corner.x())
        self.verticalScrollBar().setValue(corner.y())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colours().named("window"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        self._turned += event.angleDelta().y()  # a touchpad sends parts of a notch
        if steps := int(self._turned / WHEEL_NOTCH):
            self._turned = 0
            self.zoom(steps, event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        scrolled = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        self._held = scrolled + event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self._scroll_to(self._held - event.position().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom(-self.level or 2, event.position().toPoint())
        self.mousePressEvent(event)


class PageViewer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._pages: Sequence[Drawable] = ()
        self._number, self._is_partial, self._size = 0, False, (210.0, 297.0)
        self._view, self._count = _Zoomed(self._show_state), label(look="muted")
        view = self._view
        self._back = self._button("Previous page", "chevron-left", lambda: self._turn(-1), "PgUp")
        self._on = self._button("Next page", "chevron-right", lambda: self._turn(1), "PgDown")
        self._out = self._button("Zoom out", "magnify-minus", lambda: view.zoom(-1), "Ctrl+-")
        self._in = self._button("Zoom in", "magnify-plus", lambda: view.zoom(1), "Ctrl++", "Ctrl+=")
        self._whole = self._button(
            "Whole page", "fit-to-page-outline", lambda: view.zoom(-view.level), "Ctrl+0"
        )
        zooms = self._out, self._whole, self._in
        stack(self, (view, 1), row(self._back, self._on, self._count, STRETCH, *zooms, gap=4))

    def _button(self, name: str, icon: str, callback: Callback, *keys: str) -> Button:
        button = Button("", callback, icon=icon)
        button.setAccessibleName(name)
        for key in keys:
            QShortcut(QKeySequence(key), self).activated.connect(button.click)
        shown = QKeySequence(keys[0]).toString(QKeySequence.SequenceFormat.NativeText)
        return tipped(button, f"{name} ({shown})")

    def show_pages(
        self, pages: Sequence[Drawable], size: tuple[float, float], is_partial: bool
    ) -> None:
        """Shows the first of some pages, whose size is in millimetres."""
        self._pages, self._size, self._is_partial, self._number = pages, size, is_partial, 0
        self._turn(0)

    def _turn(self, by: int) -> None:
        self._number += by
        page = self._pages[self._number] if self._pages else PrintedPage()
        self._view.paper.show_page(page, self._size)
        self._view.fit()
        if by:
            self._view.verticalScrollBar().setValue(0)
        self._show_state()

    def _show_state(self) -> None:
        total, level = len(self._pages), self._view.level
        shown = f"Page {self._number + 1} of {'the first ' if self._is_partial else ''}{total}"
        self._count.setText(shown if total else "")
        self._back.setEnabled(self._number > 0)
        self._on.setEnabled(self._number < total - 1)
        self._out.setEnabled(level > 0)
        self._whole.setEnabled(level > 0)
        self._in.setEnabled(level < len(ZOOMS) - 1)
