"""Works out the measures and colours that all the cards of one deck share."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QLinearGradient

from gamemanager.printing.paper_layout import PaperLayout
from gamemanager.printing.typesetter import MM, SMALLEST_TYPE

POKER_WIDTH, POKER_TYPE = 63, 7  # millimetres and points
TWO_COLUMNS = 118  # millimetres; a card this wide has its text in two columns
NIGHT = QColor("#121316")


class CardDesign:
    """Holds a deck's measures, in tenths of a point from the top left of a cut card."""

    def __init__(self, layout: PaperLayout) -> None:
        across, down = layout.size
        self.look = layout.look
        self.width, self.height = across * MM, down * MM
        self.columns = 2 if across >= TWO_COLUMNS else 1
        # Type grows far more slowly than the card, so that a larger card holds more.
        self.scale = min(1.35, max(0.85, (min(across / self.columns, down) / POKER_WIDTH) ** 0.55))
        self.margin = 3 * max(1, self.scale) * MM
        self.gap = 1.2 * MM * self.scale
        usual = max(SMALLEST_TYPE, round(POKER_TYPE * self.scale * 2) / 2)
        between = [usual - 1.5] if usual - 1.5 > SMALLEST_TYPE + 0.5 else []
        self.body_sizes = tuple(dict.fromkeys((usual, *between, SMALLEST_TYPE)))
        self.few_words_size = round(10 * self.scale * 2) / 2  # for a condition, talent or wound
        self.inside = self.within(self.margin)
        bleed = layout.bleed * MM
        top, right = 0 if layout.tents else bleed, 0 if layout.folds_over else bleed
        self.with_bleed = self.within(0).adjusted(-bleed, -top, right, bleed)

    def within(self, margin: float) -> QRectF:
        return QRectF(0, 0, self.width, self.height).adjusted(margin, margin, -margin, -margin)

    def band(self, top: float, bottom: float) -> QRectF:
        """Returns a strip right across the card. It runs into the bleed at each edge it meets."""
        top = top or self.with_bleed.top()
        return QRectF(self.with_bleed.left(), top, self.with_bleed.width(), bottom - top)


def mixed(one: QColor, other: QColor, share: float) -> QColor:
    """Returns a solid blend, since printers handle transparency slowly or badly."""
    return QColor.fromRgb(_mixed(one.rgb(), other.rgb(), share))


@lru_cache(256)
def _mixed(one: int, other: int, share: float) -> int:
    parts = ((one >> at & 255, other >> at & 255, at) for at in (0, 8, 16))
    return sum(round(a + (b - a) * share) << at for a, b, at in parts)


def lit(colour: QColor) -> QColor:
    return mixed(colour.lighter(135), QColor("#b8b4ac"), 0.12)


def dusk(place: QRectF, colour: QColor) -> QBrush:
    """Returns a fill that darkens towards the foot, where a name is written in white."""
    gradient = QLinearGradient(place.topLeft(), place.bottomLeft())
    gradient.setColorAt(0, lit(colour))
    gradient.setColorAt(1, mixed(colour, NIGHT, 0.7))
    return QBrush(gradient)
