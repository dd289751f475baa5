"""Lays out a card's faces. Long text shrinks, then goes on the back or a further card, whole."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from gamemanager.core.card_content import STATUS_KINDS, Block, Card, colour_of
from gamemanager.printing import text_flow
from gamemanager.printing.blocks.laid_out import LaidOutBlock
from gamemanager.printing.cards.artwork import Artwork
from gamemanager.printing.cards.backs import CardBacks
from gamemanager.printing.cards.design import CardDesign
from gamemanager.printing.cards.header import CardHeaders
from gamemanager.printing.drawing import GREY, INK, RULE, Drawable, Moved, StraightLine, Text
from gamemanager.printing.paper_layout import PaperLayout
from gamemanager.printing.typesetter import MM, SMALLEST_TYPE, UNLIMITED, TextStyle, Typesetter

GUTTER = 5 * MM
FIGURES = 8 * MM  # about the height of their strip, which a picture does not give up
TALLEST_PICTURE, TALLEST_ICON = 1.0, 0.66  # as shares of the card's width
ON_THE_BACK = "More on the back"


class CardFace(NamedTuple):
    card: Card
    drawables: list[Drawable]
    number: int
    of: int
    overflow: Sequence[Drawable] = ()  # its whole back, if the text goes on there

    @property
    def numbered(self) -> str:
        return f"{self.number}/{self.of}" if self.of > 1 else ""


class CardLayout:
    """Lays out the fronts and backs of cards of one size and look."""

    def __init__(
        self, typesetter: Typesetter, layout: PaperLayout, pictures: Callable[[str], bytes]
    ) -> None:
        self._typesetter, self._set, self._layout = typesetter, typesetter.set, layout
        self._design, self._artwork = CardDesign(layout), Artwork(pictures)
        # A tent's picture faces the players, so the GM's side needs no room for one.
        own_side = CardDesign(layout)
        if layout.tents and own_side.look == "picture":
            own_side.look = "compact"
        self._headers = CardHeaders(typesetter, own_side, self._artwork)
        self._backs = CardBacks(typesetter, layout, self._design, self._artwork)
        self._tracks = lru_cache(256)(self._lay_out_tracks)
        self._sides = 2 if layout.has_backs and layout.overflow_on_backs else 1

    def faces(self, card: Card) -> list[CardFace]:
        design = self._design
        header = self._headers.first(card)
        top = header.height + design.gap
        credit = self._set(card.footer, TextStyle(SMALLEST_TYPE), design.inside.width() - 5 * MM)
        credit_top = design.inside.bottom() + 0.6 * MM - credit.height
        pinned = tuple(block for block in card.blocks if block.pinned)
        depth, tracks = self._tracks(pinned, credit_top)
        body = [block for block in card.blocks if not block.pinned]
        if depth > credit_top - top:  # on a tiny card, they come first in the text instead
            depth, tracks, body = 0, [], [*pinned, *body]
        blocks = (*header.displaced, *body)
        first = self._area(top, credit_top - depth - design.gap / 2)
        growth, sides = self._on_one_side(card, blocks, first, header.height)
        later = None
        if not sides:
            later = self._headers.later(card)
            rest = self._area(later.height + design.gap, credit_top - design.gap / 3)
            sides = self._on_several_sides(card, blocks, first, rest)
        total, found = -(-len(sides) // self._sides), []
        for number in range(total):
            front, *back = sides[number * self._sides : (number + 1) * self._sides]
            if number and later:
                drawables = [*later.drawables(later.height), *front]
            else:
                drawables = [*header.drawables(header.height + growth), *front, *tracks]
            face = CardFace(card, drawables, number + 1, total, self._text_back(card, back))
            drawables.append(Text(credit, design.margin, credit_top, GREY))
            drawables += self._signpost(face, credit.width if credit.line_count == 1 else UNLIMITED)
            found.append(self._as_tent(face) if self._layout.tents else face)
        return found

    def back(self, face: CardFace) -> Sequence[Drawable]:
        return face.overflow or self._backs.back(face.card, face.numbered)

    def _area(self, top: float, bottom: float) -> QRectF:
        return QRectF(self._design.margin, top, self._design.inside.width(), bottom - top)

    def _columns(self, area: QRectF) -> list[QRectF]:
        pitch = (area.width() + GUTTER) / self._design.columns
        return [
            QRectF(area.left() + n * pitch, area.top(), pitch - GUTTER, area.height())
            for n in range(self._design.columns)
        ]

    def _laid_out(
        self, card: Card, blocks: Sequence[Block], size: float, area: QRectF
    ) -> list[LaidOutBlock]:
        width, accent = self._columns(area)[0].width(), QColor(colour_of(card))
        return text_flow.lay_out(self._typesetter, blocks, size, width, accent)

    def _on_one_side(
        self, card: Card, blocks: Sequence[Block], area: QRectF, header: float
    ) -> tuple[float, list[list[Drawable]]]:
        """Returns how much the picture can grow and the text under it, or no text if it is long."""
        design, most = self._design, 0.0
        if self._headers.is_illustrated(card):
            share = TALLEST_PICTURE if self._artwork.has_picture(card) else TALLEST_ICON
            tallest = min(design.width * share, design.height * 0.72)
            most = max(0, tallest + (FIGURES * design.scale if card.stats else 0) - header)
        larger = [design.few_words_size] if card.kind in STATUS_KINDS else []
        for size in (*larger, *design.body_sizes):
            laid_out = self._laid_out(card, blocks, size, area)
            parts = text_flow.shared_out(laid_out, design.columns)
            spare = area.height() - max(map(text_flow.total_height, parts))
            if spare >= 0 or not blocks:
                # A little of the room goes to the gaps first, so that the text is not cramped.
                growth = min(most, max(0, spare * 0.85 - design.gap / 2))
                columns = self._columns(area.adjusted(0, growth, 0, 0))
                return growth, [
                    [
                        mark
                        for part, column in zip(parts, columns, strict=True)
                        for mark in text_flow.stacked(part, column.topLeft(), spare - growth)
                    ]
                ]
        return 0, []

    def _on_several_sides(
        self, card: Card, blocks: Sequence[Block], first: QRectF, later: QRectF
    ) -> list[list[Drawable]]:
        """Flows the text, at a smaller size only to save a card or to move just the notes."""
        across, back = self._design.columns, self._text_area_of_back()
        if self._sides > 1:  # a back is narrower, and a paragraph keeps its lines from side to side
            first, later = (
                QRectF(a.left(), a.top(), back.width(), a.height()) for a in (first, later)
            )

        def columns() -> Iterator[QRectF]:
            for side in count():
                yield from self._columns(back if side % self._sides else later if side else first)

        def flowed(some: Sequence[Block], size: float) -> list[list[Drawable]]:
            return text_flow.fill_columns(self._laid_out(card, some, size, first), columns())

        in_play = [block for block in blocks if block.kind != "note"]
        tries = {size: flowed(blocks, size) for size in self._design.body_sizes}

        def cost(size: float) -> tuple[int, bool]:
            cards = -(-len(tries[size]) // (across * self._sides))
            return cards, len(flowed(in_play, size)) > across

        filled = tries[min(tries, key=cost)]
        return [
            [mark for column in filled[at : at + across] for mark in column]
            for at in range(0, len(filled), across)
        ]

    def _text_area_of_back(self) -> QRectF:
        pad = 1.5 * MM
        return self._backs.panel.adjusted(pad, pad + 4.6 * MM * self._design.scale, -pad, -pad)

    def _text_back(self, card: Card, text: Sequence[Sequence[Drawable]]) -> list[Drawable]:
        if not text:
            return []
        area = self._text_area_of_back()
        title, _ = self._headers.title(card, 9, area.width(), 1)
        name = Text(title, area.left(), self._backs.panel.top() + 1.3 * MM, QColor(colour_of(card)))
        return [*self._backs.around_text(), name, *text[0]]

    def _lay_out_tracks(
        self, blocks: tuple[Block, ...], bottom: float
    ) -> tuple[float, list[Drawable]]:
        """Returns the height and the marks of what is ticked off in play, above a lower edge."""
        design, inside = self._design, self._design.inside
        if not blocks:
            return 0, []
        width = self._columns(inside)[0].width()
        laid_out = text_flow.lay_out(self._typesetter, blocks, design.body_sizes[0], width)
        height = text_flow.total_height(laid_out) + design.gap * 0.9
        start = QPointF(inside.left(), bottom - height)
        rule = StraightLine(start, QPointF(inside.right(), start.y()), INK)
        return height, [rule, *text_flow.stacked(laid_out, start + QPointF(0, design.gap * 0.55))]

    def _signpost(self, face: CardFace, credit_width: float) -> list[Drawable]:
        """Says in the lower right corner where the text goes on."""
        if not (face.overflow or face.numbered):
            return []
        inside, style = self._design.inside, TextStyle(SMALLEST_TYPE, bold=True)
        label = self._set(
            f"{ON_THE_BACK if face.overflow else ''} {face.numbered}", style, UNLIMITED
        )
        if label.width + credit_width + MM > inside.width():
            label = self._set(face.numbered or "PTO", style, UNLIMITED)
        return [
            Text(label, inside.right() - label.width, inside.bottom() + 0.6 * MM - label.height)
        ]

    def _as_tent(self, face: CardFace) -> CardFace:
        """Puts the players' side upside down above the GM's, to be folded between the two."""
        width, height = self._design.width, self._design.height
        toward_players = Moved(self._backs.toward_players(face.card), width, height, 180)
        fold = StraightLine(QPointF(0, height), QPointF(width, height), RULE)
        return face._replace(drawables=[toward_players, Moved(face.drawables, 0, height), fold])
