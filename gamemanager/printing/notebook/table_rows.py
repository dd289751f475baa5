"""Lays out a table so that every cell is whole, however long or wide the table is."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

from PySide6.QtCore import QRectF

from gamemanager.printing.drawing import Drawable, Moved
from gamemanager.printing.markdown.pieces import Line, Runs
from gamemanager.printing.notebook.columns import Bond, FlowRow, height_of
from gamemanager.printing.notebook.marks import LINE, NAVY, NotesStrip, Plate
from gamemanager.printing.notebook.strips import StripSetter

LONGEST_WORD = 9  # ems; a longer one may be broken
TALLEST_WHOLE_ROW = 16  # ems


def _as_header(runs: Runs) -> Runs:
    faces = (run.face._replace(size=0.8, tone="navy", is_sans=True) for run in runs)
    return tuple(run._replace(face=face) for run, face in zip(runs, faces, strict=True))


def _in_sans(runs: Runs) -> Runs:
    return tuple(
        run._replace(face=run.face._replace(is_sans=True, size=max(run.face.size, 0.86)))
        for run in runs
    )


class NotesTable:
    def __init__(self, setter: StripSetter, line: Line) -> None:
        self._setter, self._sides, self._pad = setter, line.alignments, setter.em * 0.42
        self._header = [_as_header(cell) for cell in line.rows[0]]
        self._body = [[_in_sans(cell) for cell in row] for row in line.rows[1:]]
        self._least, self._most = [], []
        for cells in zip(self._header, *self._body, strict=True):
            words, lines = zip(*map(setter.widths, set(cells)), strict=True)
            self._least.append(min(max(words), LONGEST_WORD * setter.em) + 2 * self._pad)
            self._most.append(max(lines) + 2 * self._pad)

    @property
    def wanted_width(self) -> float:
        """The width below which its cells are cramped."""
        enough = 10 * self._setter.em
        return sum(max(a, min(b, enough)) for a, b in zip(self._least, self._most, strict=True))

    def rows(self, left: float, width: float) -> list[FlowRow]:
        """Returns its rows. Columns that cannot fit go on below, beside the first one again."""
        groups: list[list[int]] = [[0]]
        for number in range(1, len(self._least)):
            needed = sum(self._least[each] for each in (*groups[-1], number))
            if needed > width and len(groups[-1]) > 1:
                groups.append([0])
            groups[-1].append(number)
        rows: list[FlowRow] = []
        for group in groups:
            some = self._part(group, left, width)
            if some and rows:
                some[0].above = self._setter.em
            rows += some
        return rows

    def _widths(self, group: Sequence[int], width: float) -> list[float]:
        least, most = ([each[n] for n in group] for each in (self._least, self._most))
        if sum(most) <= width:
            if all(self._sides[n] == "center" for n in group):
                return [each + (width - sum(most)) / len(most) for each in most]
            return [each * width / sum(most) for each in most]
        if sum(least) >= width:
            return [each * width / sum(least) for each in least]
        # Short cells stay on one line, and the long ones share what is left.
        low, high = 0.0, width
        while high - low > 1:
            cap = (low + high) / 2
            total = sum(max(a, min(b, cap)) for a, b in zip(least, most, strict=True))
            low, high = (cap, high) if total <= width else (low, cap)
        return [max(a, min(b, low)) for a, b in zip(least, most, strict=True)]

    def _part(self, group: Sequence[int], left: float, width: float) -> list[FlowRow]:
        widths, em = self._widths(group, width), self._setter.em

        def made(cells: Sequence[Runs], is_header: bool = False) -> list[FlowRow]:
            rows = list(self._row([(cells[n], self._sides[n]) for n in group], widths, left))
            rule = QRectF(left, rows[-1].height, width, 0)
            edge = Plate(rule, NAVY, weight=7) if is_header else Plate(rule, LINE)
            rows[-1].marks = [*rows[-1].marks, edge]
            return rows

        header = made(self._header, True) if any(self._header) else []
        body = [row for cells in self._body for row in made(cells)]
        for row in header:
            row.bond = Bond.HEADING if len(header) == 1 and body else Bond.NONE
        for row in body:
            row.header = header if height_of(header) < 6 * em else ()
        for row in (*body[:1], *body[-2:-1]) if len(body) > 1 else ():
            row.bond = Bond.BOX
        return [*header, *body]

    def _row(
        self, cells: Sequence[tuple[Runs, str]], widths: Sequence[float], left: float
    ) -> Iterator[FlowRow]:
        pad, em = self._pad, self._setter.em
        stacks = [
            self._setter.strips(runs, width - 2 * pad, side) or [NotesStrip(em, ())]
            for (runs, side), width in zip(cells, widths, strict=True)
        ]
        lefts, gap = list(accumulate(widths, initial=left + pad)), pad * 0.5
        is_whole = all(sum(e.height for e in stack) < TALLEST_WHOLE_ROW * em for stack in stacks)
        slices = [[[each] if each else [] for each in level] for level in zip_longest(*stacks)]
        levels = [stacks] if is_whole else slices
        for number, level in enumerate(levels):
            top, marks, bottom = 0 if number else gap, list[Drawable](), 0.0
            for x, strips in zip(lefts, level, strict=False):
                y = top
                for strip in strips:
                    marks.append(Moved(strip.marks, x, y))
                    y += strip.height
                bottom = max(bottom, y)
            yield FlowRow(bottom + (gap if number == len(levels) - 1 else 0), marks)
