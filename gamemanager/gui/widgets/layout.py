"""Arranging widgets. Spacing goes in steps of 4 px."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from gamemanager.core.text import shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import label, restyle, set_shown, squeezable

T = TypeVar("T")
STRETCH = "stretch"
Part = QWidget | tuple[QWidget, int] | str | None  # a widget, one with a stretch, or STRETCH
Margins = tuple[int, int, int, int]
FLUSH = (0, 0, 0, 0)
_TABBED = (Qt.FocusPolicy.TabFocus, Qt.FocusPolicy.StrongFocus, Qt.FocusPolicy.WheelFocus)
NARROWEST_COLUMN = 36  # digits


def fill(layout: QBoxLayout, *parts: Part) -> None:
    for part in parts:
        if isinstance(part, tuple):
            layout.addWidget(*part)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        elif part:
            layout.addStretch(1)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[Part, ...], gap: int, pad: Margins
) -> QWidget:
    frame = QFrame()
    layout = QBoxLayout(direction, frame)
    layout.setSpacing(gap)
    layout.setContentsMargins(*pad)
    fill(layout, *parts)
    return frame


def row(*parts: Part, gap: int = 8, pad: Margins = FLUSH) -> QWidget:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap, pad)


def column(*parts: Part, gap: int = 8, pad: Margins = FLUSH) -> QWidget:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap, pad)


def wrap(owner: QWidget, content: QWidget, pad: Margins = FLUSH) -> QBoxLayout:
    layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, owner)
    layout.setContentsMargins(*pad)
    layout.addWidget(content)
    return layout


def card(*parts: Part, tone: str = "", pad: Margins = (12, 4, 8, 4)) -> QWidget:
    return restyle(row(*parts, pad=pad), look="card", tone=tone)


def heading(text: str) -> QLabel:
    return squeezable(label(shortened(text, 60).upper(), "heading"))


def section(title: str, *parts: Part) -> QWidget:
    """A heading over its content, which takes the heading as its accessible name."""
    frame = column(heading(title), *parts)
    layout = frame.layout()
    assert layout
    for part in (part for part in parts if isinstance(part, QWidget)):
        if not part.accessibleName():
            part.setAccessibleName(title)
        if part.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Fixed:
            layout.setAlignment(part, Qt.AlignmentFlag.AlignLeft)  # or it would crop the heading
    return frame


def labelled(text: str, *parts: Part, width: int = 9) -> QWidget:
    caption = label(text, "muted")
    caption.setMinimumWidth(caption.fontMetrics().horizontalAdvance("0") * width)
    caption.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
    first = parts[0][0] if isinstance(parts[0], tuple) else parts[0]
    if isinstance(first, QWidget) and not first.accessibleName():
        first.setAccessibleName(text)
    return row(caption, *parts)


class Columns(QFrame):
    """Equal columns side by side, or one under another where there is no room."""

    def __init__(self, *stacks: list[Part]) -> None:
        super().__init__()
        self._layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._layout.setContentsMargins(*FLUSH)
        self._layout.setSpacing(24)
        self._layout.setSizeConstraints(
            QLayout.SizeConstraint.SetNoConstraint, QLayout.SizeConstraint.SetDefaultConstraint
        )
        self._stacks = [column(*stack, STRETCH, gap=16) for stack in stacks]
        for stack in self._stacks:
            stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._layout.addWidget(stack, 1)

    def resizeEvent(self, event: object) -> None:
        legible = self.fontMetrics().horizontalAdvance("0") * NARROWEST_COLUMN
        widest = max(legible, *(stack.minimumSizeHint().width() for stack in self._stacks))
        fits = (widest + 24) * len(self._stacks) - 24 <= self.width()
        ways = QBoxLayout.Direction
        self._layout.setDirection(ways.LeftToRight if fits else ways.TopToBottom)
        for index in range(len(self._stacks)):
            self._layout.setStretch(index, int(fits))


class _Scrolled(QScrollArea):
    """Takes up its content only when shown.

    Doing so styles every widget in it, and Qt styles them again each time that they are moved
    into another parent, which would triple the time to build a page.
    """

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._content = content
        content.setParent(self.viewport())

    def showEvent(self, event: QShowEvent) -> None:
        if not self.widget():
            self.setWidget(self._content)
        super().showEvent(event)


def scrolled(*parts: Part, gap: int = 16, pad: Margins = (0, 16, 4, 16)) -> QScrollArea:
    stretchy = any(isinstance(part, tuple) for part in parts)
    content = column(*parts, None if stretchy else STRETCH, gap=gap, pad=pad)
    return _Scrolled(restyle(content, look="scrolled"))


class _FlowLayout(QLayout):
    def __init__(self, owner: QWidget, gap: int) -> None:
        self._items: list[QLayoutItem] = []
        self._heights: dict[int, int] = {}  # by width
        super().__init__(owner)
        self._gap = gap
        self.setContentsMargins(*FLUSH)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            bottoms = (place.bottom() + 1 for _, place in self._places(width))
            self._heights[width] = max(bottoms, default=0)
        return self._heights[width]

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def sizeHint(self) -> QSize:
        sizes = [item.sizeHint() for item in self._items]
        width = sum(size.width() + self._gap for size in sizes) - self._gap
        return QSize(max(0, width), max((size.height() for size in sizes), default=0))

    def minimumSize(self) -> QSize:
        return QSize(40, self.sizeHint().height())

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places, x, y, tallest = [], 0, 0, 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint().boundedTo(QSize(max(1, width), 10_000))
            if x and x + size.width() > width:
                x, y, tallest = 0, y + tallest + self._gap, 0
            places.append((item, QRect(QPoint(x, y), size)))
            x, tallest = x + size.width() + self._gap, max(tallest, size.height())
        return places


def flow(*parts: QWidget | None, gap: int = 8) -> QWidget:
    """Left to right, wrapping like words."""
    holder = QWidget()
    layout = _FlowLayout(holder, gap)
    for part in parts:
        if part:
            layout.addWidget(part)
    return holder


class Holder(QWidget):
    """Shows one widget, which can be swapped for another."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._layout.setContentsMargins(*FLUSH)
        self.content: QWidget | None = None

    def hold(self, content: QWidget | None) -> None:
        old, self.content = self.content, content
        if old:
            if old.isAncestorOf(self.window().focusWidget() or self):
                self.setFocus()  # or Qt would hand it to some unrelated text field
            self._layout.removeWidget(old)
            old.hide()
            old.deleteLater()
        if content:
            self._layout.addWidget(content)
            if self.isVisible():
                content.show()
            _into_tab_order(self, content)
        set_shown(self, content)


