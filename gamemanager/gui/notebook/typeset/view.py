"""Shows typeset Markdown. What is in view is set at once, and the rest between events."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QEvent, QPoint, QRectF, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QImage,
    QImageReader,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
    QShowEvent,
    QTextBlock,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication, QFrame, QTextBrowser

from gamemanager.core.markdown import tree
from gamemanager.gui import theme
from gamemanager.gui.notebook.typeset.piece_writer import PieceWriter
from gamemanager.gui.widgets.painting.icons import icon_pixmap
from gamemanager.printing.fonts import load_fonts
from gamemanager.printing.markdown.pieces import Box, ClickTarget, Piece
from gamemanager.printing.markdown.surroundings import Surroundings
from gamemanager.printing.markdown.typesetter import NotesTypesetter

SLICE = 0.012  # seconds of typesetting between events
BREATH = 30  # ms before the rest is set, so that leafing through pages sets only their tops
READING_SIZE = 1.15  # of the interface's text
TextSource = Callable[[], tuple[Iterable[tree.Block], Surroundings]]


class Written(NamedTuple):
    piece: Piece
    starts: list[int]  # as `PieceWriter.write` returns them


class TypesetView(QTextBrowser):
    """Is given `picture`, which returns a stored picture's bytes by its digest.

    With `grows` it is as tall as its text and does not scroll, for use inside another page.
    """

    activated = Signal(object)  # a `Spot` other than a fold

    def __init__(
        self, picture: Callable[[str], bytes | None], scale: float = 1, grows: bool = False
    ) -> None:
        super().__init__()
        load_fonts()
        self._picture, self._scale, self._grows = picture, scale, grows
        self._source: TextSource = lambda: ((), Surroundings())
        self._writer = PieceWriter(self._em())
        self.written: list[Written] = []
        self._firsts = [0]  # the number of each piece's first block
        self._pending: Iterator[tuple[int, Piece]] | None = None
        self._sizes: dict[str, QSize] = {}
        self._toggled: set[ClickTarget] = set()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QTextBrowser { border: none; background: transparent; padding: 0; }")
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(1)
        self.anchorClicked.connect(self._clicked)
        if grows:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.document().documentLayout().documentSizeChanged.connect(self._grow)

    def show_blocks(self, blocks: tree.Blocks, surroundings: Surroundings | None = None) -> None:
        """Shows a tree. The place in it is kept, unless `forget` has been called first."""
        self.show_source(lambda: (blocks, surroundings or Surroundings()))

    def show_source(self, source: TextSource) -> None:
        """Shows what a function returns. It is called each time that the text is set again."""
        self._source = source
        self.retypeset()

    def forget(self) -> None:
        """Empties the view, so that the next text opens at its top with its own folds."""
        self._toggled.clear()
        self._sizes.clear()
        self._source = lambda: ((), Surroundings())
        self._wipe()

    def set_scale(self, scale: float) -> None:
        self._scale = scale
        self.retypeset()

    def retypeset(self) -> None:
        """Sets the text again, and rewrites the pieces that have changed."""
        top = self.verticalScrollBar().value()
        if (self._writer.em, self._writer.colours) != (self._em(), theme.colours()):
            top = top * self._em() // self._writer.em
            self._wipe()
        self._pending = enumerate(self._pieces())
        if self.isVisible():
            self.scroll_to(top)

    @property
    def is_setting(self) -> bool:
        return self._pending is not None

    def set_all(self) -> None:
        """Sets whatever is still waiting, for a caller that needs the whole text or its height."""
        self._set(lambda _: False)

    def spot_at(self, point: QPoint) -> ClickTarget | None:
        return self._writer.spots.get(self.anchorAt(point))

    def focused_spot(self) -> ClickTarget | None:
        """Returns what the Tab key has reached, if anything."""
        cursor = self.textCursor()
        address = cursor.charFormat().anchorHref() if cursor.hasSelection() else ""
        return self._writer.spots.get(address)

    def spots(self) -> Iterator[tuple[ClickTarget, QPoint]]:
        """Yields each run that can be clicked, with a point of the viewport that is on it."""
        self.set_all()
        block = self.document().begin()
        while block.isValid():
            for part in block.textFormats():
                if spot := self._writer.spots.get(part.format.anchorHref()):
                    cursor = QTextCursor(block)
                    cursor.setPosition(block.position() + part.start)
                    yield spot, self.cursorRect(cursor).center() + QPoint(3, 0)
            block = block.next()

    def scroll_to_piece(self, number: int) -> None:
        """Scrolls to a block of the top level, by its place among them."""
        self._set(lambda done: done >= number)
        top = round(self.rect_of(self.block_of(min(number, len(self.written) - 1), 0)).top())
        self.scroll_to(max(0, top - self._writer.em // 2))

    def block_of(self, piece: int, line: int) -> QTextBlock:
        first = self._firsts[piece] + self.written[piece].starts[line]
        return self.document().findBlockByNumber(first)

    def rect_of(self, block: QTextBlock) -> QRectF:
        return self.document().documentLayout().blockBoundingRect(block)

    def pieces_changed(self) -> None:
        """Is called after some pieces have been written, for a view that puts widgets over them."""

    def _em(self) -> int:
        points = QApplication.font().pointSizeF() * READING_SIZE * self._scale
        return max(4, round(points * self.logicalDpiY() / 72))

    def _pieces(self) -> Iterator[Piece]:
        blocks, around = self._source()
        width = self.viewport().width()
        yield from NotesTypesetter(
            around, self._writer.em, width, self._size, self._toggled
        ).pieces(blocks)

    def _wipe(self) -> None:
        self._writer, self._pending = PieceWriter(self._em()), None
        self.written, self._firsts = [], [0]
        self.pieces_changed()
        self.clear()

    def scroll_to(self, top: int) -> None:
        """Sets enough to fill the view when it is scrolled down that far, and scrolls there."""
        bottom = top + (self.screen().size().height() if self._grows else self.height())
        if self.written:
            self._set_a_slice()
        while self._pending and self.rect_of(self.document().lastBlock()).bottom() < bottom:
            last = len(self.written) * 5 // 4 + 3
            self._set(last.__le__)
        if top:
            self.document().size()  # which completes the layout, and so the scroll bar's range
        self.verticalScrollBar().setValue(top)

    def _go_on(self) -> None:
        self._set_a_slice()
        if self._pending:
            self._timer.start(0)

    def _set_a_slice(self) -> None:
        end = perf_counter() + SLICE
        self._set(lambda _: perf_counter() > end)

    def _set(self, is_enough: Callable[[int], bool]) -> None:
        """Writes pieces until the function, given the number of the last, says to stop."""
        if not self._pending:
            self._timer.stop()
            return
        cursor, shift = QTextCursor(self.document()), 0
        cursor.beginEditBlock()
        try:
            for number, piece in self._pending:
                shift += self._put(cursor, number, piece, shift)
                if piece.is_last:
                    self._cut_after(cursor, number, shift)
                elif is_enough(number):
                    break
            else:
                self._pending = None
        finally:
            cursor.endEditBlock()
            self._firsts = [0, *accumulate(each.starts[-1] for each in self.written)]
        self._timer.start(BREATH)
        self.pieces_changed()
        self.viewport().update()

    def _put(self, cursor: QTextCursor, number: int, piece: Piece, shift: int) -> int:
        """Writes one piece, and returns by how many blocks that has moved the later ones."""
        if number == len(self.written):
            cursor.movePosition(QTextCursor.MoveOperation.End)
            if number:
                cursor.insertBlock()
            self.written.append(Written(piece, self._writer.write(cursor, piece)))
            return 0
        old = self.written[number]
        if old.piece == piece:
            return 0
        first, find = self._firsts[number] + shift, self.document().findBlockByNumber
        last = find(first + old.starts[-1] - 1)
        cursor.setPosition(find(first).position())
        cursor.setPosition(last.position() + last.length() - 1, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        self.written[number] = new = Written(piece, self._writer.write(cursor, piece))
        return new.starts[-1] - old.starts[-1]

    def _cut_after(self, cursor: QTextCursor, number: int, shift: int) -> None:
        if len(self.written) > number + 1:
            gone = self.document().findBlockByNumber(self._firsts[number + 1] + shift)
            cursor.setPosition(gone.position() - 1)
            shape = cursor.blockFormat()  # which Qt would take from the last one removed
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            cursor.setBlockFormat(shape)
            del self.written[number + 1 :]

    def _clicked(self, address: QUrl) -> None:
        if spot := self._writer.spots.get(address.toString()):
            self.press_spot(spot)

    def press_spot(self, spot: ClickTarget) -> None:
        if spot.kind == "fold":
            self._toggled ^= {spot}
            self.retypeset()
        else:
            self.activated.emit(spot)

    def _size(self, digest: str) -> QSize:
        if digest not in self._sizes:
            data = QBuffer()
            data.setData(self._picture(digest) or b"")
            self._sizes[digest] = QImageReader(data).size()
        return self._sizes[digest]

    def loadResource(self, kind: int, name: QUrl | str) -> QPixmap:
        """Supplies our own pictures and icons, and never reads a file or an address."""
        found = self._writer.images.get(name if isinstance(name, str) else name.toString())
        if not found:
            return QPixmap()
        (image, tone), ratio = found, self.devicePixelRatioF()
        if image.icon:
            return icon_pixmap(image.icon, image.width, tone, ratio)
        whole = QImage.fromData(self._picture(image.digest) or b"")
        size, modes = QSize(image.width, image.height) * ratio, Qt.TransformationMode
        return QPixmap.fromImage(whole.scaled(size, mode=modes.SmoothTransformation))

    def _grow(self) -> None:
        self.setFixedHeight(round(self.document().size().height()) + 2)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.retypeset()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._sizes and event.size().width() != event.oldSize().width():
            self._pending = enumerate(self._pieces())
            self._timer.start(BREATH)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if (
            event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange)
            and self.isVisible()
        ):
            QTimer.singleShot(0, self, self.retypeset)

    def paintEvent(self, event: QPaintEvent) -> None:
        top, count = self.verticalScrollBar().value(), len(self.written)
        first = bisect_right(self._firsts, self.cursorForPosition(QPoint()).blockNumber()) - 2
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.horizontalScrollBar().value(), -top)
            for number in range(max(0, first), count):
                for box in self.written[number].piece.boxes:
                    self._paint_box(painter, number, box)
                if self.rect_of(self.block_of(number, 0)).top() > top + self.height():
                    break
        super().paintEvent(event)

    def _paint_box(self, painter: QPainter, number: int, box: Box) -> None:
        colours, starts = self._writer.colours, self.written[number].starts
        top = self.rect_of(self.block_of(number, box.first)).top() - box.above
        last = self.document().findBlockByNumber(self._firsts[number] + starts[box.last + 1] - 1)
        under = self.rect_of(last)
        bottom = under.top() + (last.blockFormat().lineHeight() or under.height()) + box.below
        width = self.viewport().width() - box.left - box.right - 2
        rect = QRectF(box.left + 0.5, round(top) + 0.5, width, round(bottom - top) - 1)
        if box.look in ("rule", "quote"):
            size = (width, 1) if box.look == "rule" else (3, rect.height())
            painter.fillRect(QRectF(box.left, round(top), *size), colours.named("line"))
            return
        is_secret = box.look == "secret"
        dashes = Qt.PenStyle.DashLine if is_secret else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colours.named("faint" if is_secret else "line"), 1, dashes))
        is_filled = box.look in ("read", "code")
        painter.setBrush(colours.named("window") if is_filled else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect, 8, 8)
