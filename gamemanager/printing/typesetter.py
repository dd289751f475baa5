"""Breaks text into lines in a font. Lengths are in tenths of a point, whatever the device."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QRawFont, QTextCharFormat, QTextLayout, QTextOption

from gamemanager.printing.fonts import PAPER_SANS, PAPER_SERIF, load_paper_fonts

PT = 10
MM = PT * 72 / 25.4
SMALLEST_TYPE = 6.5  # points; nothing is ever set smaller
LEADING = 1.2
UNLIMITED = 100_000  # a width at which text stays on one line
SPACES = re.compile(r"[^\S\xa0]+")  # but for those that do not break
# A bonus or a count stays with its name, a number with its unit, and a dot with the word before.
UNBREAKABLE = re.compile(r"(\w(?= [+−×]\d)|(?<![^ (])d?\d+(?= [^\W\d])|\S(?= · )) ")


class TextStyle(NamedTuple):
    size: float
    serif: bool = False
    bold: bool = False
    italic: bool = False
    centred: bool = False
    spaced: bool = False  # as suits capitals


class TypesetText(NamedTuple):
    """Holds text that has been broken into lines of an even height."""

    layout: QTextLayout
    line_count: int
    leading: float
    width: float  # of the first line

    @property
    def height(self) -> float:
        return self.line_count * self.leading


def _spaced(text: str) -> str:
    return UNBREAKABLE.sub("\\1\xa0", SPACES.sub(" ", text).strip())


class Typesetter:
    def __init__(self) -> None:
        load_paper_fonts()
        # Headings and gear recur from card to card, and setting them is most of the work.
        self.set = lru_cache(maxsize=4000)(self._set)
        self._font = lru_cache(maxsize=None)(self._make_font)
        self._italic = QRawFont.fromFont(self._font(TextStyle(10, serif=True, italic=True)))
        self._missing: dict[str, bool] = {}
        self._bold = QTextCharFormat()
        self._bold.setFontWeight(QFont.Weight.Bold)
        self._options = {}
        for centred, side in (
            (False, Qt.AlignmentFlag.AlignLeft),
            (True, Qt.AlignmentFlag.AlignHCenter),
        ):
            option = QTextOption(side | Qt.AlignmentFlag.AlignAbsolute)
            option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
            option.setUseDesignMetrics(True)
            self._options[centred] = option

    def _make_font(self, style: TextStyle) -> QFont:
        font = QFont([PAPER_SERIF, PAPER_SANS] if style.serif else [PAPER_SANS])
        font.setStyleHint(QFont.StyleHint.Serif if style.serif else QFont.StyleHint.SansSerif)
        font.setPixelSize(round(max(SMALLEST_TYPE, style.size) * PT))
        font.setBold(style.bold)
        font.setItalic(style.italic)
        if style.spaced:
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, font.pixelSize() * 0.04)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # A ligature or an alternate has no letters of its own for a PDF reader to find or copy.
        for feature in ("liga", "calt"):
            font.setFeature(QFont.Tag(feature), 0)
        return font

    def _has_italics(self, text: str) -> bool:
        """Our italics lack Greek, Cyrillic and some Latin, for which Qt would try other fonts."""
        return text.isascii() or all(self._italic.supportsCharacter(ord(c)) for c in set(text))

    def _set(self, text: str, style: TextStyle, width: float, lead: str = "") -> TypesetText:
        lead = " ".join(lead.split())
        whole = _spaced(f"{lead} {text}")
        if style.italic and not self._has_italics(whole):
            style = style._replace(italic=False)
        layout = QTextLayout(whole, self._font(style))
        layout.setTextOption(self._options[style.centred])
        layout.setCacheEnabled(True)
        if lead:
            bold = QTextLayout.FormatRange()
            bold.start, bold.length = 0, len(lead.encode("utf-16-le", "replace")) // 2
            bold.format = self._bold
            layout.setFormats([bold])
        size, number = max(SMALLEST_TYPE, style.size) * PT, 0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, size * (number * LEADING + 0.94) - line.ascent()))
            number += 1
        layout.endLayout()
        return TypesetText(layout, number, size * LEADING, layout.lineAt(0).naturalTextWidth())

    def widest_word(self, text: str, style: TextStyle) -> float:
        """Returns the least width in which the text breaks only between words."""
        longest = sorted(_spaced(text).split(" "), key=len)[-2:]
        return max(self.set(word, style, UNLIMITED).width for word in longest)

    def unprintable(self, texts: Iterable[str]) -> str:
        """Returns the characters of the texts that no installed font has."""
        letters = sorted(set("".join(texts)))
        for letter in (each for each in letters if each not in self._missing):
            visible = unicodedata.category(letter) not in ("Cc", "Cf", "Zs", "Zl", "Zp")
            runs = self._set(letter, TextStyle(10), 1000).layout.glyphRuns() if visible else []
            self._missing[letter] = any(0 in run.glyphIndexes() for run in runs)
        return "".join(letter for letter in letters if self._missing[letter])
