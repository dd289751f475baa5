"""Offers the other sides as places to drop a combatant who is being dragged in the order."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gamemanager.gui import theme
from gamemanager.gui.widgets.painting.text_painter import text_painter


class SidePicker(QWidget):
    """Lies over whatever is under the list, for as long as the drag lasts."""

    def __init__(self, above: QWidget) -> None:
        super().__init__(above.window())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._above, self._sides, self.side = above, list[str](), ""

    def offer(self, sides: Sequence[str]) -> None:
        self._sides, self.side, above = list(sides), "", self._above
        corner = above.mapTo(above.window(), above.rect().bottomLeft())
        self.setGeometry(corner.x(), corner.y(), above.width(), self.fontMetrics().height() + 28)
        self.raise_()
        self.show()

    def box_of(self, side: str) -> QRect:
        width = self.width() // len(self._sides)
        return QRect(width * self._sides.index(side), 0, width, self.height())

    def point_at(self, on_screen: QPoint) -> None:
        point = self.mapFromGlobal(on_screen)
        self.side = next((each for each in self._sides if self.box_of(each).contains(point)), "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, letters = theme.colours(), text_painter(self.font(), bold=True)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colours.named("window"))
            for side in self._sides:
                box, lit = self.box_of(side).adjusted(2, 4, -2, -2), side == self.side
                painter.setPen(QPen(colours.named("accent"), 2, Qt.PenStyle.DashLine))
                painter.setBrush(colours.named("accent" if lit else "wash"))
                painter.drawRoundedRect(box, 6, 6)
                painter.setPen(colours.named("on_accent" if lit else "text"))
                words = letters.fitted(f"Move to {side}", box.width() - 12)
                left = box.center().x() - letters.width(words) // 2
                letters.write(painter, left, box.top(), box.height(), words)
