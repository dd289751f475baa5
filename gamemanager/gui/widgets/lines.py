"""Draws the lines of a log, with each die in its own box."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.core.log import DICE, Line, Span, plain, spans
from gamemanager.core.transcript import ASIDE
from gamemanager.gui import theme

WIDTHS_KEPT = 8
_UNCLIPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class _Placed(NamedTuple):
    place: QRect
    text: str
    style: str


@lru_cache(maxsize=4096)
def _width(font: str, text: str) -> int:
    """The same few words are set again at every width that a layout asks about."""
    described = QFont()
    described.fromString(font)
    return ceil(QFontMetricsF(described).horizontalAdvance(text))


def _joined(words: list[_Placed]) -> list[_Placed]:
    """Neighbours of one style as one piece, which is quicker to draw."""
    runs: list[_Placed] = []
    for word in words:
        last = runs[-1] if runs else None
        if last and last.style == word.style not in DICE and last.place.top() == word.place.top():
            runs[-1] = _Placed(last.place.united(word.place), last.text + word.text, last.style)
        else:
            runs.append(word)
    return runs


class Typeset:
    """Lines set to a width."""

    def __init__(self, lines: Sequence[Line], font: QFont, width: int) -> None:
        bold = theme.styled(font, bold=True)
        small = theme.styled(font, theme.SMALL, bold=True)
        self._fonts = {"": font, "name": bold, "die": small, "success": small, "heading": small}
        self._described = {style: each.toString() for style, each in self._fonts.items()}
        self._placed: list[_Placed] = []
        self.height = 0
        leading = QFontMetrics(font).height() + 5
        for line in lines:
            x, word = 0, len(self._placed)  # where the word under way began; it may span styles
            for span in spans(line):
                for text, size in self._words(span, width - x, width, leading):
                    if span.style in DICE or text[:1].isspace():
                        word = len(self._placed)
                    if x and x + size > width:
                        self.height += leading
                        x = self._carry_down(word)
                    if x or text.strip():
                        place = QRect(x, self.height, size, leading)
                        self._placed.append(_Placed(place, text, span.style))
                        x += size
                    if span.style in DICE or " " in text:
                        word = len(self._placed)
            self.height += leading
        self._placed = _joined(self._placed)

    def _carry_down(self, word: int) -> int:
        """Moves the start of a word to the new line, unless it had a whole line to itself."""
        begun = self._placed[word:]
        if not begun or not (left := begun[0].place.left()):
            return 0
        for each in begun:
            each.place.moveTo(each.place.left() - left, self.height)
        return begun[-1].place.right() + 1

    def _font(self, style: str) -> QFont:
        return self._fonts.get(style) or self._fonts[""]

    def _words(self, span: Span, room: int, width: int, leading: int) -> Iterator[tuple[str, int]]:
        measure = partial(_width, self._described.get(span.style) or self._described[""])
        text = span.text.upper() if span.style == "heading" else span.text.replace("\n", " ")
        if span.style in DICE:
            yield text, max(leading, measure(text) + 10) + 1
        elif measure(text) + leading <= room:  # with room for any stop or bracket after it
            yield text, measure(text)
        else:
            for word in re.findall(r"[\S\xa0]+|\s+", text):
                for piece in word if measure(word) > width else [word]:
                    yield piece, measure(piece)

    def paint(self, painter: QPainter, origin: QPoint, clipped: bool = False) -> None:
        """`clipped` skips the words above and below the widget that is being painted."""
        colours = theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        top = -origin.y()
        bottom = top + painter.window().height()
        for place, text, style in self._placed:
            if clipped and (place.bottom() < top or place.top() > bottom):
                continue
            place = place.translated(origin)
            painter.setFont(self._font(style))
            if style in DICE:
                lit = style == "success"
                painter.setPen(QColor(colours.good if lit else colours.muted))
                painter.setBrush(QColor(colours.good) if lit else Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(place).adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)
                painter.setPen(QColor(colours.on_accent if lit else colours.text))
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)
            else:
                painter.setPen(colours.named("muted" if style in ("heading", ASIDE) else style))
                painter.drawText(place, _UNCLIPPED, text)


class LinesView(QWidget):
    def __init__(self, lines: Sequence[Line] = ()) -> None:
        super().__init__()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.show_lines(lines)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self._set: dict[tuple[int, str], Typeset] = {}
        self.setAccessibleName("\n".join(map(plain, lines)))
        self.updateGeometry()
        self.update()

    def _typeset(self, width: int) -> Typeset:
        """One layout asks about the same few widths dozens of times."""
        key = (width, self.font().key())
        if key not in self._set:
            if len(self._set) >= WIDTHS_KEPT:
                self._set.clear()
            self._set[key] = Typeset(self.lines, self.font(), width)
        return self._set[key]

    def heightForWidth(self, width: int) -> int:
        return self._typeset(width).height

    def sizeHint(self) -> QSize:
        return QSize(300, self.heightForWidth(300))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._typeset(self.width()).paint(painter, QPoint())
