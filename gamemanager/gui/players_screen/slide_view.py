"""Draws a handout, a picture or a clock as large as it fits."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QPixmap,
    QResizeEvent,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from gamemanager.app.notebook.exhibits import ClockFace
from gamemanager.app.notebook.showing import Slide
from gamemanager.core.markdown.notes import plain_text
from gamemanager.gui import theme
from gamemanager.gui.players_screen.slide_text import TEXT_PIXELS, slide_document
from gamemanager.printing.fonts import SERIF

# Everything is laid out for a screen of this height and then scaled, so a preview is true.
HEIGHT, MARGIN = 720, 48
SIZES = (18, 20, 23, 26, 29, 32, 36, 40, 45, 50, 56, 64, 72)  # of the text, on such a screen
FITTED = (56, 50, 45, 40, 36, 32, 29, 26)  # what is any longer scrolls
LONGEST_LINE = 36  # times the size of the text
ZOOMS = (1, 1.5, 2, 3, 4)  # of a picture
SCROLL_STEP = 0.8  # of what is in view


class SlideView(QWidget):
    moved = Signal()

    def __init__(self, slide: Slide, picture: Callable[[str], bytes]) -> None:
        super().__init__()
        self.slide = slide
        self._image = QImage.fromData(picture(slide.picture)) if slide.picture else QImage()
        self._scaled = QPixmap()
        self.document: QTextDocument | None = None
        if slide.blocks:
            self.document = slide_document(slide, picture)
            self.document.setParent(self)
        self._chosen: int | None = None  # the size of the text, unless it is fitted
        self._size, self._zoom, self._top = FITTED[0], 0, 0.0
        clock = f"{slide.clock.filled} of {slide.clock.segments}" if slide.clock else ""
        self.setAccessibleName(slide.title or ("Picture" if slide.picture else "Handout"))
        self.setAccessibleDescription(clock or plain_text(slide.blocks))
        self.setMinimumSize(160, 90)

    @property
    def _width(self) -> float:
        return HEIGHT * self.width() / max(1, self.height())

    def _set_text_size(self, document: QTextDocument, size: int) -> float:
        """Lays the text out at that size, and returns its height."""
        self._size = size
        width = min(self._width - 2 * MARGIN, size * LONGEST_LINE) * TEXT_PIXELS / size
        if document.textWidth() != width:
            document.setTextWidth(width)
        return document.size().height() * size / TEXT_PIXELS

    def _lay_out(self) -> None:
        if self.document:
            for size in (self._chosen,) if self._chosen else FITTED:
                tall = self._set_text_size(self.document, size)
                if tall > 20 * HEIGHT and not self._chosen:  # no size will fit, and each is slow
                    self._set_text_size(self.document, FITTED[-1])
                    break
                if tall <= HEIGHT - 2 * MARGIN:
                    break
        self.scroll_by(0)

    def _picture_size(self) -> QSizeF:
        room = QSizeF(self._width, HEIGHT - (2 * MARGIN if self.slide.title else 0))
        fitted = QSizeF(self._image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        return fitted * min(ZOOMS[self._zoom], self._width / max(1, fitted.width()))

    @property
    def overflow(self) -> float:
        """How much does not fit, where the screen's height is HEIGHT."""
        if self.document:
            tall = self.document.size().height() * self._size / TEXT_PIXELS + 2 * MARGIN
        else:
            tall = self._picture_size().height() + (2 * MARGIN if self.slide.title else 0)
        return tall - HEIGHT if tall > HEIGHT + 1 else 0

    def can_scroll(self, way: int) -> bool:
        return self._top < self.overflow if way > 0 else self._top > 0

    def scroll_by(self, screens: float) -> None:
        self._top = max(0, min(self.overflow, self._top + screens * SCROLL_STEP * HEIGHT))
        self.update()
        self.moved.emit()

    def can_enlarge(self, way: int) -> bool:
        if self.document:
            return 0 <= SIZES.index(self._size) + way < len(SIZES)
        has_room = self._picture_size().width() < self._width - 1 and self._zoom + 1 < len(ZOOMS)
        return bool(self.slide.picture) and (has_room if way > 0 else self._zoom > 0)

    def enlarge(self, way: int) -> None:
        """Makes it a step larger or smaller. With 0, it is fitted again."""
        if not way:
            self._chosen, self._zoom, self._top = None, 0, 0
        elif self.can_enlarge(way) and self.document:
            self._chosen = SIZES[SIZES.index(self._size) + way]
            self._top *= self._chosen / self._size
        elif self.can_enlarge(way):
            self._zoom += way
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_by(-event.angleDelta().y() / 120 / 5)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.DARK if self.slide.picture else theme.colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black" if self.slide.picture else colours.panel))
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.scale(self.height() / HEIGHT, self.height() / HEIGHT)
            painter.setPen(QColor(colours.text))
            if self.document:
                self._paint_text(painter, self.document, colours)
            elif self.slide.clock:
                self._paint_clock(painter, self.slide.clock, colours)
            else:
                self._paint_picture(painter)

    def _paint_text(self, painter: QPainter, text: QTextDocument, colours: theme.Colours) -> None:
        scale = self._size / TEXT_PIXELS
        size = text.size() * scale
        if overflow := self.overflow:
            seen = HEIGHT / (HEIGHT + overflow)
            bar = QRectF(self._width - 12, self._top * seen, 6, max(12, HEIGHT * seen))
            painter.fillRect(bar, QColor(colours.faint))
        top = max(MARGIN, (HEIGHT - size.height()) / 2) - self._top
        wide = min(size.width(), text.idealWidth() * scale)
        painter.translate(max(0, self._width - wide) / 2, top)
        painter.scale(scale, scale)
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette(self.palette())
        palette.setColor(QPalette.ColorRole.Text, QColor(colours.text))
        context.palette = palette
        context.clip = QRectF(0, -top / scale, text.size().width(), HEIGHT / scale)
        text.documentLayout().draw(painter, context)

    def _paint_title(self, painter: QPainter, place: QRectF, pixels: int) -> None:
        font = QFont(SERIF)
        font.setWeight(QFont.Weight.DemiBold)
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        for size in range(pixels, 15, -4):
            font.setPixelSize(size)
            painter.setFont(font)
            if place.contains(painter.boundingRect(place, flags, self.slide.title)):
                break
        painter.drawText(place, flags, self.slide.title)

    def _paint_picture(self, painter: QPainter) -> None:
        size, caption = self._picture_size(), 2 * MARGIN if self.slide.title else 0
        top = max(0, HEIGHT - caption - size.height()) / 2 - self._top
        place = QRectF(QPointF((self._width - size.width()) / 2, top), size)
        pixels = (size * self.devicePixelRatioF() * self.height() / HEIGHT).toSize()
        if self._scaled.size() != pixels and not (pixels.isEmpty() or self._image.isNull()):
            smooth = Qt.TransformationMode.SmoothTransformation  # a painter's own scaling is coarse
            self._scaled = QPixmap.fromImage(self._image.scaled(pixels, mode=smooth))
        if self._image.hasAlphaChannel():  # or black lines would vanish
            painter.fillRect(place, QColor("white"))
        painter.drawPixmap(place, self._scaled, QRectF(self._scaled.rect()))
        below = QRectF(MARGIN, place.bottom(), self._width - 2 * MARGIN, caption)
        self._paint_title(painter, below, 52)

    def _paint_clock(self, painter: QPainter, clock: ClockFace, colours: theme.Colours) -> None:
        room = self._width - 2 * MARGIN
        self._paint_title(painter, QRectF(MARGIN, MARGIN, room, 220), 80)
        rows = ceil(clock.segments / 12) or 1
        across = ceil(clock.segments / rows) or 1
        step = min(170, room / across, 260 / rows)
        left, top = (self._width - across * step) / 2, 410 - rows * step / 2
        ink = QColor(colours.warning)
        painter.setPen(QPen(ink, step / 24))
        for number in range(clock.segments):
            down, along = divmod(number, across)
            box = QRectF(left + along * step, top + down * step, step, step)
            painter.setBrush(ink if number < clock.filled else QColor(colours.panel))
            gap = step / 10
            painter.drawRoundedRect(box.adjusted(gap, gap, -gap, -gap), gap, gap)
        font = painter.font()
        font.setPixelSize(44)
        painter.setFont(font)
        painter.setPen(QColor(colours.muted))
        count = f"{clock.filled} of {clock.segments}"
        painter.drawText(QRectF(MARGIN, 560, room, 80), Qt.AlignmentFlag.AlignCenter, count)
