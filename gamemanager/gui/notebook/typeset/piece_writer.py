"""Writes typeset pieces into a Qt document. No text is ever read as HTML."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFrameFormat,
    QTextImageFormat,
    QTextOption,
    QTextTableCellFormat,
    QTextTableFormat,
)

from gamemanager.gui import theme
from gamemanager.printing.fonts import SANS, SERIF
from gamemanager.printing.markdown.pieces import ClickTarget, Face, Image, Line, Piece, Runs

FIXED_HEIGHT = QTextBlockFormat.LineHeightTypes.FixedHeight.value
_NOTHING = "\u200b"  # for a paragraph next to a table, which Qt would misplace if it were empty
_ALIGNMENTS = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}
# Qt would start a new paragraph or a frame at these, where a line break is meant.
_BREAKS = str.maketrans(dict.fromkeys("\n\r\u2029\ufdd0\ufdd1", "\u2028"))


class PieceWriter:
    """Lasts as long as the document's text size and theme do."""

    def __init__(self, em: int) -> None:
        self.em, self.colours = em, theme.colours()
        self.spots: dict[str, ClickTarget] = {}  # by the address that Qt knows them by
        self.images: dict[str, tuple[Image, str]] = {}  # with their tones, in the same way
        self._addresses: dict[ClickTarget, str] = {}
        self._faces: dict[Face, QTextCharFormat] = {}
        self._shapes: dict[tuple[int, ...], QTextBlockFormat] = {}

    def write(self, cursor: QTextCursor, piece: Piece) -> list[int]:
        """Fills an empty paragraph, and returns where each line begins, then where they end.

        The places are numbers of Qt's blocks, counted from that paragraph.
        """
        starts, plain = [0], self._format(Face())
        for number, line in enumerate(piece.lines):
            if number:
                cursor.insertBlock(self._shape(line), plain)
            else:
                cursor.setBlockFormat(self._shape(line))
                cursor.setBlockCharFormat(plain)
            self._runs(cursor, line.runs)
            starts.append(starts[-1] + 1 + (self._table(cursor, line) if line.rows else 0))
        if not piece.lines:
            cursor.setBlockFormat(_flat())
            starts.append(1)
        return starts

    def _shape(self, line: Line) -> QTextBlockFormat:
        is_flat = not line.runs
        key = (line.above, line.left, line.right, line.hanging, is_flat)
        if (shape := self._shapes.get(key)) is None:
            shape = self._shapes[key] = _flat() if is_flat else QTextBlockFormat()
            shape.setTopMargin(line.above)
            shape.setLeftMargin(line.left)
            shape.setRightMargin(line.right)
            if line.hanging:
                shape.setTextIndent(-line.hanging)
                shape.setTabPositions([QTextOption.Tab(line.hanging, QTextOption.TabType.LeftTab)])
        return shape

    def _runs(self, cursor: QTextCursor, runs: Runs) -> None:
        for text, face, spot, image in runs:
            look = self._format(face)
            if spot:
                address = self._addresses.setdefault(spot, f"spot:{len(self._addresses)}")
                self.spots[address], look = spot, QTextCharFormat(look)
                look.setAnchor(True)
                look.setAnchorHref(address)
            if image:
                picture = QTextImageFormat()
                picture.merge(look)
                name = f"image:{image.digest}{image.icon}/{image.width}/{image.height}/{face.tone}"
                self.images[name] = image, face.tone
                picture.setName(name)
                picture.setWidth(image.width)
                picture.setHeight(image.height)
                if image.icon:
                    picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
                cursor.insertImage(picture)
            else:
                cursor.insertText(text if text.isprintable() else text.translate(_BREAKS), look)

    def _table(self, cursor: QTextCursor, line: Line) -> int:
        """Writes a table, and returns how many blocks that has added."""
        shape, columns = QTextTableFormat(), max(map(len, line.rows))
        shape.setBorder(0)
        shape.setBorderCollapse(True)
        shape.setCellSpacing(0)
        shape.setLeftMargin(line.left)
        shape.setRightMargin(line.right)
        cursor.insertText(_NOTHING)
        table = cursor.insertTable(len(line.rows), columns, shape)
        ruled = QTextTableCellFormat()
        ruled.setPadding(self.em * 0.25)
        ruled.setLeftPadding(self.em * 0.6)
        ruled.setRightPadding(self.em * 0.6)
        ruled.setBottomBorder(1)
        ruled.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        ruled.setBottomBorderBrush(self.colours.named("line"))
        shaded = QTextTableCellFormat(ruled)
        shaded.setBackground(self.colours.named("window"))
        for down, row in enumerate(line.rows):
            for across, (runs, side) in enumerate(zip(row, line.alignments, strict=False)):
                cell = table.cellAt(down, across)
                cell.setFormat(ruled if down else shaded)
                inside = cell.firstCursorPosition()
                if side in _ALIGNMENTS:
                    aligned = QTextBlockFormat()
                    aligned.setAlignment(_ALIGNMENTS[side])
                    inside.setBlockFormat(aligned)
                self._runs(inside, runs)
        cursor.setPosition(table.lastPosition() + 1)
        cursor.setBlockFormat(_flat())
        cursor.insertText(_NOTHING)
        return len(line.rows) * columns + 1

    def _format(self, face: Face) -> QTextCharFormat:
        if (look := self._faces.get(face)) is not None:
            return look
        look = self._faces[face] = QTextCharFormat()
        style, font = face.style, QFont(SANS if face.is_sans else SERIF)
        if style.code:
            font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(max(1, round(self.em * face.size * (0.85 if style.code else 1))))
        font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        font.setBold(style.bold)
        font.setItalic(style.italic)
        font.setStrikeOut(style.struck)
        look.setFont(font)
        is_secret = style.gm_only and face.tone == "text"
        look.setForeground(self.colours.named("secret" if is_secret else face.tone))
        if style.highlighted:
            look.setBackground(QColor(255, 208, 0, 80))
        elif style.code or style.gm_only:
            look.setBackground(self.colours.named("window"))
        if face.underline:
            styles, ink = QTextCharFormat.UnderlineStyle, QColor(self.colours.named(face.tone))
            is_solid = face.underline == "solid"
            ink.setAlpha(90 if is_solid else 255)
            look.setUnderlineStyle(styles.SingleUnderline if is_solid else styles.DashUnderline)
            look.setUnderlineColor(ink)
        if face.is_raised:
            look.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
        return look


def _flat() -> QTextBlockFormat:
    shape = QTextBlockFormat()
    shape.setLineHeight(1, FIXED_HEIGHT)
    return shape
