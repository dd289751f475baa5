"""Makes a two-sided page that shows how far a printer shifts its backs from its fronts."""

from PySide6.QtCore import QPointF

from gamemanager.core.text import signed
from gamemanager.printing.drawing import INK, Drawable, StraightLine, Text
from gamemanager.printing.pages import PrintedPage
from gamemanager.printing.paper_layout import PAPERS
from gamemanager.printing.typesetter import MM, TextStyle, Typesetter

MOST_OFFSET = 10  # millimetres each way
RULER = 100
FRONT = (
    "Print this on both sides of one sheet, at actual size, flipping on the edge that you will use "
    f"for cards. The long lines of this cross should each measure {RULER} mm."
)
BACK = (
    "Hold the sheet up to a light with this side towards you and these words upright. The cross on "
    "the other side shows through. Read where it cuts each scale, and type those two numbers in as "
    "the printer’s offset."
)


def pages(paper: str, typesetter: Typesetter) -> list[PrintedPage]:
    width, height = PAPERS[paper]

    def line(x1: float, y1: float, x2: float, y2: float) -> Drawable:
        centre = QPointF(width / 2, height / 2)
        return StraightLine((centre + QPointF(x1, y1)) * MM, (centre + QPointF(x2, y2)) * MM, INK)

    def words(text: str, x: float, y: float, size: float = 8, room: float = 30) -> Drawable:
        lines = typesetter.set(text, TextStyle(size, centred=True), room * MM)
        return Text(
            lines, (width / 2 + x - room / 2) * MM, (height / 2 + y) * MM - lines.leading / 2
        )

    half = RULER / 2
    front = [words(FRONT, 0, -95, 11, 140), line(-half, 0, half, 0), line(0, -half, 0, half)]
    back = [words(BACK, 0, -95, 11, 140), words("Across, mm", 0, -44), words("Down, mm", 36, -15)]
    for at in range(-MOST_OFFSET, MOST_OFFSET + 1):
        tick = 2 if at % 5 else 5
        back += [line(at, -30, at, -30 - tick), line(30, at, 30 + tick, at)]
        if not at % 5:
            number = signed(at).replace("+0", "0")
            back += [words(number, at, -38, 6.5), words(number, 39, at, 6.5)]
    return [PrintedPage(drawables=front), PrintedPage(drawables=back)]
