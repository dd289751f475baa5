"""Lays out a booklet or loose pages: titles, text, handouts, the contents and each page's foot."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gamemanager.app.booklets.booklet import Booklet, Chapter
from gamemanager.app.booklets.made_blocks import BOLD, EMPTY_BOX, FILLED_BOX
from gamemanager.core.markdown import tree
from gamemanager.core.sheet_content import SheetContent
from gamemanager.core.text import dotted, shortened
from gamemanager.printing.drawing import Drawable, Moved
from gamemanager.printing.markdown.pieces import Face, Run
from gamemanager.printing.notebook.bands import BandMaker
from gamemanager.printing.notebook.columns import (
    Bond,
    ColumnBand,
    ColumnFlow,
    FlowRow,
    column_width,
)
from gamemanager.printing.notebook.marks import LINE, NAVY, Plate
from gamemanager.printing.notebook.paper_typesetter import PaperTypesetter
from gamemanager.printing.notebook.strips import StripSetter
from gamemanager.printing.paper_layout import PAPERS, PaperLayout
from gamemanager.printing.sheets.layout import SheetLayout
from gamemanager.printing.typesetter import MM, Typesetter

SIDE, TOP, FOOT, HANDOUT_MARGIN = 16 * MM, 15 * MM, 20 * MM, 24 * MM
TWO_COLUMN_EM, ONE_COLUMN_EM, HANDOUT_EM = 100, 115, 135
OVER_A_PICTURE = 50 * MM  # is kept for a title and a heading
_SMALL = Face(0.8, "muted", is_sans=True)
_LABEL = Face(0.85, "navy", BOLD, is_sans=True)


class _Listed(NamedTuple):
    key: str
    title: str
    part: str
    is_minor: bool = False


def missing_letters(booklet: Booklet) -> list[str]:
    """Warns of each chapter that has letters which no font can print."""
    typesetter, drawn = Typesetter(), str.maketrans("", "", EMPTY_BOX + FILLED_BOX)
    parts: list[Chapter | SheetContent] = [*booklet.chapters, *dict(booklet.run_sheets).values()]
    return [
        f"No installed font has “{missing[:12]}”, which would print as boxes in "
        f"“{shortened(chapter.title, 60)}”."
        for chapter in parts
        if (missing := typesetter.unprintable(each.translate(drawn) for each in chapter.words()))
    ]


class BookletLayout:
    """Lays out one booklet, once."""

    def __init__(
        self,
        booklet: Booklet,
        layout: PaperLayout,
        columns: int,
        pictures: Callable[[str], bytes],
    ) -> None:
        self._booklet, self._layout, self._columns = booklet, layout, columns
        self._pictures, self._numbers = pictures, dict[str, int]()
        self._paper = QRectF(0, 0, *(side * MM for side in PAPERS[layout.paper]))
        self._body = self._paper.adjusted(SIDE, TOP, -SIDE, -FOOT)
        self._sheet = self._paper.adjusted(*[HANDOUT_MARGIN] * 2, *[-HANDOUT_MARGIN] * 2)

        def setter(em: int, body: QRectF) -> StripSetter:
            return StripSetter(em, body.height() - OVER_A_PICTURE, pictures, self._numbers)

        self._plain, self._large = (
            setter(TWO_COLUMN_EM, self._body),
            setter(HANDOUT_EM, self._sheet),
        )
        self._text = self._plain if columns > 1 else setter(ONE_COLUMN_EM, self._body)
        self._listed = list(self._listing()) if booklet.has_contents else []
        self._keys = {each.key for each in self._listed}

    def _listing(self) -> Iterator[_Listed]:
        chapters = self._booklet.chapters
        for chapter in (each for each in chapters if each.form != "handout"):
            yield _Listed(chapter.key, chapter.title, chapter.part)
            for block in chapter.blocks if chapter.form == "entries" else ():
                if isinstance(block, tree.EmbeddedPage):
                    yield _Listed(block.record, block.title, chapter.part, True)
        yield from (_Listed(key, e.title, "Run sheets") for key, e in self._booklet.run_sheets)
        yield from (_Listed(e.key, e.title, e.part) for e in chapters if e.form == "handout")

    def pages(self, chapters: Iterable[Chapter], blank_backs: bool = False) -> list[Drawable]:
        """Returns every page. It takes the booklet's chapters, so a caller can count them off.

        With `blank_backs`, no handout shares a sheet with anything else if both sides are printed.
        """
        text, handouts = ColumnFlow(self._body), dict[str, ColumnFlow]()
        for chapter in chapters:
            if chapter.form == "handout":
                handouts[chapter.key] = self._handout(chapter)
                continue
            if not self._booklet.has_contents:
                text.new_page()
            text.add_together([self._title(chapter), *self._bands(chapter, self._text, self._body)])
        # The contents take as many pages whatever numbers are in them.
        first = len(self._contents().pages) + 1
        self._numbers.update({key: first + place for key, place in text.places.items()})
        inserted = self._run_sheets(first + len(text.pages))
        for key, handout in handouts.items():
            before = first - 1 + len(text.pages) + len(inserted)
            blanks = before % 2 if blank_backs else 0
            self._numbers[key] = before + blanks + 1
            inserted += [Moved(marks, 0, 0) for marks in (*[()] * blanks, *handout.pages)]
        own = [*self._contents().pages, *text.pages]
        return [
            *(Moved([*marks, *self._foot(n)], 0, 0) for n, marks in enumerate(own, 1)),
            *inserted,
        ]

    def _run_sheets(self, first: int) -> list[Drawable]:
        """Returns their pages, which have the booklet's numbers where a sheet has its date."""
        paper, saves_ink = PAPERS[self._layout.paper], self._layout.ink_saving
        layout, pages = (
            SheetLayout(Typesetter(), paper, self._pictures, saves_ink),
            list[Drawable](),
        )
        for key, sheet in self._booklet.run_sheets:
            self._numbers[key] = first + len(pages)
            for page in layout.pages(sheet._replace(date=""), numbered=False):
                number = self._number(first + len(pages))
                foot = Moved(number, self._body.left(), self._body.bottom() + 6 * MM)
                pages.append(Moved([*page.drawables, foot], 0, 0))
        return pages

    def _number(self, number: int) -> Sequence[Drawable]:
        face = _LABEL._replace(size=0.8)
        return self._words(str(number), face, self._body.width(), "right")[0].marks

    def _bands(self, chapter: Chapter, setter: StripSetter, body: QRectF) -> list[ColumnBand]:
        is_handout, saves_ink = chapter.form == "handout", self._layout.ink_saving
        keys, has_entries = () if is_handout else self._keys, chapter.form == "entries"
        typesetter = PaperTypesetter(
            setter.em, setter.size_of, keys, chapter.key, has_entries, saves_ink
        )
        maker = BandMaker(setter, body.width(), 1 if is_handout else self._columns, saves_ink)
        return maker.bands(typesetter.pieces(chapter.blocks))

    def _words(self, text: str, face: Face, width: float, side: str = "") -> list[FlowRow]:
        strips = self._plain.strips((Run(text, face),), width, side)
        return [FlowRow(each.height, each.marks, bond=Bond.HEADING) for each in strips]

    def _rule(self, width: float, weight: float) -> FlowRow:
        return FlowRow(0, [Plate(QRectF(0, 0, width, 0), NAVY, weight=weight)], 25, Bond.HEADING)

    def _title(self, chapter: Chapter) -> ColumnBand:
        part, remark = chapter.part.upper(), chapter.remark.upper()
        width, over = self._body.width(), dotted(part, "" if remark in part else remark)
        title = self._words(chapter.title or " ", Face(2.1, style=BOLD), width)
        title[0].key = chapter.key
        label = self._words(over, _LABEL._replace(size=0.75), width) if over else []
        return ColumnBand([*label, *title, self._rule(width, 9)], 1, 9 * MM)

    def _handout(self, chapter: Chapter) -> ColumnFlow:
        flow = ColumnFlow(self._sheet)
        flow.new_page()
        if picture := self._whole_page_picture(chapter):
            flow.pages[-1].append(picture)
            return flow
        is_titled = isinstance(chapter.blocks[0], tree.Heading) or not chapter.title
        title = () if is_titled else (tree.Heading(0, 0, (tree.Words(chapter.title),), 1),)
        titled = chapter._replace(blocks=(*title, *chapter.blocks))
        flow.add(self._bands(titled, self._large, self._sheet) or [ColumnBand([FlowRow(1, ())])])
        return flow

    def _whole_page_picture(self, chapter: Chapter) -> Drawable | None:
        """Fills the paper with a handout that is one picture, on its side if that is larger."""
        first = chapter.blocks[0]
        if len(chapter.blocks) > 1 or not isinstance(first, tree.Paragraph):
            return None
        only, *more = tree.trimmed(first.inlines) or (tree.Words(""),)
        if more or not isinstance(only, tree.Picture) or only.width:
            return None
        if (size := self._large.size_of(only.digest)).isEmpty():
            return None
        room = self._paper.adjusted(SIDE, SIDE, -SIDE, -SIDE).size()
        is_turned = size.width() > 1.15 * size.height()
        room = room.transposed() if is_turned else room
        scale = min(room.width() / size.width(), room.height() / size.height())
        width, height, middle = size.width() * scale, size.height() * scale, self._paper.center()
        mark = self._large.picture_mark(only.digest, QRectF(-width / 2, -height / 2, width, height))
        return Moved([mark], middle.x(), middle.y(), -90 if is_turned else 0)

    def _contents(self) -> ColumnFlow:
        flow, width = ColumnFlow(self._body), self._body.width()
        if not self._listed:
            return flow
        title = self._words(self._booklet.title, Face(4.4, style=BOLD), width)
        title[0].above = 22 * MM
        about = self._words(self._booklet.subtitle, _SMALL._replace(size=1.3), width)
        about[0].above = 3 * MM
        columns = 2 if len(self._listed) > 14 else 1
        room, rows, part = column_width(width, columns), list[FlowRow](), None
        for each in self._listed:
            if each.part != part:
                part = each.part
                rows += self._words((part or "Contents").upper(), _LABEL, room)
                rows[-1].above = 6 * MM
                rows.append(self._rule(room, 6))
            elif each.is_minor:
                rows[-1].bond = Bond.BOX  # so that entries stay under their chapter
            rows += self._contents_line(each, room)
        flow.new_page()
        top = ColumnBand([FlowRow(0, (), bond=Bond.HEADING), *title, self._rule(width, 20), *about])
        flow.add([top, ColumnBand(rows, columns, 14 * MM)])
        return flow

    def _contents_line(self, listed: _Listed, width: float) -> list[FlowRow]:
        face, indent = (Face(0.95, is_sans=True), 5 * MM) if listed.is_minor else (Face(1.15), 0)
        rows = self._words(listed.title or " ", face, width - indent - 12 * MM)
        for row in rows:
            row.marks = [Moved(row.marks, indent, 0)]
        [number] = self._words(str(self._numbers.get(listed.key, 0)), face, width, "right")
        last, pad = rows[-1], 22 if listed.is_minor else 40
        rows[0].above, last.height, last.bond = pad, last.height + pad, Bond.NONE
        rule = Plate(QRectF(indent, last.height, width - indent, 0), LINE, weight=4)
        last.marks = [*last.marks, *number.marks, rule]
        return rows

    def _foot(self, number: int) -> list[Drawable]:
        booklet, body = self._booklet, self._body
        if booklet.has_contents and number == 1:
            return []
        words = shortened(dotted(shortened(booklet.title, 40), booklet.subtitle), 100)
        y = body.bottom() + 5 * MM
        about = self._words(words, _SMALL, body.width() - 12 * MM)[0]
        rule = Plate(QRectF(0, 0, body.width(), 0), LINE)
        return [Moved([rule, Moved([*about.marks, *self._number(number)], 0, MM)], body.left(), y)]
