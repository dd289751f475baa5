"""Lays out a sheet on pages of any size. Whatever does not fit goes on to another page."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from gamemanager.core.sheet_content import Band, SheetContent, SheetSection, WriteIn, across
from gamemanager.core.text import dotted, shortened
from gamemanager.printing.drawing import FAINT, GREY, Drawable, PictureBox, Shape, Text
from gamemanager.printing.portrait_image import portrait_image
from gamemanager.printing.sheets import strips
from gamemanager.printing.sheets.cells import (
    SHADE,
    SMALL,
    PlacedBox,
    SheetStyle,
    colour_for,
    shifted,
)
from gamemanager.printing.sheets.strips import SECTION_GAP, LaidOutSection, Strip
from gamemanager.printing.typesetter import MM, TextStyle, Typesetter

PHONE = (95.0, 190.0)  # millimetres
NARROWEST_FOR_COLUMNS = 170  # millimetres
COLUMN_GAP = 3.5 * MM
KEPT_ON_ONE_PAGE = 0.35  # of a page; a section this short moves to the next rather than break
PORTRAIT_PIXELS = 600


class SheetPage(NamedTuple):
    """Holds one page. Lengths are in tenths of a point, from its top left corner."""

    drawables: list[Drawable]
    boxes: list[PlacedBox]  # those that change in play


class _Position(NamedTuple):
    page: int
    y: float


class _Pages:
    """Places strips on pages, and adds a page whenever one is needed."""

    def __init__(self, top: float, first_bottom: float, bottom: float) -> None:
        self.pages = [SheetPage([], [])]
        self._top, self._bottoms = top, (first_bottom, bottom)

    def room(self, at: _Position) -> float:
        return self._bottoms[bool(at.page)] - at.y

    def turned(self, at: _Position) -> _Position:
        if len(self.pages) == at.page + 1:
            self.pages.append(SheetPage([], []))
        return _Position(at.page + 1, self._top)

    def with_room_for(self, section: LaidOutSection, at: _Position) -> _Position:
        """Returns where a section can start, so that its heading is never left alone."""
        needed = section.height
        if needed > KEPT_ON_ONE_PAGE * (self._bottoms[1] - self._top):
            needed = sum(each.height for each in section.head) + _kept(section.body, 0, 2)
        return self.turned(at) if needed > self.room(at) and at.y > self._top else at

    def put(self, section: LaidOutSection, x: float, at: _Position) -> _Position:
        at = self._draw(section.head, x, self.with_room_for(section, at))
        for number, strip in enumerate(section.body):
            if number and _kept(section.body, number) > self.room(at) + 1:
                at = self._draw(section.continued(), x, self.turned(at))
            at = self._draw([strip], x, at)
        return at

    def _draw(self, some: Sequence[Strip], x: float, at: _Position) -> _Position:
        page, y = self.pages[at.page], at.y
        for strip in some:
            page.drawables.extend(shifted(strip.drawables, x, y))
            page.boxes.extend(box.moved(x, y) for box in strip.boxes)
            y += strip.height
        return _Position(at.page, y)


def _kept(body: Sequence[Strip], first: int, least: int = 1) -> float:
    """Returns the height of the strips, from that one on, that must share a page."""
    height = 0.0
    for number in range(first, len(body)):
        height += body[number].height
        if not body[number].keep and number + 1 - first >= least:
            break
    return height


def _in_one_column(content: SheetContent) -> SheetContent:
    """Stacks the sections for a phone, with the reminder of the rules before the last of them."""

    def tidied(sections: Iterable[SheetSection]) -> list[SheetSection]:
        return [each._replace(rows=strips.on_a_screen(each.rows)) for each in sections]

    stacked = tidied(each for band in content.bands for column in band.columns for each in column)
    stacked.insert(-1, SheetSection("The rules in short", [[each] for each in content.reminders]))
    return content._replace(vitals=tidied(content.vitals), bands=[across(*stacked)], reminders=())


class SheetLayout:
    """Lays out sheets on pages of one size, given in millimetres, such as a paper's or `PHONE`.

    With `empty_boxes`, the boxes that change in play are drawn empty, for a form to lie over.
    """

    def __init__(
        self,
        typesetter: Typesetter,
        size: tuple[float, float],
        pictures: Callable[[str], bytes],
        ink_saving: bool = False,
        empty_boxes: bool = False,
    ) -> None:
        self._set, self._pictures = typesetter.set, pictures
        self._narrow = size[0] < NARROWEST_FOR_COLUMNS
        self._plain = SheetStyle(typesetter, QColor(), ink_saving, self._narrow, empty_boxes)
        side, end = (4 * MM, 4 * MM) if self._narrow else (13 * MM, 11 * MM)
        self._inside = QRectF(0, 0, size[0] * MM, size[1] * MM).adjusted(side, end, -side, -end)

    def pages(self, content: SheetContent, numbered: bool = True) -> list[SheetPage]:
        """Returns the sheet's pages. A booklet, which has numbers of its own, leaves these out."""
        content = _in_one_column(content) if self._narrow else content
        style, inside = self._plain._replace(colour=colour_for(content.kind)), self._inside
        title = shortened(content.title, 40)
        running = self._set(title, TextStyle(11, serif=True, bold=True), inside.width())
        bottom = inside.bottom() - self._footer(content, "Page 99 of 99")[1] - 1.5 * MM
        reminders, height = self._reminders(content)
        flow = _Pages(inside.top() + running.height + 3 * MM, bottom - height, bottom)
        at = self._header(style, content, flow)
        for band in content.bands:
            at = self._band(style, band, flow, at, band is content.bands[-1])
        flow.pages[0].drawables.extend(shifted(reminders, inside.left(), bottom - height))
        for number, page in enumerate(flow.pages, 1):
            total = len(flow.pages)
            count = f"Page {number} of {total}" if numbered and total > 1 else ""
            page.drawables.extend(self._footer(content, count)[0])
            if number > 1:
                page.drawables.append(Text(running, inside.left(), inside.top()))
        return flow.pages

    def _header(self, style: SheetStyle, content: SheetContent, flow: _Pages) -> _Position:
        inside, side = self._inside, (20 if self._narrow else 33) * MM
        top = _Position(0, inside.top())
        indent, below = 0.0, top
        if content.portrait is not None:
            frame = QRectF(inside.left(), inside.top(), side, side)
            flow.pages[0].drawables.extend(self._portrait(style, content, frame))
            indent, below = side + 4 * MM, _Position(0, frame.bottom())
        left, width = inside.left() + indent, inside.width() - indent
        if content.title:
            sizes = (22, 17, 13) if not self._narrow else (17, 13)
            tries = [self._set(content.title, TextStyle(s, True, True), width) for s in sizes]
            name = next((each for each in tries if each.line_count == 1), tries[-1])
            body = strips.text_strips(Text(name, 0, 0))
        else:
            box = SheetSection("", [[WriteIn(caption="Name", lines=2)]], ruled=False)
            body = strips.lay_out(style, box, width).body
        if content.subtitle:
            subtitle = self._set(content.subtitle, TextStyle(9.5), width)
            body += [*strips.text_strips(Text(subtitle, 0, 0, GREY)), Strip(MM)]
        at = flow.put(LaidOutSection([], body), left, top)
        if self._narrow:
            at, left, width = max(at, below), inside.left(), inside.width()
            at = at._replace(y=at.y + MM)
        for section in content.vitals:
            at = at._replace(y=at.y + 2 * MM) if section.heading else at
            at = flow.put(strips.lay_out(style, section, width), left, at)
        return max(at, below)

    def _portrait(self, style: SheetStyle, content: SheetContent, frame: QRectF) -> list[Drawable]:
        image = portrait_image(self._pictures, content.portrait or "")
        if image.width() > PORTRAIT_PIXELS:
            image = image.scaledToWidth(PORTRAIT_PIXELS, Qt.TransformationMode.SmoothTransformation)
        if not image.isNull():
            return [PictureBox(frame, image), Shape(frame, style.colour)]
        ground = Shape(frame, FAINT, None if style.ink_saving else SHADE, 1.5 * MM)
        initials = "".join(word[0] for word in content.title.split() if word[0].isalpha())[:2]
        look = TextStyle(frame.width() / MM, serif=True, bold=True, centred=True)
        letters = self._set(initials.upper(), look, frame.width())
        top = frame.center().y() - letters.height / 2
        return [ground, Text(letters, frame.left(), top, QColor("#a9b4c2"))]

    def _band(
        self, style: SheetStyle, band: Band, flow: _Pages, at: _Position, last: bool
    ) -> _Position:
        columns = [[each for each in column if each.rows or each.figure] for column in band.columns]
        if not any(columns):
            return at
        shares = band.shares or [1] * len(columns)
        room = self._inside.width() - COLUMN_GAP * (len(columns) - 1)
        widths = [room * share / sum(shares) for share in shares]
        lefts = list(accumulate((w + COLUMN_GAP for w in widths), initial=self._inside.left()))
        made = [
            [(each, strips.lay_out(style, each, width)) for each in column]
            for column, width in zip(columns, widths, strict=True)
        ]
        start = at._replace(y=at.y + SECTION_GAP)
        firsts = [column[0][1] for column in made if column and not column[0][0].spare]
        start = max((flow.with_room_for(first, start) for first in firsts), default=start)
        ends = [start._replace(y=start.y - SECTION_GAP)] * len(columns)
        for own, column in enumerate(made):
            for section, laid_out in column:
                number = ends.index(min(ends)) if band.balanced else own
                here = ends[number]._replace(y=ends[number].y + SECTION_GAP)
                if section.spare and laid_out.height > flow.room(here):
                    continue
                if last and section is column[-1][0]:
                    here = flow.with_room_for(laid_out, here)
                    spare = max(0, flow.room(here) - laid_out.height - MM)
                    laid_out = strips.lay_out(style, section, widths[number], spare)
                ends[number] = flow.put(laid_out, lefts[number], here)
        return max(ends)

    def _reminders(self, content: SheetContent) -> tuple[list[Drawable], float]:
        """Returns the framed reminder of the rules, and its height with the gap above it."""
        if not content.reminders:
            return [], 0
        whole, pad = self._inside.width(), 2.5 * MM
        pitch = (whole - pad) / len(content.reminders)
        texts = [self._set(e.text, TextStyle(7.5), pitch - pad, e.lead) for e in content.reminders]
        height = max(each.height for each in texts) + 3.6 * MM
        frame = Shape(QRectF(0, 2 * MM, whole, height), FAINT, None, 2 * MM)
        placed = [Text(each, pad + n * pitch, 3.8 * MM) for n, each in enumerate(texts)]
        return [frame, *placed], height + 2 * MM

    def _footer(self, content: SheetContent, count: str) -> tuple[list[Drawable], float]:
        inside, half = self._inside, self._inside.width() / 2
        if self._narrow:
            above, below = (
                self._set(words, TextStyle(SMALL), inside.width())
                for words in (content.footer, dotted(content.date, count))
            )
            height = above.height + below.height
            return [
                Text(above, inside.left(), inside.bottom() - height, GREY),
                Text(below, inside.left(), inside.bottom() - below.height, GREY),
            ], height
        right = self._set(dotted(content.date, count), TextStyle(SMALL), half)
        taken = right.width if right.line_count == 1 else half
        left = self._set(content.footer, TextStyle(SMALL), inside.width() - taken - 3 * MM)
        height = max(left.height, right.height)
        top = inside.bottom() - height
        return [
            Text(left, inside.left(), top, GREY),
            Text(right, inside.right() - taken, top, GREY),
        ], height
