"""Breaks runs of text, icons and pictures into strips. Lengths are in tenths of a point."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import groupby
from typing import cast

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QImageReader,
    QRawFont,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from gamemanager.app.booklets.made_blocks import EMPTY_BOX, FILLED_BOX
from gamemanager.core.value import replace
from gamemanager.printing.drawing import Drawable
from gamemanager.printing.fonts import PAPER_SANS, PAPER_SERIF, load_paper_fonts
from gamemanager.printing.markdown.pieces import Face, Image, Run, Runs
from gamemanager.printing.notebook.marks import (
    CREAM,
    TONES,
    CodeLine,
    NotesIcon,
    NotesStrip,
    PageReference,
    PictureMark,
    Plate,
    TextLine,
)
from gamemanager.printing.output import PNG_DPI, UNITS_PER_INCH
from gamemanager.printing.typesetter import PT, SMALLEST_TYPE

LEADING, ENDLESS = 1.34, 1e6
_SIDES = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}
_TIDY = str.maketrans({"\t": " ", "\u2060": ""} | dict.fromkeys("\n\r\u2029", "\u2028"))
_BOXES = re.compile(f"([{EMPTY_BOX}{FILLED_BOX}])")
_LETTER = re.compile(".[\u0300-\u036f]*", re.S)  # with its accents
_SPACE = "\xa0"  # is widened to make room for an icon


def _is_picture(run: Run) -> bool:
    return bool(run.image and run.image.digest)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


class StripSetter:
    def __init__(
        self, em: int, tallest: float, pictures: Callable[[str], bytes], numbers: Mapping[str, int]
    ) -> None:
        """Takes the size of ordinary text, the height of the tallest picture, and page numbers."""
        load_paper_fonts()
        self.em, self._tallest, self._pictures, self._numbers = em, tallest, pictures, numbers
        self._look = lru_cache(maxsize=None)(self._make_look)
        self._image = lru_cache(maxsize=2)(self._read_image)
        self.size_of = lru_cache(maxsize=None)(self._read_size)
        self._has_italic = lru_cache(maxsize=None)(self._is_in_italics)

    def _read_size(self, digest: str) -> QSize:
        buffer = QBuffer()
        buffer.setData(self._pictures(digest))
        return QImageReader(buffer).size()

    def _read_image(self, digest: str, width: float) -> QImage:
        image = QImage.fromData(self._pictures(digest))
        most = max(1, round(width / UNITS_PER_INCH * PNG_DPI))
        smooth = Qt.TransformationMode.SmoothTransformation
        return image.scaledToWidth(most, smooth) if image.width() > most else image

    def _size(self, face: Face) -> int:
        return round(max(SMALLEST_TYPE * PT, self.em * face.size * (0.7 if face.is_raised else 1)))

    def font(self, face: Face) -> QFont:
        return self._look(face).font()

    def _make_look(self, face: Face) -> QTextCharFormat:
        style, look = face.style, QTextCharFormat()
        font = QFont(
            [PAPER_SANS, PAPER_SERIF] if face.is_sans or style.code else [PAPER_SERIF, PAPER_SANS]
        )
        font.setPixelSize(self._size(face))
        font.setBold(style.bold)
        font.setItalic(style.italic)
        font.setStrikeOut(style.struck)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        for feature in ("liga", "calt"):  # which a PDF reader could not find or copy
            font.setFeature(QFont.Tag(feature), 0)
        look.setFont(font)
        look.setForeground(TONES["warning" if style.gm_only and face.tone == "text" else face.tone])
        if style.highlighted:
            look.setBackground(QColor("#fff0a8"))
        elif style.code or style.gm_only:
            look.setBackground(CREAM)
        if face.is_raised:
            look.setBaselineOffset(40)
        return look

    def _is_in_italics(self, letter: str, face: Face) -> bool:
        return letter.isspace() or QRawFont.fromFont(self.font(face)).supportsCharacter(ord(letter))

    def _printable(self, text: str, face: Face) -> Face:
        """Sets in upright sans what our italics lack, or Qt would use the machine's own fonts."""
        if face.style.italic and not all(self._has_italic(each, face) for each in set(text)):
            return face._replace(style=replace(face.style, italic=False), is_sans=True)
        return face

    def _room_for(self, run: Run) -> float:
        """Returns the width of an icon, a box or a page's number, or 0 for ordinary text."""
        if run.image:
            return run.image.width
        if run.text in (EMPTY_BOX, FILLED_BOX):
            return self._size(run.face) * 1.1
        return self.em * 1.9 if run.spot and not run.text else 0

    def _layout(self, runs: Runs, side: str) -> tuple[QTextLayout, list[tuple[int, Run]]]:
        text, at, ranges, drawn = "", 0, [], []
        split = (r._replace(text=t) for r in runs for t in _BOXES.split(r.text) if t or not r.text)
        for run in split:
            words, room = run.text.translate(_TIDY), self._room_for(run)
            look = self._look(self._printable(words, run.face))
            if room:
                words, look = _SPACE, QTextCharFormat(self._look(run.face))
                look.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                look.setFontLetterSpacing(room - QFontMetricsF(look.font()).horizontalAdvance(" "))
                drawn.append((at, run))
            part = QTextLayout.FormatRange()
            part.start, part.length, part.format = at, _units(words), look
            ranges.append(part)
            text, at = text + words, at + part.length
        layout = QTextLayout(text, self.font(Face()))
        option = QTextOption(
            _SIDES.get(side, Qt.AlignmentFlag.AlignLeft) | Qt.AlignmentFlag.AlignAbsolute
        )
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        layout.setTextOption(option)
        layout.setFormats(ranges)
        layout.setCacheEnabled(True)
        return layout, drawn

    def widths(self, runs: Runs) -> tuple[float, float]:
        """Returns the width of the longest word, and that of the longest unbroken line."""
        pictures = [run.image.width for run in runs if run.image and run.image.digest]
        layout, _ = self._layout(tuple(run for run in runs if not _is_picture(run)), "")
        option, found = layout.textOption(), []
        option.setWrapMode(QTextOption.WrapMode.WordWrap)
        layout.setTextOption(option)
        for room in (1, ENDLESS):
            widest = max((min(each, max(room, 4 * self.em)) for each in pictures), default=0.0)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(room)
                widest = max(widest, line.naturalTextWidth())
            layout.endLayout()
            found.append(widest + 2)
        return found[0], found[1]

    def strips(self, runs: Runs, width: float, side: str = "") -> list[NotesStrip]:
        found: list[NotesStrip] = []
        has_pictures = any(map(_is_picture, runs))
        for are_pictures, group in groupby(runs, _is_picture):
            some = tuple(group)
            if are_pictures:
                found += (self._picture(run.image, width) for run in some if run.image)
            elif not has_pictures or any(run.text.strip() for run in some):
                found += self._text(some, width, side)
        return found

    def picture_mark(self, digest: str, place: QRectF) -> PictureMark:
        return PictureMark(place, partial(self._image, digest, place.width()))

    def _picture(self, image: Image, room: float) -> NotesStrip:
        scale = min(1, room / image.width, self._tallest / image.height)
        width, height, gap = image.width * scale, image.height * scale, self.em * 0.2
        place = QRectF((room - width) / 2, gap, width, height)
        return NotesStrip(height + 2 * gap, [self.picture_mark(image.digest, place)])

    def _text(self, runs: Runs, width: float, side: str) -> Iterator[NotesStrip]:
        (layout, drawn), size = self._layout(runs, side), max(self._size(r.face) for r in runs)
        height = size * (LEADING if size < 1.2 * self.em else 1.18)
        baseline = height / 2 + size * 0.32
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, baseline - line.ascent()))
        layout.endLayout()
        marks: list[list[Drawable]] = [[TextLine(layout, n)] for n in range(layout.lineCount())]
        for at, run in drawn:
            line = layout.lineForTextPosition(at)
            marks[line.lineNumber()].append(self._drawn(run, _x_of(line, at), baseline))
        return (NotesStrip(height, each) for each in marks)

    def _drawn(self, run: Run, x: float, baseline: float) -> Drawable:
        size, room, ink = self._size(run.face), self._room_for(run), TONES[run.face.tone]
        middle = baseline - size * 0.32
        if run.image:
            return NotesIcon(QRectF(x, middle - room / 2, room, room), run.image.icon, ink)
        if run.text or not run.spot:
            place = QRectF(x + size * 0.1, middle - size * 0.44, size * 0.88, size * 0.88)
            return Plate(place, ink, ink if run.text == FILLED_BOX else None, size * 0.16, 6)
        em, font = self.em, self.font(Face(0.7, is_sans=True))
        place = QRectF(x + em * 0.22, middle - em * 0.46, room - em * 0.3, em * 0.96)
        ink = ink if run.face.tone == "white" else TONES["muted"]
        return PageReference(place, middle + em * 0.22, font, run.spot.owner, self._numbers, ink)

    def code_pitch(self) -> float:
        return self.em * 0.48

    def code(self, text: str, width: float) -> Iterator[NotesStrip]:
        """Sets a line of code. One that is too long goes on below, after an arrow."""
        font, pitch, height = self.font(Face(0.85, is_sans=True)), self.code_pitch(), self.em * 1.12
        letters, count = _LETTER.findall(text.rstrip()), max(4, int(width // pitch))
        yield NotesStrip(height, [CodeLine(letters[:count], pitch, height * 0.76, font)])
        place = QRectF(0, 0, pitch * 1.7, height)
        arrow = NotesIcon(place, "subdirectory-arrow-right", TONES["muted"])
        for at in range(count, len(letters), count - 2):
            rest = CodeLine([" ", " ", *letters[at : at + count - 2]], pitch, height * 0.76, font)
            yield NotesStrip(height, [arrow, rest])


def _x_of(line: QTextLine, at: int) -> float:
    """Returns the left edge of a character, whichever way the text runs."""
    return float(min(cast(tuple[float, int], line.cursorToX(each))[0] for each in (at, at + 1)))
