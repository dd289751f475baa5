"""Cuts a portrait out of its picture, alike for the screen and for paper."""

from collections.abc import Callable

from PySide6.QtGui import QImage

from gamemanager.core.records.portrait import Crop, Portrait


def cropped(picture: QImage, crop: Crop) -> QImage:
    left, top, side = crop.square(picture.width(), picture.height())
    return picture.copy(int(left), int(top), max(1, int(side)), max(1, int(side)))


def portrait_image(pictures: Callable[[str], bytes], portrait: str) -> QImage:
    """Returns the square that a record's `portrait` names, or a null image if there is none."""
    digest, crop = Portrait.parse(portrait)
    picture = QImage.fromData(pictures(digest)) if digest else QImage()
    return picture if picture.isNull() else cropped(picture, crop)
