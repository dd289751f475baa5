"""Takes a picture from a file, the clipboard or a drop, and stores it compactly."""

from math import sqrt
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QPainter

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.formats.limits import PICTURE_SIDE

PORTRAIT_SIDE = 768  # pixels; enough to print well on a card
MOST_PIXELS = 64_000_000
FILE_KINDS = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
_CONVERTED = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
_CONVERTED_SIDE = 3000
_JPEG_QUALITY = 80
_SOLID = 250  # of 255; shrinking a solid picture can leave it a little short of that


def store_picture(campaign: Campaign, source: QImage | Path, side: int = PORTRAIT_SIDE) -> str:
    """Stores the whole picture, and returns the digest by which a record refers to it.

    It is shrunk, keeping its shape, to as many pixels as a square of that `side` has.
    """
    image = _read(source, side) if isinstance(source, Path) else source
    if image.isNull():
        raise Problem("That picture is empty.")
    return campaign.keep_picture(_compact(image, side))


def converted(data: bytes) -> bytes:
    """Returns a PNG or a JPEG of a picture that is too large or of another kind.

    An SVG is refused, since it can name other files to be read.
    """
    source = QBuffer()
    source.setData(data)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    if reader.format().data() not in _CONVERTED:
        raise Problem("It is not a PNG, JPEG, WebP, GIF or BMP picture.")
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise Problem(f"It is over {MOST_PIXELS // 10**6} megapixels. Shrink it first.")
    image = reader.read()
    if image.isNull():
        raise Problem(f"It could not be read as a picture: {reader.errorString()}.")
    return _compact(image, _CONVERTED_SIDE)


def picture_in(data: QMimeData | None) -> QImage | Path:
    """Returns the picture, or the file, that has been pasted or dropped."""
    files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
    if len(files) > 1:
        raise Problem(f"That is {len(files)} files. Use one picture at a time.")
    if files:  # it comes first, since a file manager also offers the file's icon as a picture
        return Path(files[0])
    image = data.imageData() if data else None
    if isinstance(image, QImage) and not image.isNull():
        return image
    if data and data.hasUrls():
        raise Problem(
            "That is only a link to a picture. Copy the picture itself, or save it first."
        )
    raise Problem("There is no picture to paste. Copy one first.")


def _shrunk(size: QSize, side: int) -> QSize:
    width, height = size.width(), size.height()
    scale = min(1, side / sqrt(width * height), PICTURE_SIDE / max(width, height))
    return QSize(max(1, int(width * scale)), max(1, int(height * scale)))


def _read(path: Path, side: int) -> QImage:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise Problem(f"“{path.name}” is over {MOST_PIXELS // 10**6} megapixels. Shrink it first.")
    if not size.isEmpty():
        reader.setScaledSize(_shrunk(size, side))
    image = reader.read()
    if image.isNull():
        raise Problem(f"“{path.name}” could not be read as a picture: {reader.errorString()}.")
    return image


def _compact(image: QImage, side: int) -> bytes:
    """Returns a PNG if the picture is see-through or packs better so, and otherwise a JPEG."""
    smooth = Qt.TransformationMode.SmoothTransformation
    image = image.scaled(_shrunk(image.size(), side), mode=smooth)
    if image.colorSpace().isValid():
        image = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    is_solid = _is_solid(image)
    # Painting it afresh drops the file's own captions and comments, which players should not get.
    plain = QImage(
        image.size(), QImage.Format.Format_RGB32 if is_solid else QImage.Format.Format_ARGB32
    )
    plain.fill(Qt.GlobalColor.white if is_solid else Qt.GlobalColor.transparent)
    with QPainter(plain) as painter:
        painter.drawImage(plain.rect(), image)
    kinds = (b"png", b"jpeg") if is_solid else (b"png",)
    return min((_encoded(plain, kind) for kind in kinds), key=len)


def _is_solid(image: QImage) -> bool:
    if not image.hasAlphaChannel():
        return True
    alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
    values, width = bytes(alpha.constBits()), alpha.width()
    starts = range(0, len(values), alpha.bytesPerLine())
    return all(min(values[start : start + width]) >= _SOLID for start in starts)


def _encoded(image: QImage, kind: bytes) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    if kind == b"jpeg":
        writer.setQuality(_JPEG_QUALITY)
        writer.setOptimizedWrite(True)
    if not writer.write(image):
        raise Problem(f"The picture could not be stored: {writer.errorString()}.")
    return bytes(buffer.data().data())
