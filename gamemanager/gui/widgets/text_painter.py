"""Measures and draws text for widgets that paint themselves, caching the words that recur."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QFontMetricsF, QPainter, QStaticText

from gamemanager.gui import theme

WORDS_KEPT = 2048  # in each font


class TextPainter:
    """Draws text in one font, and caches what it has measured and set."""

    def __init__(self, font: QFont) -> None:
        self.font, self.height = font, QFontMetrics(font).height()
        self._metrics = QFontMetricsF(font)
        self.advance = lru_cache(WORDS_KEPT)(self._advance)  # for adding up
        self.width = lru_cache(WORDS_KEPT)(self._width)
        self.fitted = lru_cache(WORDS_KEPT)(self._fitted)
        self._set = lru_cache(WORDS_KEPT)(self._static)

    def write(self, painter: QPainter, left: int, top: int, height: int, text: str) -> None:
        """Draws one line in the painter's pen, centred vertically in a strip of that height."""
        if text:
            static, tall = self._set(text)
            painter.setFont(self.font)
            painter.drawStaticText(left, top + (height - tall + 1) // 2, static)

    def _advance(self, text: str) -> float:
        # lru_cache would read the docstring of Qt's own method, which takes PySide 50 ms to make.
        return self._metrics.horizontalAdvance(text)

    def _width(self, text: str) -> int:
        return ceil(self._metrics.horizontalAdvance(text))

    def _fitted(self, text: str, room: int) -> str:
        line = text.replace("\n", " ")
        if self.width(line) <= room:
            return line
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
