"""Measures and draws text for widgets that paint themselves, caching the words that recur."""

import re
from bisect import bisect_right
from functools import lru_cache
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFont,
    QFontInfo,
    QFontMetrics,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QStaticText,
    QTransform,
)

from gamemanager.gui import theme
from gamemanager.printing.icon_shapes import icon_shape

WORDS_KEPT = 2048  # in each font
# Our fonts lack these signs, so each is drawn: its icon, and its size and width in ems.
_MARKS = {
    "●": ("circle", 0.8, 0.8),
    "○": ("circle-outline", 0.8, 0.8),
    "◎": ("target", 1.0, 1.0),
    "▸": ("menu-right", 1.5, 0.5),
    "▾": ("menu-down", 1.25, 0.75),
    "▴": ("menu-up", 1.25, 0.75),
}
MARK = re.compile(f"([{''.join(_MARKS)}])")


class TextPainter:
    """Draws text in one font, and caches what it has measured and set."""

    def __init__(self, font: QFont) -> None:
        self.font, self.height = font, QFontMetrics(font).height()
        self._metrics = QFontMetricsF(font)
        self._em = QFontInfo(font).pixelSize()
        self.advance = lru_cache(WORDS_KEPT)(self._advance)  # for adding up
        self.width = lru_cache(WORDS_KEPT)(self._width)
        self.fitted = lru_cache(WORDS_KEPT)(self._fitted)
        self._marked = lru_cache(WORDS_KEPT)(self._lay_out_marks)
        self._set = lru_cache(WORDS_KEPT)(self._static)

    def write(self, painter: QPainter, left: int, top: int, height: int, text: str) -> None:
        """Draws one line in the painter's pen, centred vertically in a strip of that height."""
        if MARK.search(text):
            self._write_with_marks(painter, left, top, height, text)
        elif text:
            static, tall = self._set(text)
            painter.setFont(self.font)
            painter.drawStaticText(left, top + (height - tall + 1) // 2, static)

    def _write_with_marks(
        self, painter: QPainter, left: int, top: int, height: int, text: str
    ) -> None:
        marks, words = self._marked(text)
        for offset, part in words:
            self.write(painter, left + offset, top, height, part)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(left, top + (height + 1) / 2)
        painter.fillPath(marks, painter.pen().color())
        painter.restore()

    def _lay_out_marks(self, text: str) -> tuple[QPainterPath, list[tuple[int, str]]]:
        """Returns a line's marks as one shape about its middle, and where its other parts begin."""
        marks, words, left = QPainterPath(), [], 0.0
        marks.setFillRule(Qt.FillRule.WindingFill)
        for part in filter(None, MARK.split(text)):
            if part in _MARKS:
                icon, size, _ = _MARKS[part]
                side, middle = size * self._em, left + self.advance(part) / 2
                place = QTransform(side, 0, 0, side, middle - side / 2, -side / 2)
                marks.addPath(place.map(icon_shape(icon)))
            else:
                words.append((round(left), part))
            left += self.advance(part)
        return marks, words

    def _advance(self, text: str) -> float:
        return sum(
            _MARKS[part][2] * self._em if part in _MARKS else self._metrics.horizontalAdvance(part)
            for part in MARK.split(text)
        )

    def _width(self, text: str) -> int:
        return ceil(self._advance(text))

    def _fitted(self, text: str, room: int) -> str:
        line = text.replace("\n", " ")
        if self.width(line) <= room:
            return line
        if MARK.search(line):
            kept = bisect_right(range(len(line)), room, key=lambda n: self._width(f"{line[:n]}…"))
            return f"{line[: kept - 1]}…" if kept else ""
        return self._metrics.elidedText(line, Qt.TextElideMode.ElideRight, room)

    def _static(self, text: str) -> tuple[QStaticText, int]:
        static = QStaticText(text)
        static.setTextFormat(Qt.TextFormat.PlainText)
        static.prepare(font=self.font)
        return static, ceil(static.size().height())  # a stand-in font may be taller


def text_painter(font: QFont, scale: float = 1, bold: bool = False) -> TextPainter:
    return _text_painter(font.toString(), scale, bold)


@lru_cache(maxsize=32)
def _text_painter(described: str, scale: float, bold: bool) -> TextPainter:
    font = QFont()
    font.fromString(described)
    return TextPainter(theme.styled(font, scale, bold))
