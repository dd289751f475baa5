"""Draws the lines of a log, with each die in its own box."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.core.combat.logs.log import DICE, LogLine, Span, plain, spans
from gamemanager.core.combat.logs.transcript import ASIDE
from gamemanager.gui import theme
from gamemanager.gui.widgets.painting.text_painter import TextPainter, text_painter

LINES_KEPT = 2048
_WORDS = re.compile(r"[\S\xa0]+(?: [+−]\d\S*)?|\s+")  # a bonus stays with what gives it
_NAME_WORDS = re.compile(r"[\S\xa0]+(?: \d\S*)?|\s+")  # and a number with its name


class _Placed(NamedTuple):
    x: float
    row: int
    width: float
    text: str
    style: str


class _Type:
    """Holds the fonts that log lines are set in, and caches the lines set lately."""

    def __init__(self, plain: TextPainter) -> None:
        small = text_painter(plain.font, theme.SMALL, bold=True)
        self._styles = dict.fromkeys((*DICE, "heading"), small)
        self._styles["name"] = text_painter(plain.font, bold=True)
        self._plain, self.leading = plain, plain.height + 5
        self.set = lru_cache(LINES_KEPT)(self._set)

    def of(self, style: str) -> TextPainter:
        return self._styles.get(style, self._plain)

    def _set(self, line: LogLine, width: int) -> list[_Placed]:
        placed: list[_Placed] = []
        x, row, word = 0.0, 0, 0  # `word` is where the one under way began; it may span styles
        for span in spans(line):
            for text, size in self._words(span, width - x, width):
                if span.style in DICE or text[:1].isspace():
                    word = len(placed)
                if x and x + size > width:
                    row += 1
                    x = _carry_down(placed, word)
                if x or text.strip():
                    placed.append(_Placed(x, row, size, text, span.style))
                    x += size
                if span.style in DICE or " " in text:
                    word = len(placed)
        return _joined(placed)

    def _words(self, span: Span, room: float, width: int) -> Iterator[tuple[str, float]]:
        measure = self.of(span.style).advance
        text = span.text.upper() if span.style == "heading" else span.text.replace("\n", " ")
        if span.style in DICE:
            yield text, max(self.leading, ceil(measure(text)) + 10) + 1
        elif measure(text) + self.leading <= room:  # with room for any stop or bracket after it
            last = text.rfind(" ") + 1  # its last word may be a bracket, which opens the next span
            for piece in filter(None, (text[:last], text[last:])):
                yield piece, measure(piece)
        else:
            for word in (_NAME_WORDS if span.style == "name" else _WORDS).findall(text):
                for piece in word if measure(word) > width else [word]:
                    yield piece, measure(piece)


_type = lru_cache(maxsize=8)(_Type)


def _carry_down(placed: list[_Placed], word: int) -> float:
    """Moves the start of a word to the next row, unless it had a whole row to itself."""
    if not placed[word:] or not (left := placed[word].x):
        return 0
    placed[word:] = [each._replace(x=each.x - left, row=each.row + 1) for each in placed[word:]]
    return placed[-1].x + placed[-1].width


def _joined(words: list[_Placed]) -> list[_Placed]:
    """Merges neighbouring pieces of one style, which are then quicker to draw."""
    runs: list[_Placed] = []
    for word in words:
        last = runs[-1] if runs else None
        if last and last.style == word.style not in DICE and last.row == word.row:
            text = last.text + word.text
            runs[-1] = _Placed(last.x, last.row, last.width + word.width, text, last.style)
        else:
            runs.append(word)
    return runs


class Typeset:
    """Holds log lines that have been wrapped to a width."""

    def __init__(self, lines: Sequence[LogLine], font: QFont, width: int) -> None:
        self._type = _type(text_painter(font))
        self._lines: list[tuple[int, list[_Placed]]] = []  # each with its top
        self.height = 0
        for line in lines:
            placed = self._type.set(line, width)
            self._lines.append((self.height, placed))
            self.height += self._type.leading * (placed[-1].row + 1 if placed else 1)

    def runs(self) -> Iterator[tuple[int, int, int]]:
        """Yields the left, the right and the height of the middle of each run of words."""
        leading = self._type.leading
        for top, placed in self._lines:
            for each in placed:
                yield (
                    round(each.x),
                    round(each.x + each.width),
                    top + each.row * leading + leading // 2,
                )

    def name_at(self, point: QPoint) -> tuple[str, int]:
        """Returns the run of names at a point, if there is one, and the place in it pointed at."""
        leading, measure = self._type.leading, self._type.of("name").advance
        for top, placed in self._lines:
            for x, row, width, text, style in placed:
                across, down = point.x() - x, point.y() - top - row * leading
                if style == "name" and 0 <= across < width and 0 <= down < leading:
                    return text, sum(measure(text[:n]) < across for n in range(1, len(text)))
        return "", 0

    def paint(self, painter: QPainter, origin: QPoint) -> None:
        colours, leading = theme.colours(), self._type.leading
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        left, down, floor = origin.x(), origin.y(), painter.window().height()
        for top, placed in self._lines:
            for x, row, width, text, style in placed:
                x, y = left + round(x), down + top + row * leading
                if not -leading <= y <= floor:
                    continue
                letters = self._type.of(style)
                if style in DICE:
                    lit = style == "success"
                    painter.setPen(colours.named("good" if lit else "muted"))
                    painter.setBrush(colours.named("good") if lit else Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(QRectF(x + 1.5, y + 1.5, width - 3, leading - 3), 4, 4)
                    x, style = (
                        x + (width - letters.width(text) + 1) // 2,
                        "on_accent" if lit else "",
                    )
                painter.setPen(colours.named("muted" if style in ("heading", ASIDE) else style))
                letters.write(painter, int(x), y, leading, text)


class LogLinesView(QWidget):
    def __init__(self, lines: Sequence[LogLine] = ()) -> None:
        super().__init__()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.show_lines(lines)

    def show_lines(self, lines: Sequence[LogLine]) -> None:
        self.lines = lines
        self._heights: dict[int, int] = {}  # by width, since a layout asks dozens of times
        self.setAccessibleName("\n".join(map(plain, lines)))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = Typeset(self.lines, self.font(), width).height
        return self._heights[width]

    def changeEvent(self, event: QEvent) -> None:
        self._heights = {}  # the font may have changed
        super().changeEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(300, self.heightForWidth(300))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            Typeset(self.lines, self.font(), self.width()).paint(painter, QPoint())
