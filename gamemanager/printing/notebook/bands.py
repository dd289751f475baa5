"""Turns typeset pieces into rows, in columns or, where they need it, across the whole page."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from gamemanager.printing.drawing import Drawable, Moved
from gamemanager.printing.markdown.pieces import Box, Line, Piece
from gamemanager.printing.notebook.columns import (
    Bond,
    ColumnBand,
    FlowRow,
    RowFrame,
    column_width,
    height_of,
)
from gamemanager.printing.notebook.marks import (
    CREAM,
    LINE,
    NAVY,
    PALE_BLUE,
    TONES,
    Plate,
)
from gamemanager.printing.notebook.strips import StripSetter
from gamemanager.printing.notebook.table_rows import NotesTable

RADIUS = 45
WHOLE_BOX, WHOLE_RECORD = 22, 50  # ems; anything taller may be divided
FILLS = {"read": CREAM, "code": CREAM, "note": PALE_BLUE}


class BandMaker:
    def __init__(self, setter: StripSetter, width: float, columns: int, saves_ink: bool) -> None:
        self._setter, self._width, self._columns = setter, width, columns
        self._saves_ink, self._tables = saves_ink, dict[int, NotesTable]()

    def bands(self, pieces: Iterable[Piece]) -> list[ColumnBand]:
        kept = [each for each in pieces if each.boxes or any(e.runs or e.rows for e in each.lines)]
        self._tables = {
            id(line): NotesTable(self._setter, line)
            for piece in kept
            for line in piece.lines
            if line.rows
        }
        counts = [1 if self._is_wide(piece) else self._columns for piece in kept]
        for place in reversed(range(len(kept) - 1)):
            if kept[place].lines[-1].role in ("heading", "label") and not kept[place].boxes:
                counts[place] = counts[place + 1]
        bands = []
        for count, some in groupby(zip(counts, kept, strict=True), lambda each: each[0]):
            width, rows = column_width(self._width, count), list[FlowRow]()
            for _, piece in some:
                rows += self._rows(piece, width)
            bands.append(ColumnBand(rows, count, self._setter.em * 0.9))
        if bands and len(last := bands[-1].rows) > 1 and last[-1].bond == Bond.HEADING:
            last[-1].bond = Bond.NONE  # it heads nothing
        return bands

    def _is_wide(self, piece: Piece) -> bool:
        column = column_width(self._width, self._columns)
        for line in piece.lines:
            room = column - line.left - line.right
            images = [run.image for run in line.runs if run.image and run.image.digest]
            is_record = any(box.look == "band" for box in piece.boxes)
            if line.rows and not is_record and self._tables[id(line)].wanted_width > room:
                return True
            if any(each.width > max(1.5 * column, each.height) for each in images):
                return True
            letters = sum(len(run.text) for run in line.runs)
            if line.role == "code" and letters * self._setter.code_pitch() > room:
                return True
        return False

    def _rows(self, piece: Piece, width: float) -> list[FlowRow]:
        deepest = max(line.left + line.right for line in piece.lines)
        squeeze = min(1, 0.6 * width / max(deepest, 1))  # so that deep lists still have room
        lines = [self._line(line, width, squeeze) for line in piece.lines]
        for box in piece.boxes:
            left, right = box.left * squeeze, width - box.right * squeeze
            self._frame(
                box, [r for rows in lines[box.first : box.last + 1] for r in rows], left, right
            )
        for line, rows in zip(piece.lines, lines, strict=True):
            if line.rows:
                self._keep_whole(rows, WHOLE_BOX)
        return [row for rows in lines for row in rows]

    def _keep_whole(self, rows: Sequence[FlowRow], ems: float) -> None:
        if height_of(rows) < ems * self._setter.em:
            for row in rows[:-1]:
                row.bond = max(row.bond, Bond.BOX)

    def _frame(self, box: Box, rows: list[FlowRow], left: float, right: float) -> None:
        frame = RowFrame(partial(self._drawn, box, left, right), box.above, box.below, rows)
        for row in rows:
            row.frames.append(frame)
        self._keep_whole(rows, WHOLE_RECORD if box.look == "embed" else WHOLE_BOX)
        if box.look == "embed" and len(rows) == 1:
            rows[0].bond = Bond.NONE  # its title is all that it has

    def _drawn(
        self, box: Box, left: float, right: float, top: float, bottom: float
    ) -> list[Drawable]:
        look, place = box.look, QRectF(left, top, right - left, bottom - top)
        if look == "rule":
            return [Plate(QRectF(left, place.center().y(), place.width(), 0), LINE, weight=7)]
        if look == "quote":
            return [Plate(QRectF(left, top, 20, place.height()), None, LINE)]
        if look == "secret":
            return [Plate(place, TONES["warning"], None, RADIUS, is_dashed=True)]
        if look == "band":
            colour = QColor(box.colour)
            return [Plate(place, colour, None if self._saves_ink else colour, RADIUS)]
        return [Plate(place, LINE, None if self._saves_ink else FILLS.get(look), RADIUS)]

    def _line(self, line: Line, width: float, squeeze: float) -> list[FlowRow]:
        left, setter = line.left * squeeze, self._setter
        room = width - left - line.right * squeeze
        bullet, runs = (line.runs[:1], line.runs[2:]) if line.hanging else ((), line.runs)
        if line.rows:
            rows = self._tables[id(line)].rows(left, room)
        else:
            is_code = line.role == "code"
            text = "".join(run.text for run in runs)
            strips = setter.code(text, room) if is_code else setter.strips(runs, room)
            rows = [FlowRow(each.height, [Moved(each.marks, left, 0)]) for each in strips]
            for row in (rows[0], rows[-2]) if len(rows) > 1 else ():
                row.bond = Bond.LINE if row.height < 3 * setter.em else Bond.NONE
        rows = rows or [FlowRow(setter.em * (1.3 if bullet else 0.4 if line.above else 0), ())]
        if bullet:
            mark = Moved(setter.strips(bullet, width)[0].marks, left - line.hanging * squeeze, 0)
            rows[0].marks = [mark, *rows[0].marks]
        if line.role in ("heading", "label"):
            for row in rows:
                row.bond = Bond.HEADING
        if line.role == "label":
            rule = Plate(QRectF(left, rows[-1].height, room, 0), NAVY)
            rows[-1].marks = [*rows[-1].marks, rule]
        rows[0].above, rows[0].key = line.above, line.key
        return rows
