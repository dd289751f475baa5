"""Draws a handout, a picture or a clock as large as it fits."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QImageReader,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.notebook.exhibits import ClockFace
from gamemanager.app.notebook.showing import Slide
from gamemanager.core.markdown import tree
from gamemanager.core.markdown.notes import plain_text
from gamemanager.core.value import replace
from gamemanager.gui import theme
from gamemanager.gui.notebook.typeset.view import READING_SIZE, TypesetView
from gamemanager.printing.fonts import SERIF

# Lengths are for a screen of this height, and are scaled to the real one.
HEIGHT, MARGIN = 720, 48
SIZES = (18, 20, 23, 26, 29, 32, 36, 40, 45, 50, 56, 64, 72)  # of the text
FITTED = (56, 50, 45, 40, 36, 32, 29, 26)  # what is any longer scrolls
MOST_FITTED = 2000  # letters; more than this never fit
LONGEST_LINE = 38  # times the size of the text
TALLEST_PICTURE = 220  # among text whose size is 16
ZOOMS = (1, 1.5, 2, 3, 4)  # of a picture
SCROLL_STEP = 0.75  # of the screen
PictureBytes = Callable[[str], bytes]


def _with_short_pictures(block: tree.Block, picture: PictureBytes) -> tree.Block:
    """Keeps each picture short enough to share the screen with some words."""

    def shortened(inline: tree.Inline) -> tree.Inline:
        if not isinstance(inline, tree.Picture):
            return inline
        data = QBuffer()
        data.setData(picture(inline.digest))
        size = QImageReader(data).size()
        most = max(1, TALLEST_PICTURE * size.width() // max(1, size.height()))
        return replace(inline, width=min(most, inline.width or most), height=0)

    if isinstance(block, tree.Paragraph):
        return replace(block, inlines=tuple(map(shortened, block.inlines)))
    if isinstance(block, tree.Container):
        return replace(block, blocks=tuple(_with_short_pictures(b, picture) for b in block.blocks))
    return block


class SlideView(QWidget):
    """Is the base of each kind of slide. As it stands, it neither scrolls nor changes size."""

    moved = Signal()

    def __init__(self, slide: Slide) -> None:
        super().__init__()
        self.slide = slide
        self.setAccessibleName(slide.title or "Shown to the players")
        self.setMinimumSize(160, 90)

    @property
    def _scale(self) -> float:
        return max(1, self.height()) / HEIGHT

    @property
    def _width(self) -> float:
        return self.width() / self._scale

    def can_scroll(self, way: int) -> bool:
        return False

    def scroll_by(self, steps: float) -> None:
        """Scrolls down, or up if the number is negative."""

    def can_enlarge(self, way: int) -> bool:
        return False

    def enlarge(self, way: int) -> None:
        """Makes it a step larger or smaller. With 0, it is fitted again."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_by(-event.angleDelta().y() / 120 / 5)

    def _prepare(self, painter: QPainter, paper: str, ink: str) -> None:
        painter.fillRect(self.rect(), QColor(paper))
        hints = QPainter.RenderHint
        painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
        painter.scale(self._scale, self._scale)
        painter.setPen(QColor(ink))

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


