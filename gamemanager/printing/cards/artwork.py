"""Fills part of a card with a record's picture, or with its icon and colour if it has none."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QLinearGradient, QPainter

from gamemanager.core.card_content import Card, colour_of, icon_of
from gamemanager.core.records.portrait import Portrait
from gamemanager.printing.cards.design import NIGHT, dusk, lit, mixed
from gamemanager.printing.drawing import WHITE, Drawable, IconShape, Shape
from gamemanager.printing.portrait_image import portrait_image
from gamemanager.printing.typesetter import MM

INCH = 25.4 * MM
LEAST_DPI, MOST_DPI = 120, 300
SMOOTH = Qt.TransformationMode.SmoothTransformation
KEPT = 10  # pictures, which is enough for a page
WIDEST = 1.7  # times its height; a shallower strip than this would cut a face in half
FACE_LEVEL = 0.3  # how much of what is trimmed from a crop's height comes off its top


class Framing(NamedTuple):
    """Says how a portrait is fitted to a place on a card."""

    portrait: str
    colour: str
    width: float
    height: float
    caption: tuple[float, float]  # the width and height of the words over its lower left corner


class FramedPicture(NamedTuple):
    """Draws a picture that is read only now, so that a long deck never holds many at once."""

    place: QRectF
    framing: Framing
    image: Callable[[Framing], QImage]

    def paint(self, painter: QPainter) -> None:
        painter.drawImage(self.place, self.image(self.framing))


class Artwork:
    def __init__(self, pictures: Callable[[str], bytes]) -> None:
        self._image = lru_cache(KEPT)(lambda framing: _framed(pictures, framing))
        self._is_readable = lru_cache(KEPT)(lambda digest: _is_picture(pictures(digest)))

    def has_picture(self, card: Card) -> bool:
        return bool(card.portrait) and self._is_readable(Portrait.parse(card.portrait).digest)

    def picture(self, card: Card, place: QRectF, caption: tuple[float, float] = (0, 0)) -> Drawable:
        framing = Framing(card.portrait, colour_of(card), place.width(), place.height(), caption)
        return FramedPicture(place, framing, self._image)

    def fill(
        self, card: Card, place: QRectF, safe: QRectF, caption: tuple[float, float]
    ) -> list[Drawable]:
        """Fills `place`, leaving it dark behind the caption. An icon stays within `safe`."""
        if self.has_picture(card):
            reach = (safe.left() - place.left() + caption[0], caption[1])
            return [self.picture(card, place, reach if caption[1] else (0, 0))]
        colour = QColor(colour_of(card))
        above = min(safe.height() - caption[1], safe.width() * 0.62)
        beside = min(safe.height(), safe.width() - caption[0])
        if above > beside * 0.62:
            box = QRectF(0, 0, above, above)
            box.moveCenter(safe.center() - QPointF(0, caption[1] / 2))
        else:
            box = QRectF(safe.right() - beside, safe.center().y() - beside / 2, beside, beside)
        ground = Shape(place, None, dusk(place, colour))
        icon = IconShape(box, icon_of(card), mixed(lit(colour), WHITE, 0.45))
        return [ground, icon] if box.width() > 3 * MM else [ground]


def _is_picture(data: bytes) -> bool:
    held = QByteArray(data)
    buffer = QBuffer(held)
    return QImageReader(buffer).canRead()


def _fade(start: QPointF, end: QPointF, colour: QColor, *alphas: float) -> QLinearGradient:
    gradient = QLinearGradient(start, end)
    for number, alpha in enumerate(alphas):
        shade = QColor(colour)
        shade.setAlphaF(alpha)
        gradient.setColorAt(number / (len(alphas) - 1), shade)
    return gradient


def _framed(pictures: Callable[[str], bytes], framing: Framing) -> QImage:
    """Paints as much of the GM's crop as the place can hold, and never anything outside it."""
    whole, square = (
        QRectF(0, 0, framing.width, framing.height),
        portrait_image(pictures, framing.portrait),
    )
    shown = QRectF(whole)
    if whole.width() > whole.height() * WIDEST:
        shown.setLeft(whole.right() - whole.height() * 1.45)
    side = max(shown.width(), shown.height())
    # More dots than the picture has would only swell the file.
    scale = min(MOST_DPI, max(LEAST_DPI, square.width() / side * INCH)) / INCH
    size = (whole.size() * scale).toSize().expandedTo(QSize(1, 1))
    image, ground = (
        QImage(size, QImage.Format.Format_RGB32),
        mixed(QColor(framing.colour), NIGHT, 0.55),
    )
    image.fill(ground)
    if square.isNull():
        return image
    square = square.scaledToWidth(round(side * scale) + 1, SMOOTH)
    corner = QPointF(
        shown.left() - (side - shown.width()) / 2, -(side - shown.height()) * FACE_LEVEL
    )
    with QPainter(image) as painter:
        painter.drawImage((corner * scale).toPoint(), square)
        painter.scale(image.width() / whole.width(), image.height() / whole.height())
        if shown.left():
            start = shown.topLeft() - QPointF(2 / scale, 0)
            end = start + QPointF(shown.width() * 0.3, 0)
            painter.fillRect(whole, _fade(start, end, ground, 1, 0.4, 0))
        reach, depth = framing.caption
        if reach > shown.left():
            painter.resetTransform()
            painter.drawImage(0, 0, _shade(size, reach * scale, depth * scale))
    return image


def _shade(size: QSize, reach: float, depth: float) -> QImage:
    """Returns the shadow behind a caption. It thins out past the words, to keep a face bright."""
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    whole = QRectF(image.rect())
    with QPainter(image) as painter:
        top = QPointF(0, whole.bottom() - depth * 1.6)
        painter.fillRect(whole, _fade(top, whole.bottomLeft(), NIGHT, 0, 0.55, 0.78, 0.88))
        if reach > whole.width() * 0.8:
            return image
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        start, end = QPointF(reach * 0.85, 0), QPointF(reach + whole.width() * 0.3, 0)
        painter.fillRect(whole, _fade(start, end, NIGHT, 1, 0.5, 0.15))
    return image
