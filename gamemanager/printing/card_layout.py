"""Lays out a card's faces. Long text shrinks, then goes on to another card; none is cut off."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import count, islice
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from gamemanager.core.card_content import Block, Card, colour_of, compact, text
from gamemanager.core.records.kinds import KINDS
from gamemanager.printing import text_flow
from gamemanager.printing.drawing import GREY, INK, WHITE, Drawable, PictureBox, Shape, Text
from gamemanager.printing.portrait_image import portrait_image
from gamemanager.printing.typesetter import (
    LEADING,
    MM,
    PT,
    SMALLEST_TYPE,
    TextStyle,
    Typesetter,
    TypesetText,
)

PAGE_WIDE = 160 * MM  # a face this wide is a page, and is set in two columns
PAD, GAP = 1.8 * MM, 1.2 * MM


class CardFace(NamedTuple):
    card: Card
    drawables: list[Drawable]
    number: int
    of: int

    @property
    def numbered(self) -> str:
        return f"{self.number}/{self.of}" if self.of > 1 else ""


class CardLayout:
    """Lays out the fronts and backs of cards of one size and style."""

    def __init__(
        self,
        typesetter: Typesetter,
        width: float,
        height: float,
        ink_saving: bool,
        pictures: Callable[[str], bytes],
    ) -> None:
        self.width, self.height, self._ink_saving = width, height, ink_saving
        self._set, self._typesetter = typesetter.set, typesetter
        self._portrait = lru_cache(maxsize=64)(partial(portrait_image, pictures))
        self._columns = 2 if width >= PAGE_WIDE else 1
        self._scale = min(1.25, max(0.8, (min(width, height) / (63 * MM)) ** 0.5))
        margin = 14 * MM if self._columns > 1 else 3 * MM
        self._inside = QRectF(0, 0, width, height).adjusted(margin, margin, -margin, -margin)

    def faces(self, card: Card) -> list[CardFace]:
        head, top, displaced = self._header(card, first=True)
        stats, top, unboxed = self._stats(card, top)
        blocks = (*displaced, *unboxed, *card.blocks)
        later, later_top, _ = self._header(card, first=False) if blocks else ([], top, [])
        footer = self._set(card.footer, TextStyle(SMALLEST_TYPE), self._inside.width() - 9 * MM)
        bottom = self._inside.bottom() - footer.height
        columns = self._fitted_columns(blocks, top, later_top, bottom - GAP / 2)
        if len(columns) > self._columns and any(block.spare for block in blocks):
            tighter = self._fitted_columns(compact(blocks), top, later_top, bottom - GAP / 2)
            columns = min(columns, tighter, key=len)
        total = -(-len(columns) // self._columns)
        found = []
        for number in range(total):
            drawables = [*head, *stats] if not number else list(later)
            for column in columns[number * self._columns : (number + 1) * self._columns]:
                drawables += column
            face = CardFace(card, drawables, number + 1, total)
            label = self._set(face.numbered, TextStyle(SMALLEST_TYPE, bold=True), 100_000)
            drawables.append(Text(footer, self._inside.left(), bottom, GREY))
            drawables.append(
                Text(
                    label, self._inside.right() - label.width, self._inside.bottom() - label.height
                )
            )
            found.append(face)
        return found

    def back(self, face: CardFace, bleed: float, folded: bool = False) -> list[Drawable]:
        card, colour = face.card, self._colour(face.card)
        ink = colour if self._ink_saving else WHITE
        whole = QRectF(0, 0, self.width, self.height).adjusted(
            0 if folded else -bleed, -bleed, bleed, bleed
        )
        frame = self._inside.adjusted(MM, MM, -MM, -MM)
        drawables: list[Drawable] = [] if self._ink_saving else [Shape(whole, None, colour)]
        drawables.append(Shape(frame, ink, None, 2 * MM))
        width = frame.width() - 2 * PAD
        kind = (KINDS[card.kind].name if card.kind in KINDS else card.kind).upper()
        label = self._set(f"{kind} {face.numbered}", TextStyle(8, centred=True), width)
        side = (
            min(width, frame.height() / 2) * 0.9
            if not self._portrait(card.portrait).isNull()
            else 0
        )
        room = frame.height() - side - label.height - 4 * PAD
        titles = (
            self._set(card.title, TextStyle(s, serif=True, bold=True, centred=True), width)
            for s in (15, 11, 8, SMALLEST_TYPE)
        )
        # A name too long for the back is on the front in full.
        title = next((t for t in titles if t.height <= room), None) or self._set(
            "", TextStyle(8), width
        )
        y = frame.center().y() - (side + title.height + label.height + 2 * GAP) / 2
        if side:
            drawables.append(
                PictureBox(
                    QRectF(frame.center().x() - side / 2, y, side, side),
                    self._portrait(card.portrait),
                )
            )
        y += side + GAP
        return [
            *drawables,
            Text(title, frame.left() + PAD, y, ink),
            Text(label, frame.left() + PAD, y + title.height + GAP, ink),
        ]

    def _colour(self, card: Card) -> QColor:
        return QColor(colour_of(card))

    def _header(self, card: Card, first: bool) -> tuple[list[Drawable], float, list[Block]]:
        """Returns the header's drawables, its lower edge, and any text that moves to the body."""
        inside, portrait = self._inside, self._portrait(card.portrait if first else "")
        side = 0 if portrait.isNull() else min(inside.width() / 4, inside.height() / 6, 28 * MM)
        width, displaced = inside.width() - 2 * PAD - side, []
        largest = (12 if first else 9) * self._scale * (1.3 if self._columns > 1 else 1)
        most_lines = 3 if first and self.height > 70 * MM else 1
        title = self._title(card.title, largest, width, most_lines)
        if not title:
            title = self._shortened(card.title, width)
            displaced.append(text("", card.title))
        subtitle = self._set(card.subtitle if first else "", TextStyle(7 * self._scale), width)
        if subtitle.line_count > min(2, most_lines):
            subtitle = self._set("", TextStyle(SMALLEST_TYPE), width)
            displaced.append(text(card.subtitle))
        words = title.height + (subtitle.height if subtitle.width else 0)
        band = QRectF(
            inside.left(),
            inside.top(),
            inside.width(),
            max(words + 1.6 * GAP * self._columns, side),
        )
        colour = self._colour(card)
        ink, y = colour if self._ink_saving else WHITE, band.center().y() - words / 2
        drawables: list[Drawable] = [
            Shape(band, colour, None if self._ink_saving else colour, 1.2 * MM),
            Text(title, band.left() + PAD, y, ink),
            Text(subtitle, band.left() + PAD, y + title.height, ink),
        ]
        if side:
            place = QRectF(band.right() - side, band.center().y() - side / 2, side, side)
            drawables.append(PictureBox(place.adjusted(20, 20, -20, -20), portrait))
        return drawables, band.bottom() + GAP * self._columns, displaced

    def _title(
        self, title: str, largest: float, width: float, most_lines: int
    ) -> TypesetText | None:
        for size, allowed in (
            (largest, 1),
            (largest * 0.82, min(2, most_lines)),
            (largest * 0.62, most_lines),
        ):
            if (
                lines := self._set(title, TextStyle(size, serif=True, bold=True), width)
            ).line_count <= allowed:
                return lines
        return None

    def _shortened(self, title: str, width: float) -> TypesetText:
        style = TextStyle(8, serif=True, bold=True)
        tries = (self._set(title[:n].rstrip() + "…", style, width) for n in range(40, 0, -2))
        return next((lines for lines in tries if lines.line_count == 1), None) or self._set(
            "…", style, width
        )

    def _stats(self, card: Card, top: float) -> tuple[list[Drawable], float, list[Block]]:
        """Returns the boxed stats and their lower edge, or blocks of text if any does not fit."""
        if not card.stats:
            return [], top, []
        inside = self._inside
        width = (inside.width() + GAP) / len(card.stats) - GAP
        largest = 10.5 * self._scale * (1.3 if self._columns > 1 else 1)
        height = (largest + SMALLEST_TYPE * self._scale) * PT * LEADING + GAP * 0.8
        drawables: list[Drawable] = []
        for index, stat in enumerate(card.stats):
            sizes = (largest, largest * 0.75, SMALLEST_TYPE)
            values = (
                self._set(stat.value, TextStyle(s, False, True, centred=True), width - 10)
                for s in sizes
            )
            value = next((lines for lines in values if lines.line_count == 1), None)
            label = self._set(
                stat.label,
                TextStyle(SMALLEST_TYPE * self._scale, centred=True),
                width - 10,
            )
            if not value or label.line_count > 1 or top + height > self.height * 0.7:
                return [], top, [text(each.value, each.label) for each in card.stats]
            box = QRectF(inside.left() + index * (width + GAP), top, width, height)
            under = box.bottom() - label.height - GAP / 2
            drawables += [
                Shape(box, INK, None, 1.2 * MM),
                Text(value, box.left() + 5, (top + GAP / 2 + under - value.height) / 2),
                Text(label, box.left() + 5, under),
            ]
        return drawables, top + height + GAP * (0.5 + self._columns**2), []

    def _fitted_columns(
        self, blocks: Sequence[Block], top: float, later_top: float, bottom: float
    ) -> list[list[Drawable]]:
        gutter = 8 * MM
        width = (self._inside.width() + gutter) / self._columns - gutter

        def columns() -> Iterator[QRectF]:
            for number in count():
                start = top if number < self._columns else later_top
                yield QRectF(
                    self._inside.left() + number % self._columns * (width + gutter),
                    start,
                    width,
                    bottom - start,
                )

        size, room = round(8 * self._scale * 2) / 2, max(1, bottom - top) * self._columns
        while True:
            laid_out = text_flow.lay_out(self._typesetter, blocks, size, width)
            total_height = text_flow.total_height(laid_out)
            over = total_height / room
            if over < 1.05 or size <= SMALLEST_TYPE:
                halves = text_flow.balanced(laid_out, bottom - top) if self._columns > 1 else []
                even = [
                    column
                    for number, half in enumerate(halves)
                    for column in text_flow.fill_columns(half, islice(columns(), number, None))
                ]
                if len(even) == self._columns:
                    return even
                filled = text_flow.fill_columns(
                    text_flow.with_wider_gaps(laid_out, (room - total_height) / self._columns),
                    columns(),
                )
                if len(filled) <= self._columns or size <= SMALLEST_TYPE:
                    return filled
            # Depth falls with the square of the size at best, so no larger size could fit.
            size = max(SMALLEST_TYPE, min(size - 0.5, round(size / over**0.5 * 2) / 2))