class _TextSlide(SlideView):
    def __init__(self, slide: Slide, picture: PictureBytes) -> None:
        super().__init__(slide)
        self._chosen: int | None = None  # the size of the text, unless it is fitted
        self._size, self._is_long = FITTED[0], len(plain_text(slide.blocks)) > MOST_FITTED
        self._text = text = TypesetView(picture)
        text.setParent(self)
        text.setAccessibleName("Text")
        text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        text.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._bar = text.verticalScrollBar()
        self._bar.rangeChanged.connect(self._scrolled)
        self._bar.valueChanged.connect(self._scrolled)
        title = [tree.Heading(0, 0, (tree.Words(slide.title),), 1)] if slide.title else []
        text.show_blocks((*title, *(_with_short_pictures(b, picture) for b in slide.blocks)))

    def _scrolled(self) -> None:
        self.update()
        self.moved.emit()

    def _set_at(self, size: int) -> bool:
        """Sets the text at that size, in the middle of the screen, and says whether it fits."""
        text, margin, self._size = self._text, round(MARGIN * self._scale), size
        width = round(min(self._width - 2 * MARGIN, size * LONGEST_LINE) * self._scale)
        left, room = (self.width() - width) // 2, self.height() - margin * 3 // 2
        text.setGeometry(left, margin * 3 // 4, width, room)
        usual = QApplication.font().pointSizeF() * READING_SIZE * self.logicalDpiY() / 72
        text.set_scale(size * self._scale / usual)
        if self._is_long:
            return False
        text.set_all()
        height = ceil(text.document().size().height())
        if height < room:
            width = min(width, ceil(text.document().idealWidth() + 2 * size * self._scale))
            left = (self.width() - width) // 2
            text.setGeometry(left, (self.height() - height) // 2, width, height + 2)
        return height < room

    def _lay_out(self) -> None:
        if self.isVisible():
            fitted = FITTED[-1:] if self._is_long else FITTED
            any(map(self._set_at, (self._chosen,) if self._chosen else fitted))
            self._scrolled()

    def can_scroll(self, way: int) -> bool:
        return self._bar.value() < self._bar.maximum() if way > 0 else self._bar.value() > 0

    def scroll_by(self, steps: float) -> None:
        self._bar.setValue(self._bar.value() + round(steps * SCROLL_STEP * self.height()))

    def can_enlarge(self, way: int) -> bool:
        return 0 <= SIZES.index(self._size) + way < len(SIZES)

    def enlarge(self, way: int) -> None:
        if self.can_enlarge(way):
            self._chosen = SIZES[SIZES.index(self._size) + way] if way else None
            self._lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, bar = theme.colours(), self._bar
        with QPainter(self) as painter:
            self._prepare(painter, colours.panel, colours.text)
            if bar.maximum():
                each = HEIGHT / (bar.maximum() + bar.pageStep())
                place = QRectF(self._width - 14, bar.value() * each, 6, bar.pageStep() * each)
                painter.fillRect(place, QColor(colours.faint))


class _PictureSlide(SlideView):
    def __init__(self, slide: Slide, picture: PictureBytes) -> None:
        super().__init__(slide)
        self._image, self._scaled = QImage.fromData(picture(slide.picture)), QPixmap()
        self._caption = 2 * MARGIN if slide.title else 0
        self._zoom, self._top = 0, 0.0

    def _picture_size(self) -> QSizeF:
        room = QSizeF(self._width, HEIGHT - self._caption)
        fitted = QSizeF(self._image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        return fitted * min(ZOOMS[self._zoom], self._width / max(1, fitted.width()))

    def _overflow(self) -> int:
        return max(0, int(self._picture_size().height()) + self._caption - HEIGHT)

    def can_scroll(self, way: int) -> bool:
        return self._top < self._overflow() if way > 0 else self._top > 0

    def scroll_by(self, steps: float) -> None:
        self._top = max(0, min(self._overflow(), self._top + steps * SCROLL_STEP * HEIGHT))
        self.update()
        self.moved.emit()

    def can_enlarge(self, way: int) -> bool:
        has_room = self._picture_size().width() < self._width - 1 and self._zoom + 1 < len(ZOOMS)
        return has_room if way > 0 else self._zoom > 0

    def enlarge(self, way: int) -> None:
        if self.can_enlarge(way):
            self._zoom = self._zoom + way if way else 0
            self.scroll_by(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.scroll_by(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._prepare(painter, "black", theme.DARK.text)
            self._paint_picture(painter)

    def _paint_picture(self, painter: QPainter) -> None:
        size, caption = self._picture_size(), self._caption
        top = max(0, HEIGHT - caption - size.height()) / 2 - self._top
        place = QRectF(QPointF((self._width - size.width()) / 2, top), size)
        pixels = (size * self.devicePixelRatioF() * self._scale).toSize()
        if self._scaled.size() != pixels and not (pixels.isEmpty() or self._image.isNull()):
            smooth = Qt.TransformationMode.SmoothTransformation  # a painter's own scaling is coarse
            self._scaled = QPixmap.fromImage(self._image.scaled(pixels, mode=smooth))
        if self._image.hasAlphaChannel():  # or black lines would vanish
            painter.fillRect(place, QColor("white"))
        painter.drawPixmap(place, self._scaled, QRectF(self._scaled.rect()))
        below = QRectF(MARGIN, place.bottom(), self._width - 2 * MARGIN, caption)
        self._paint_title(painter, below, 52)


class _ClockSlide(SlideView):
    def __init__(self, slide: Slide, clock: ClockFace) -> None:
        super().__init__(slide)
        self._clock = clock
        self.setAccessibleDescription(f"{clock.filled} of {clock.segments}")

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            self._prepare(painter, colours.panel, colours.text)
            self._paint_clock(painter, self._clock, colours)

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
        count = self.accessibleDescription()
        painter.drawText(QRectF(MARGIN, 560, room, 80), Qt.AlignmentFlag.AlignCenter, count)


def view_of(slide: Slide, picture: PictureBytes) -> SlideView:
    if slide.clock:
        return _ClockSlide(slide, slide.clock)
    return _PictureSlide(slide, picture) if slide.picture else _TextSlide(slide, picture)
