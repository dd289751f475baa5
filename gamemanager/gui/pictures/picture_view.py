"""Shows a whole picture as large as it fits."""

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget


class PictureView(QWidget):
    def __init__(self, name: str, picture: QImage) -> None:
        super().__init__()
        self.picture, self._fitted = picture, QPixmap()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 160)

    def place(self) -> QRectF:
        """Returns where the picture is drawn."""
        room = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        size = QSizeF(self.picture.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRectF(room.topLeft(), size)
        place.moveCenter(room.center())
        return place

    def paintEvent(self, event: QPaintEvent) -> None:
        place = self.place().toRect()
        pixels = (place.size() * self.devicePixelRatioF()).expandedTo(QSize(1, 1))
        if self._fitted.size() != pixels:  # a painter's own scaling is coarse
            smooth = Qt.TransformationMode.SmoothTransformation
            self._fitted = QPixmap.fromImage(self.picture.scaled(pixels, mode=smooth))
        with QPainter(self) as painter:
            painter.drawPixmap(place, self._fitted)
