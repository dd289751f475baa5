"""Makes a PDF of character sheets whose changing boxes can be filled in on a screen."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPageSize

from gamemanager.app.printouts.fillable_sheets import FillableSheet
from gamemanager.core.sheet_content import SheetContent, SheetSection, WriteIn
from gamemanager.printing import output
from gamemanager.printing.drawing import Text
from gamemanager.printing.pages import PrintedPage
from gamemanager.printing.paper_layout import PAPERS
from gamemanager.printing.sheets import strips
from gamemanager.printing.sheets.cells import BODY, INSET, LINE, PlacedBox
from gamemanager.printing.sheets.layout import PHONE, SheetLayout
from gamemanager.printing.typesetter import MM, PT, TextStyle, Typesetter

FOR_A_PHONE = "phone"  # in place of a paper's key
TALLEST_LINE = 7.5 * MM  # a taller box takes several lines


def _without_pen_boxes(content: SheetContent) -> SheetContent:
    def tidied(sections: Iterable[SheetSection]) -> list[SheetSection]:
        return [each._replace(rows=strips.on_a_screen(each.rows)) for each in sections]

    bands = [band._replace(columns=[*map(tidied, band.columns)]) for band in content.bands]
    return content._replace(vitals=tidied(content.vitals), bands=bands)


def _in_points(place: QRectF) -> tuple[float, float, float, float]:
    return place.left() / PT, place.top() / PT, place.right() / PT, place.bottom() / PT


class FillablePdf:
    """Lays sheets out on the paper of that key, or `FOR_A_PHONE`."""

    def __init__(
        self,
        paper: str,
        pictures: Callable[[str], bytes],
        ink_saving: bool = False,
        typesetter: Typesetter | None = None,
    ) -> None:
        self._paper, self._typesetter = paper, typesetter or Typesetter()
        self.size = PHONE if paper == FOR_A_PHONE else PAPERS[paper]
        self._empty, self._full = (
            SheetLayout(self._typesetter, self.size, pictures, ink_saving, empty_boxes)
            for empty_boxes in (True, False)
        )

    def preview(self, sheets: Iterable[FillableSheet]) -> Iterator[PrintedPage]:
        for sheet in sheets:
            pages = self._full.pages(_without_pen_boxes(sheet.content))
            yield from (PrintedPage(drawables=page.drawables) for page in pages)

    def made(self, title: str, sheets: Iterable[FillableSheet]) -> bytes:
        from gamemanager.formats.pdf_form import writing  # pypdf is slow to load

        laid_out = [(s, self._empty.pages(_without_pen_boxes(s.content))) for s in sheets]
        pages = [PrintedPage(drawables=page.drawables) for _, some in laid_out for page in some]
        page_count = len(pages)

        def on_page(number: int, box: PlacedBox) -> writing.BoxOnPage:
            cell, drawn_on = box.cell, None
            value = cell.value if isinstance(cell, WriteIn) else str(int(cell.filled))
            if value and not box.ticks:
                drawn_on = len(pages)
                pages.append(PrintedPage(drawables=self._value(value, box.place)))
            place, ticks = _in_points(box.place), [*map(_in_points, box.ticks)]
            has_lines = box.place.height() > TALLEST_LINE
            return writing.BoxOnPage(
                cell.key, cell.label, value, number, place, ticks, has_lines, drawn_on
            )

        forms, first = [], 0
        for sheet, some in laid_out:
            boxes = [on_page(n, box) for n, page in enumerate(some, first) for box in page.boxes]
            forms.append(writing.SheetOnPages(sheet.character, sheet.ruleset, first, boxes))
            first += len(some)
        pdf = output.pdf_of(title, self._page_size(), pages)
        return writing.with_fields(pdf, page_count, title, forms)

    def _value(self, value: str, place: QRectF) -> Sequence[Text]:
        lines = self._typesetter.set(value, TextStyle(BODY), place.width() - 2 * INSET)
        margin = min((place.height() - lines.height) / 2, LINE / 3)
        return [Text(lines, place.left() + INSET, place.top() + margin)]

    def _page_size(self) -> QPageSize:
        if self._paper != FOR_A_PHONE:
            return QPageSize(output.PAGE_SIZES[self._paper])
        exactly = QPageSize.SizeMatchPolicy.ExactMatch
        return QPageSize(QSizeF(*PHONE), QPageSize.Unit.Millimeter, "", exactly)
