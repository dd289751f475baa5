"""Lets things be dragged from one widget and dropped on another, which says what will happen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QDrag,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.gui import theme
from gamemanager.gui.widgets.basics import Callback, attempt
from gamemanager.gui.widgets.painting.text_painter import text_painter

RECORDS = "application/x-gamemanager-records"
ROSTER_LINES = "application/x-gamemanager-roster-lines"
DWELL = 500  # ms that a drag rests on something before that opens
_COPY = Qt.DropAction.CopyAction


class Dragged(NamedTuple):
    what: str  # RECORDS or ROSTER_LINES
    ids: Sequence[str]
    title: str = ""  # shown at the pointer

    def as_mime(self) -> QMimeData:
        data = QMimeData()
        data.setData(self.what, "\n".join(self.ids).encode())
        return data


class Landing(NamedTuple):
    """Describes what a widget does with what is being held over it."""

    words: str = ""  # what a drop would do
    drop: Callback | None = None
    box: QRect | None = None  # the part to light up, if not the whole widget
    dwell: Callback | None = None  # runs if the drag rests here


def _dragged_in(data: QMimeData) -> Dragged | None:
    for what in (RECORDS, ROSTER_LINES):
        if data.hasFormat(what):
            return Dragged(what, bytes(data.data(what).data()).decode(errors="replace").split("\n"))
    return None


def paint_tag(painter: QPainter, box: QRect, text: str, widget: QWidget) -> None:
    """Paints words on a pill in the accent colour."""
    colours, letters = theme.colours(), text_painter(widget.font(), theme.SMALL, bold=True)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours.named("accent"))
    painter.drawRoundedRect(box, 6, 6)
    painter.setPen(colours.named("on_accent"))
    fitted = letters.fitted(text, box.width() - 16)
    letters.write(painter, box.left() + 8, box.top(), box.height(), fitted)


def _tag_box(text: str, widget: QWidget, most: int) -> QRect:
    letters = text_painter(widget.font(), theme.SMALL, bold=True)
    return QRect(0, 0, min(most, letters.width(text) + 18), letters.height + 6)


def carry(source: QWidget, dragged: Dragged) -> bool:
    """Drags until the button is let go, and says whether anything took the drop."""
    box, ratio = _tag_box(dragged.title, source, 320), source.devicePixelRatioF()
    picture = QPixmap(box.size() * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(theme.colours().named("accent"))
    with QPainter(picture) as painter:
        paint_tag(painter, box, dragged.title, source)
    drag = QDrag(source.window())  # the source itself may be rebuilt on the way
    drag.setMimeData(dragged.as_mime())
    drag.setPixmap(picture)
    drag.setHotSpot(QPoint(-16, -16))
    return drag.exec(_COPY) == _COPY


class DragStarter(QObject):
    """Calls `begin` with the point pressed, once the pointer has moved far enough from it."""

    def __init__(self, widget: QWidget, begin: Callable[[QPoint], object]) -> None:
        super().__init__(widget)
        self._begin, self._has_begun = begin, False
        self._pressed_at: QPoint | None = None
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        point, is_held = event.position().toPoint(), event.buttons() == Qt.MouseButton.LeftButton
        if event.type() != QEvent.Type.MouseMove or not is_held:
            self._pressed_at = point if is_held else None
            self._has_begun &= not is_held
            # Qt ends a drag with a release, which a list would take for a click.
            return self._has_begun and event.type() == QEvent.Type.MouseButtonRelease
        if (start := self._pressed_at) is None:
            return False
        if (point - start).manhattanLength() >= QApplication.startDragDistance():
            self._pressed_at, self._has_begun = None, True
            self._begin(start)
        return True


class DropMark(QWidget):
    """Outlines where a drop would land, and says what it would do."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.words = ""

    def show_at(self, box: QRect, words: str) -> None:
        self.words = words
        self.setGeometry(box)
        self.raise_()
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        accent = theme.colours().named("accent")
        wash = accent.toRgb()
        wash.setAlpha(28)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(accent, 2, Qt.PenStyle.DashLine))
            painter.setBrush(wash)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
            if self.words:
                box = _tag_box(self.words, self, self.width())
                box.moveRight(self.width() - 1)
                paint_tag(painter, box, self.words, self)


class DropTarget(QObject):
    """Makes a widget take drops. `landing` is asked about each point that the drag passes."""

    def __init__(
        self, widget: QWidget, landing: Callable[[Dragged, QPoint], Landing | None]
    ) -> None:
        super().__init__(widget)
        self._widget, self._landing = widget, landing
        self._mark: DropMark | None = None
        self._over: Landing | None = None
        self._dwelling = QTimer(self, singleShot=True, interval=DWELL)
        self._dwelling.timeout.connect(self._dwell)
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self._show(None)
        if not isinstance(event, QDropEvent) or not (dragged := _dragged_in(event.mimeData())):
            return False
        landing = self._landing(dragged, event.position().toPoint())
        is_drop = not isinstance(event, QDragMoveEvent)
        self._show(None if is_drop else landing)
        event.setDropAction(_COPY)
        # A widget that refuses the entry hears no more, though another part of it may take a drop.
        event.setAccepted(bool(landing and landing.drop) or event.type() == QEvent.Type.DragEnter)
        if is_drop and landing and (drop := landing.drop):
            window = self._widget.window()
            QTimer.singleShot(0, window, lambda: attempt(window, drop))  # once the drag has ended
        return True

    def _show(self, landing: Landing | None) -> None:
        before, self._over = self._over, landing
        if not landing:
            self._dwelling.stop()
            if self._mark:
                self._mark.hide()
            return
        if not before or before.box != landing.box:
            self._dwelling.start()
        self._mark = self._mark or DropMark(self._widget)
        self._mark.show_at(landing.box or self._widget.rect(), landing.words)

    def _dwell(self) -> None:
        if self._over and self._over.dwell:
            attempt(self._widget, self._over.dwell)
