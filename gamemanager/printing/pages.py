"""Arranges cards into pages, which can be painted on any device."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gamemanager.core.card_content import Card
from gamemanager.core.sheet_content import Printout, SheetContent
from gamemanager.printing import drawing, paper_layout
from gamemanager.printing.cards.faces import CardFace, CardLayout
from gamemanager.printing.drawing import INK, RULE, Drawable, Shape, StraightLine
from gamemanager.printing.paper_layout import PAPERS, CardPosition, PaperLayout
from gamemanager.printing.sheets.layout import SheetLayout
from gamemanager.printing.typesetter import MM, Typesetter

CROP_MARK, CLEARANCE = 5, 1  # millimetres


class PlacedFace(NamedTuple):
    place: CardPosition
    size: tuple[float, float]
    drawables: Sequence[Drawable]


class PrintedPage(NamedTuple):
    faces: Sequence[PlacedFace] = ()
    drawables: Sequence[Drawable] = ()

    def paint(self, painter: QPainter) -> None:
        """Paints the page with a painter whose unit is a tenth of a point."""
        for place, (width, height), face in self.faces:
            painter.save()
            painter.translate(place.x * MM, place.y * MM)
            painter.rotate(place.turn)
            painter.translate(-width * MM / 2, -height * MM / 2)
            drawing.paint(painter, face)
            painter.restore()
        drawing.paint(painter, self.drawables)


class PageBuilder:
    def __init__(
        self,
        layout: PaperLayout,
        pictures: Callable[[str], bytes],
        typesetter: Typesetter | None = None,
    ) -> None:
        self.layout, self.grid = layout, paper_layout.grid(layout)
        self.typesetter = typesetter or Typesetter()
        self.card_layout = CardLayout(self.typesetter, layout, pictures)
        self.sheet_layout = SheetLayout(
            self.typesetter, PAPERS[layout.paper], pictures, layout.ink_saving
        )

    def warnings(self, cards: Iterable[Printout]) -> list[str]:
        return [
            f"No installed font has “{missing[:12]}”, which would print as boxes on "
            f"“{card.title[:60]}”."
            for card in cards
            if (missing := self.typesetter.unprintable(card.words()))
        ]

    def faces(self, cards: Iterable[Printout], copies: int = 1) -> Iterator[CardFace]:
        for card in cards:
            if isinstance(card, SheetContent):
                yield from self._sheet_faces(card) * copies
            else:
                yield from self.card_layout.faces(card) * copies

    def _sheet_faces(self, sheet: SheetContent) -> list[CardFace]:
        pages, named = self.sheet_layout.pages(sheet), Card(sheet.title or "Character sheet")
        return [CardFace(named, page.drawables, n, len(pages)) for n, page in enumerate(pages, 1)]

    def pages(self, cards: Iterable[Printout]) -> Iterator[PrintedPage]:
        layout, grid = self.layout, self.grid
        faces, size, crops = self.faces(cards, layout.copies), layout.face, self._crop_marks()
        outline = (
            [Shape(QRectF(0, 0, size[0] * MM, size[1] * MM), RULE)]
            if not layout.bleed and not layout.whole_pages
            else []
        )
        while some := list(islice(faces, len(grid.fronts))):
            fronts = [
                PlacedFace(at, size, [*face.drawables, *outline])
                for at, face in zip(grid.fronts, some, strict=False)
            ]
            backs = [
                PlacedFace(at, size, self.card_layout.back(face))
                for at, face in zip(grid.backs, some, strict=False)
            ]
            if layout.duplex:
                yield from (PrintedPage(fronts, crops), PrintedPage(backs))
            else:
                yield PrintedPage(
                    [*(b._replace(drawables=[*b.drawables, *outline]) for b in backs), *fronts],
                    crops,
                )

    def _crop_marks(self) -> list[Drawable]:
        across, down = self.grid.cuts_across, self.grid.cuts_down
        if not (self.layout.crop_marks and across):
            return []
        near = self.layout.bleed + CLEARANCE

        def stubs(cuts: list[float], paper: float) -> list[tuple[float, float]]:
            start, end = cuts[0] - near, cuts[-1] + near
            return [(max(0, start - CROP_MARK), start), (end, min(paper, end + CROP_MARK))]

        width, height = PAPERS[self.layout.paper]
        ends = [((x, a), (x, b)) for x in across for a, b in stubs(down, height)]
        ends += [((a, y), (b, y)) for y in down for a, b in stubs(across, width)]
        return [StraightLine(QPointF(*start) * MM, QPointF(*end) * MM, INK) for start, end in ends]
