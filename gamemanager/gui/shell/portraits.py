"""Reads portraits from files, caches those on screen, and provides the portrait button."""

from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter, QPainter, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Named
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Callback, fill_on_show, tipped
from gamemanager.gui.widgets.listing import paint_portrait

LONGEST_SIDE = 768
MOST_PIXELS = 64_000_000
N = TypeVar("N", bound=Named)


def read_picture(path: Path) -> bytes:
    """Returns the picture, turned upright and shrunk to a size that still prints well."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise Problem(f"“{path.name}” is over {MOST_PIXELS // 10**6} megapixels. Shrink it first.")
    if max(size.width(), size.height()) > LONGEST_SIDE:
        fitted = size.scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(fitted.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise Problem(f"“{path.name}” could not be read as a picture: {reader.errorString()}.")
    buffer = QBuffer()
    QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg").write(image)
    return bytes(buffer.data().data())


def thumbnail(campaign: Campaign, digest: str) -> QPixmap:
    picture = QPixmap()
    if (
        digest
        and not QPixmapCache.find(digest, picture)
        and picture.loadFromData(campaign.picture(digest))
    ):
        keep, smooth = (
            Qt.AspectRatioMode.KeepAspectRatioByExpanding,
            Qt.TransformationMode.SmoothTransformation,
        )
        picture = picture.scaled(136, 136, keep, smooth)
        QPixmapCache.insert(digest, picture)
    return picture


class PortraitButton(QPushButton, Generic[N]):
    def __init__(self, campaign: Campaign, record: Bound[N]) -> None:
        super().__init__()
        self._campaign, self._record = campaign, record
        self.setAccessibleName("Portrait")
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedSize(68, 68)
        self.setMenu(fill_on_show(QMenu(self), self._choices))
        tipped(self, "Change the portrait")
        record.watch(lambda _: self.update())

    def _choices(self) -> list[tuple[str, Callback | None]]:
        digest = self._record.part(lambda v: v.portrait)
        return [
            ("Choose a picture…", self._choose),
            ("Remove the picture", (lambda: digest.set("")) if digest.value else None),
        ]

    def _choose(self) -> None:
        kinds = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
        name, _ = QFileDialog.getOpenFileName(self, "Choose a portrait", "", kinds)
        if name:
            self._record.part(lambda v: v.portrait).set(
                self._campaign.keep_picture(read_picture(Path(name)))
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        record = self._record.value
        with QPainter(self) as painter:
            picture = thumbnail(self._campaign, record.portrait)
            paint_portrait(painter, self.rect(), record.title, picture, 8)