def _into_tab_order(holder: QWidget, content: QWidget) -> None:
    """New widgets would otherwise come last, wherever they are on the page."""
    before = holder
    inside = []
    widget = content.nextInFocusChain()
    # Qt has just put them all together at the end of the window's chain.
    while widget and widget is not content and content.isAncestorOf(widget):
        if isinstance(widget, Holder) or widget.focusPolicy() in _TABBED:
            inside.append(widget)
        widget = widget.nextInFocusChain()
    # Holders keep their places for what they will hold next. Qt moves only what can take focus.
    holders = [each for each in (holder, *inside) if isinstance(each, Holder)]
    for each in holders:
        each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for widget in inside:
        QWidget.setTabOrder(before, widget)
        before = widget
    for each in holders:
        each.setFocusPolicy(Qt.FocusPolicy.NoFocus)


class Rebuilt(Holder, Generic[T]):
    """Content that is built afresh whenever the shape of its value changes."""

    def __init__(
        self,
        bound: Bound[T],
        build: Callable[[Bound[T]], QWidget | None],
        shape: Callable[[T], object] = lambda value: value,
    ) -> None:
        super().__init__()
        self._bound, self._build, self._shape_of = bound, build, shape
        self._rebuild()
        bound.on_refresh(self._refresh)

    def _rebuild(self) -> None:
        self._shape = self._shape_of(self._bound.value)
        self._fork, self._close = self._bound.fork()
        self.hold(self._build(self._fork))

    def _refresh(self) -> None:
        if self._shape_of(self._bound.value) == self._shape:
            self._fork.refresh()
        else:
            self._close()
            self._rebuild()


def shown_when(bound: Bound[T], test: Callable[[T], object], widget: QWidget) -> QWidget:
    bound.watch(lambda value: set_shown(widget, test(value)))
    return widget
