"""Draws the headings of a table, and marks the column that it is sorted by."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView

from gamemanager.gui import theme
from gamemanager.gui.library.table.model import RecordTableModel
from gamemanager.gui.widgets.painting.icons import paint_icon
from gamemanager.gui.widgets.painting.text_painter import TextPainter, text_painter

PAD = 10  # pixels at each side of a cell


class TableHeader(QHeaderView):
    """Paints itself, since Qt's own painting asks the model about every selected row."""

    def __init__(self, model: RecordTableModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.sorted_by, self.backwards = "", False  # a column's id, and which way
        self._pressed = QPoint()
        self.setSectionsClickable(True)
        self.setSectionsMovable(True)
        self.setStretchLastSection(True)
        self.setMinimumSectionSize(40)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def _letters(self) -> TextPainter:
        return text_painter(self.font(), theme.SMALL * 0.95, bold=True)

    def width_for(self, title: str) -> int:
        return self._letters.width(title.upper()) + self._letters.height + PAD + 2

    def column_at(self, point: QPoint) -> int:
        """Returns the column under a point. The names stay in view as the others scroll."""
        return 0 if point.x() < self.sectionSize(0) else self.logicalIndexAt(point)

    @property
    def pressed_column(self) -> int:
        return self.column_at(self._pressed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()
        super().mousePressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.rect(), theme.colours().named("panel"))
            for column in reversed(range(self.count())):
                left = self.sectionViewportPosition(column) if column else 0
                place = QRect(left, 0, self.sectionSize(column), self.height())
                self.paintSection(painter, place, column)

    def paintSection(self, painter: QPainter, place: QRect, column: int) -> None:
        colours, letters, shown = theme.colours(), self._letters, self._model.columns[column]
        is_sorted = shown.id == self.sorted_by
        painter.fillRect(place, colours.named("panel"))
        painter.setPen(colours.named("line"))
        painter.drawLine(place.bottomLeft(), place.bottomRight())
        if column < self.count() - 1:
            painter.drawLine(place.right(), place.top() + 9, place.right(), place.bottom() - 9)
        room = place.width() - PAD - 2 - (letters.height if is_sorted else 0)
        title = letters.fitted(shown.heading.upper(), room)
        painter.setPen(colours.named("accent" if is_sorted else "muted"))
        letters.write(painter, place.left() + PAD, 0, place.height(), title)
        if is_sorted:
            box = QRect(
                place.left() + PAD + letters.width(title), 0, letters.height, place.height()
            )
            paint_icon(painter, box, "menu-down" if self.backwards else "menu-up", "accent")
