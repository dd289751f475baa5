"""Lets the GM move and zoom the square that a portrait shows."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from gamemanager.core.records.portrait import Crop
from gamemanager.gui.bound import Bound
from gamemanager.gui.pictures.picture_view import PictureView
from gamemanager.gui.widgets.basics import Button, hint, label
from gamemanager.gui.widgets.dialogs import Panel, with_text
from gamemanager.gui.widgets.layout import STRETCH, column, row
from gamemanager.gui.widgets.lists.listing import paint_portrait
from gamemanager.printing.portrait_image import cropped

ZOOM_STEP = 1.15
_KEY_STEP = 0.05  # of the square's side
_ARROWS = {
    Qt.Key.Key_Left.value: (-1, 0),
    Qt.Key.Key_Right.value: (1, 0),
    Qt.Key.Key_Up.value: (0, -1),
    Qt.Key.Key_Down.value: (0, 1),
}
_ZOOM_KEYS = {Qt.Key.Key_Plus.value: 1, Qt.Key.Key_Equal.value: 1, Qt.Key.Key_Minus.value: -1}


class CropEditor(PictureView):
    """Shows the whole picture, dimmed outside a frame that is dragged, scrolled or keyed."""

    def __init__(self, picture: QImage, crop: Bound[Crop]) -> None:
        super().__init__("Crop", picture)
        self._crop, self._size = crop, (picture.width(), picture.height())
        self._held = QPointF()  # where the pointer holds the frame, from its middle
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        crop.watch(self._show)

    def _show(self, crop: Crop) -> None:
        self.setAccessibleDescription(crop.in_words)
        self.update()

    def _scale(self) -> float:
        return self.place().width() / self.picture.width()

    def frame(self) -> QRectF:
        left, top, side = (each * self._scale() for each in self._crop.value.square(*self._size))
        return QRectF(left, top, side, side).translated(self.place().topLeft())

    def zoom(self, steps: float) -> None:
        self._crop.edit(lambda crop: crop.zoomed(*self._size, crop.zoom * ZOOM_STEP**steps))

    def _move(self, by: QPointF) -> None:
        right, lower = by.x() / self._scale(), by.y() / self._scale()
        self._crop.edit(lambda crop: crop.moved(*self._size, right, lower))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        frame, at = self.frame(), event.position()
        self._held = at - frame.center() if frame.contains(at) else QPointF()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._move(event.position() - self._held - self.frame().center())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self._move(QPointF(*_ARROWS[event.key()]) * self.frame().width() * _KEY_STEP)
        elif event.key() in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[event.key()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        frame, outside = self.frame(), QPainterPath()
        outside.addRect(self.place())
        outside.addRect(frame)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outside, QColor(0, 0, 0, 140))
            for colour, width in ((QColor(0, 0, 0, 110), 4), (QColor("white"), 2)):
                painter.setPen(QPen(colour, width))
                painter.drawRect(frame)
            painter.setPen(QPen(QColor(255, 255, 255, 170), 1, Qt.PenStyle.DashLine))
            painter.drawEllipse(frame)


class _Preview(QWidget):
    """Shows the portrait as a sheet or card has it, and round, as a list has it."""

    def __init__(self, picture: QImage, crop: Bound[Crop]) -> None:
        super().__init__()
        self._picture, self._crop = picture, crop
        self.setFixedSize(QSize(with_text(140), with_text(208)))
        crop.watch(lambda _: self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        square, large = cropped(self._picture, self._crop.value), self.width()
        small = (self.height() - large) * 5 // 6
        with QPainter(self) as painter:
            for place, radius in (
                (QRect(0, 0, large, large), 8),
                (QRect((large - small) // 2, self.height() - small, small, small), small // 2),
            ):
                pixels = round(place.width() * self.devicePixelRatioF())
                shown = square.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
                paint_portrait(painter, place, "", QPixmap.fromImage(shown), radius)


def ask_crop(parent: QWidget, title: str, picture: QImage, crop: Bound[Crop]) -> None:
    """Opens the editor. Nothing is changed until the GM keeps the crop."""
    draft = Bound.draft(crop.value)
    editor = CropEditor(picture, draft)
    side = column(
        label("PREVIEW", "heading"),
        _Preview(picture, draft),
        STRETCH,
        Button("Zoom in", lambda: editor.zoom(1), key="+", icon="magnify-plus-outline"),
        Button("Zoom out", lambda: editor.zoom(-1), key="−", icon="magnify-minus-outline"),
    )
    how = hint("Drag the frame, or use the arrow keys. Scroll to zoom. The whole picture is kept.")
    Panel(
        parent,
        title,
        column((row((editor, 1), side, gap=16), 1), how),
        {"Keep this crop": lambda: crop.set(draft.value)},
        (700, 620),
        aside=Button("Reset", lambda: draft.set(Crop())),
    )
    editor.setFocus()
