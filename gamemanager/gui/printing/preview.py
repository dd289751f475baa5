"""Shows pages and cards on screen, using the same painter that prints them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.app.printouts import record_cards
from gamemanager.core.card_content import Card, without
from gamemanager.core.records.record_types import Character, Item
from gamemanager.gui.bound import Bound
from gamemanager.gui.printing.emblem_picker import emblem_picker
from gamemanager.gui.printing.print_request import remembered
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.dialogs import with_text
from gamemanager.gui.widgets.layout import Rebuilt, column, flow
from gamemanager.printing import drawing
from gamemanager.printing.drawing import Drawable
from gamemanager.printing.pages import PageBuilder, PrintedPage
from gamemanager.printing.paper_layout import PaperLayout
from gamemanager.printing.typesetter import MM

MOST_FACES = 6
SHORTENED = "Long notes or other sections are left off. Choose them under Sections when you print."
CARD_WIDTH = 232  # so that three go side by side in the smallest window


class PagePreview(QWidget):
    """Shows a page, as large as it fits. Paper is white in any theme."""

    def __init__(self, name: str, width: int = 300) -> None:
        super().__init__()
        self._page: Drawable = PrintedPage()
        self._size, self._width = (210.0, 297.0), width
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_page(self, page: Drawable, size: tuple[float, float]) -> "PagePreview":
        self._page, self._size = page, size
        self.update()
        return self

    def sizeHint(self) -> QSize:
        return QSize(self._width, round(self._width * self._size[1] / self._size[0]))

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = (side * MM for side in self._size)
        scale = min((self.width() - 2) / width, (self.height() - 2) / height)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate((self.width() - width * scale) / 2, 1)
            painter.scale(scale, scale)
            drawing.Shape(QRectF(0, 0, width, height), drawing.GREY, drawing.WHITE).paint(painter)
            self._page.paint(painter)


def cards_tab(context: Context, record: Bound[Character | Item]) -> QWidget:
    """Builds the tab that shows the record's card under each rule system, kept up to date."""
    campaign = context.campaign
    chosen = remembered(context.preferences)
    layout = PaperLayout(compact=chosen.compact, ink_saving=chosen.ink_saving)
    builder = PageBuilder(layout, campaign.picture)

    def cards(now: Character | Item) -> Sequence[Card]:
        return [record_cards.card(campaign, system.ruleset, now) for system in context.shown]

    def build(now: Bound[Character | Item]) -> QWidget:
        whole, papers = cards(now.value), []
        made = [without(card, chosen.left_off) for card in whole]
        width = with_text(CARD_WIDTH)
        for card in made:
            for face in builder.card_layout.faces(card)[:MOST_FACES]:
                paper = PagePreview(f"{card.title}: {card.footer}", width).show_page(
                    PrintedPage(drawables=face.drawables), builder.layout.size
                )
                paper.setAccessibleDescription(" ".join(card.words()))
                papers.append(paper)
        warnings = [
            paragraph(each, tone="warning") for each in dict.fromkeys(builder.warnings(made))
        ]
        shortened = hint(SHORTENED) if made != [*whole] else None
        return column(*warnings, flow(*papers, gap=8), shortened)

    return column(emblem_picker(record), Rebuilt(record, build, cards), gap=12)
