"""Flows rows down columns and over pages, breaking only where that reads well."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gamemanager.core.errors import Problem
from gamemanager.printing.drawing import Drawable, Moved
from gamemanager.printing.typesetter import MM

GUTTER = 7 * MM
SHORTEST_COLUMN = 35 * MM  # a few lines are not shared out between two
OVERHANG = 40  # of a frame, at the edge where it is divided


class Bond(IntEnum):
    """Says how bad it is to end a column after a row."""

    NONE = 0
    BOX = 1  # it would divide a box or a table that is short enough to keep whole
    LINE = 2  # it would leave one line of a paragraph alone
    HEADING = 3


@dataclass(eq=False)
class RowFrame:
    """Is drawn behind some rows, once in each column that they reach."""

    draw: Callable[[float, float], Sequence[Drawable]]  # is given its top and its bottom
    above: float
    below: float
    rows: list["FlowRow"] = field(default_factory=list)


@dataclass(eq=False)
class FlowRow:
    height: float
    marks: Sequence[Drawable]
    above: float = 0  # the gap from the row before, when that is in the same column
    bond: Bond = Bond.NONE
    frames: list[RowFrame] = field(default_factory=list)  # the outermost first
    header: Sequence["FlowRow"] = ()  # of its table, which is repeated at the top of a column
    key: str = ""  # by which the contents and links know the page that it is on

    @property
    def lead(self) -> float:
        """The room that it needs above it at the top of a column."""
        return max((each.above for each in self.frames if each.rows[0] is self), default=0)

    @property
    def tail(self) -> float:
        return max((each.below for each in self.frames if each.rows[-1] is self), default=0)


class ColumnBand(NamedTuple):
    """Holds rows that flow down one column, or down two that end level."""

    rows: Sequence[FlowRow]
    columns: int = 1
    above: float = 0


def column_width(width: float, columns: int) -> float:
    return (width - GUTTER * (columns - 1)) / columns


def height_of(rows: Sequence[FlowRow]) -> float:
    return sum(row.above + row.height for row in rows)


def _top(row: FlowRow) -> float:
    return row.lead + sum(each.height for each in row.header)


def _column_end(rows: Sequence[FlowRow], start: int, room: float, worst: Bond) -> int:
    """Returns where the best column from `start` ends, which is `start` if none will do."""
    y, ends = 0.0, dict[Bond, int]()
    for place in range(start, len(rows)):
        row = rows[place]
        y += (row.above if place > start else _top(row)) + row.height
        if y + row.tail > room:
            return next((ends[bond] for bond in sorted(ends) if bond <= worst), start)
        ends[row.bond] = place + 1
    return len(rows)


def _ends(band: ColumnBand, start: int, room: float, worst: Bond) -> list[int]:
    ends = [start]
    for _ in range(band.columns):
        ends.append(_column_end(band.rows, ends[-1], room, worst))
    return ends


def _levelled(band: ColumnBand, ends: list[int], room: float) -> list[int]:
    """Finds the shortest columns that still hold the rest of a band."""
    low, high = SHORTEST_COLUMN, room
    while band.columns > 1 and high - low > 10:
        tried = _ends(band, ends[0], middle := (low + high) / 2, Bond.NONE)
        if tried[-1] == len(band.rows):
            ends, high = tried, middle
        else:
            low = middle
    return ends


def _first_stretch(band: ColumnBand) -> float:
    rows = band.rows
    last = next((n for n, row in enumerate(rows) if not row.bond), len(rows) - 1)
    return band.above + _top(rows[0]) + height_of(rows[: last + 1]) + rows[last].tail


class ColumnFlow:
    def __init__(self, body: QRectF) -> None:
        self.pages: list[list[Drawable]] = []
        self.places: dict[str, int] = {}  # each row's key, and the index of its page
        self._body, self._y = body, body.bottom()

    @property
    def _is_at_top(self) -> bool:
        return bool(self.pages) and self._y == self._body.top()

    @property
    def room(self) -> float:
        return self._body.bottom() - self._y

    def new_page(self) -> None:
        if not self._is_at_top:
            self.pages.append([])
            self._y = self._body.top()

    def add_together(self, bands: Sequence[ColumnBand]) -> None:
        """Adds bands, on a new page if that keeps them from being divided."""
        here, afresh = ColumnFlow(self._body), ColumnFlow(self._body)
        here.pages, here._y = [[]], self._y
        here.add(bands)
        if len(here.pages) > 1:
            afresh.add(bands)
            if len(afresh.pages) == 1 or self.room < self._body.height() / 4:
                self.new_page()
        self.add(bands)

    def add(self, bands: Sequence[ColumnBand]) -> None:
        """Adds bands. One that ends in a heading stays with the start of the next."""
        bands = [each for each in bands if each.rows]
        for band, following in zip(bands, [*bands[1:], None], strict=False):
            if following and band.rows[-1].bond == Bond.HEADING:
                needed = band.above + height_of(band.rows) + _first_stretch(following)
                if needed > self.room:
                    self.new_page()
            self._add(band)

    def _add(self, band: ColumnBand) -> None:
        start, count = 0, len(band.rows)
        if not self._is_at_top:
            self._y += band.above
        while start < count:
            is_roomy = self.room > 0.7 * self._body.height()
            worst = Bond.HEADING if self._is_at_top else Bond.LINE if is_roomy else Bond.NONE
            ends = _ends(band, start, self.room, worst)
            if ends[-1] == start and self._is_at_top:
                raise Problem("Something here is too tall for the paper.")
            if ends[-1] == count:
                ends = _levelled(band, ends, self.room)
            step = column_width(self._body.width(), band.columns) + GUTTER
            self._y = max(
                self._place(band.rows[first:last], self._body.left() + number * step)
                for number, (first, last) in enumerate(pairwise(ends))
            )
            if (start := ends[-1]) < count:
                self.new_page()

    def _place(self, rows: Sequence[FlowRow], x: float) -> float:
        """Puts a column on the page, and returns where it ends."""
        if not rows:
            return self._y
        y, marks = self._y + rows[0].lead, list[Drawable]()
        top, spans = y, dict[RowFrame, tuple[float, float]]()
        for header in rows[0].header:
            marks.append(Moved(header.marks, 0, y))
            y += header.height
        for row in rows:
            y += row.above if row is not rows[0] else 0
            marks.append(Moved(row.marks, 0, y))
            for frame in row.frames:
                first = y - frame.above if frame.rows[0] is row else top - OVERHANG
                below = frame.below if frame.rows[-1] is row else OVERHANG
                spans[frame] = spans.get(frame, (first, 0))[0], y + row.height + below
            if row.key:
                self.places[row.key] = len(self.pages) - 1
            y += row.height
        behind = [mark for frame, span in spans.items() for mark in frame.draw(*span)]
        self.pages[-1].append(Moved([*behind, *marks], x, 0))
        return y + rows[-1].tail
