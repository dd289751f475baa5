"""Provides a layout that goes left to right and wraps like words."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


class FlowLayout(QLayout):
    def __init__(self, owner: QWidget, gap: int) -> None:
        self._items: list[QLayoutItem] = []
        self._measured: list[tuple[QLayoutItem, int, int]] | None = None
        self._heights: dict[int, int] = {}  # by width, for as long as the sizes hold
        super().__init__(owner)
        self.gap = gap
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._measured = None

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._measured = None
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if self._measured is None or width not in self._heights:
            places = self._places(width)
            self._heights[width] = max((y + height for _, _, y, _, height in places), default=0)
        return self._heights[width]

    def invalidate(self) -> None:
        self._measured = None
        super().invalidate()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        left, top = rect.left(), rect.top()
        for item, x, y, width, height in self._places(rect.width()):
            item.setGeometry(QRect(left + x, top + y, width, height))

    def sizeHint(self) -> QSize:
        width = sum(width + self.gap for _, width, _ in self._sizes()) - self.gap
        return QSize(max(0, width), max((height for *_, height in self._sizes()), default=0))

    def minimumSize(self) -> QSize:
        return QSize(40, self.sizeHint().height())

    def _sizes(self) -> list[tuple[QLayoutItem, int, int]]:
        """Returns the items' sizes, cached because one layout asks for them dozens of times."""
        if self._measured is None:
            self._heights = {}
            hints = ((item, item.sizeHint()) for item in self._items if not item.isEmpty())
            self._measured = [(item, size.width(), size.height()) for item, size in hints]
        return self._measured

    def _places(self, room: int) -> list[tuple[QLayoutItem, int, int, int, int]]:
        places, x, y, tallest = [], 0, 0, 0
        for item, width, height in self._sizes():
            width = min(width, max(1, room))
            if x and x + width > room:
                x, y, tallest = 0, y + tallest + self.gap, 0
            places.append((item, x, y, width, height))
            x, tallest = x + width + self.gap, max(tallest, height)
        return places
