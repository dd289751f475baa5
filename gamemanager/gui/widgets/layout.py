"""Arranges widgets in rows, columns and sections. Spacing goes in steps of 4 px."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from gamemanager.core.text import shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import label, restyle, set_shown, squeezable
from gamemanager.gui.widgets.flow_layout import FlowLayout
from gamemanager.gui.widgets.key_groups import key_group

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
STRETCH = "stretch"
LayoutPart = QWidget | tuple[QWidget, int] | str | None  # a widget, one with a stretch, or STRETCH
Margins = tuple[int, int, int, int]
FLUSH = (0, 0, 0, 0)
_TABBED = (Qt.FocusPolicy.TabFocus, Qt.FocusPolicy.StrongFocus, Qt.FocusPolicy.WheelFocus)
_HIDDEN_ON_PURPOSE = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
NARROWEST_COLUMN = 36  # digits
DEEPEST = 16  # levels of nesting


def fill(layout: QBoxLayout, *parts: LayoutPart) -> None:
    for part in parts:
        if isinstance(part, tuple):
            layout.addWidget(*part)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        elif part:
            layout.addStretch(1)


def _box(
    owner: W, way: QBoxLayout.Direction, parts: tuple[LayoutPart, ...], gap: int, pad: Margins
) -> W:
    layout = QBoxLayout(way, owner)
    layout.setSpacing(gap)
    layout.setContentsMargins(*pad)
    fill(layout, *parts)
    return owner


def row(*parts: LayoutPart, gap: int = 8, pad: Margins = FLUSH) -> QWidget:
    return _box(QFrame(), QBoxLayout.Direction.LeftToRight, parts, gap, pad)


def column(*parts: LayoutPart, gap: int = 8, pad: Margins = FLUSH) -> QWidget:
    return stack(QFrame(), *parts, gap=gap, pad=pad)


def stack(owner: W, *parts: LayoutPart, gap: int = 8, pad: Margins = FLUSH) -> W:
    """Makes a column of a widget that has no layout yet."""
    return _box(owner, QBoxLayout.Direction.TopToBottom, parts, gap, pad)


def wrap(owner: QWidget, content: QWidget, pad: Margins = FLUSH) -> QBoxLayout:
    layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, owner)
    layout.setContentsMargins(*pad)
    layout.addWidget(content)
    return layout


def card(*parts: LayoutPart, tone: str = "", pad: Margins = (12, 4, 8, 4)) -> QWidget:
    return key_group(restyle(row(*parts, pad=pad), look="card", tone=tone))


def as_heading(text: str) -> str:
    return shortened(text, 60).upper()


def heading(text: str) -> QLabel:
    return squeezable(label(as_heading(text), "heading"))


def section(title: str, *parts: LayoutPart) -> QWidget:
    """Puts a heading over some content, which takes the heading as its accessible name."""
    frame = column(heading(title), *parts)
    layout = frame.layout()
    assert layout
    for part in (part for part in parts if isinstance(part, QWidget)):
        if not part.accessibleName():
            part.setAccessibleName(title)
        if part.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Fixed:
            layout.setAlignment(part, Qt.AlignmentFlag.AlignLeft)  # or it would crop the heading
    return frame


def labelled(text: str, *parts: LayoutPart, width: int = 9) -> QWidget:
    caption = label(text, "muted")
    caption.setMinimumWidth(caption.fontMetrics().horizontalAdvance("0") * width)
    caption.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
    first = parts[0][0] if isinstance(parts[0], tuple) else parts[0]
    if isinstance(first, QWidget) and not first.accessibleName():
        first.setAccessibleName(text)
    return row(caption, *parts)


class ColumnLayout(QFrame):
    """Puts equal columns side by side, or one under another where there is no room."""

    def __init__(self, *stacks: list[LayoutPart]) -> None:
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


def scrolled(*parts: LayoutPart, gap: int = 16, pad: Margins = (0, 16, 4, 16)) -> QScrollArea:
    stretchy = any(isinstance(part, tuple | str) for part in parts)
    content = column(*parts, None if stretchy else STRETCH, gap=gap, pad=pad)
    return _Scrolled(restyle(content, look="scrolled"))


def flow(*parts: QWidget | None, gap: int = 8) -> QWidget:
    """Arranges widgets from left to right, wrapping like words. Its buttons are one Tab stop."""
    widget = key_group(QWidget())
    layout = FlowLayout(widget, gap)
    for part in parts:
        if part:
            layout.addWidget(part)
    return widget


class TabOrderKeeper(QWidget):
    """Keeps its children's place in the order of the Tab key as they come and go."""

    def put_in_tab_order(self, followers: Iterable[QWidget]) -> None:
        """Puts widgets straight after this one in the Tab order, where Qt would put them last."""
        inside = [
            w for w in followers if isinstance(w, TabOrderKeeper) or w.focusPolicy() in _TABBED
        ]
        # Qt moves only what can take the focus.
        keepers = [each for each in (self, *inside) if isinstance(each, TabOrderKeeper)]
        for each in keepers:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for before, widget in pairwise((self, *inside)):
            QWidget.setTabOrder(before, widget)
        for each in keepers:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def keep_focus_from(self, going: QWidget) -> None:
        """Takes the focus from a widget that is going, before Qt gives it to an unrelated field."""
        if going.isAncestorOf(self.window().focusWidget() or self):
            self.setFocus()


class WidgetSlot(TabOrderKeeper):
    """Shows one widget, which can be swapped for another."""

    def __init__(self) -> None:
        super().__init__()
        self._layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._layout.setContentsMargins(*FLUSH)
        self.content: QWidget | None = None
        self._keeps = False

    def hold(self, content: QWidget | None, lasting: bool = False) -> None:
        """Swaps in new content. `lasting` content is only hidden when swapped out, for reuse."""
        old, self.content = self.content, content
        kept, self._keeps = self._keeps, lasting
        if old and old is not content:
            self.keep_focus_from(old)
            old.hide()
            if not kept:
                self._layout.removeWidget(old)
                old.deleteLater()
        if content and self._layout.indexOf(content) < 0:
            self._layout.addWidget(content)
            self.put_in_tab_order(_in_tab_order(content))
        if content and (lasting or self.isVisible()):
            content.show()
        set_shown(self, content)


def _in_tab_order(content: QWidget) -> Iterator[QWidget]:
    """Yields newly added widgets, which Qt has put together at the end of the focus chain."""
    if isinstance(content, TabOrderKeeper):
        yield content
    widget = content.nextInFocusChain()
    while widget and widget is not content and content.isAncestorOf(widget):
        yield widget
        widget = widget.nextInFocusChain()


def finish_layout() -> None:
    """Completes all pending layout now, so that the steps in between are never painted."""
    for _ in range(DEEPEST):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


@contextmanager
def laid_out_once(root: QWidget) -> Iterator[None]:
    """Puts off layout until the end. Qt would do it all again for each widget that is shown."""
    layouts = root.findChildren(QLayout)
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in layouts:
            layout.setEnabled(True)
    for layout in reversed(layouts):  # from the inside out, so that none is done twice
        layout.activate()
    finish_layout()


def show_focus_soon(window: QWidget) -> None:
    """Scrolls the focused widget into view, once what has just been added is laid out."""

    def show() -> None:
        finish_layout()
        focused = window.focusWidget()
        for area in window.findChildren(QScrollArea):
            if focused and (content := area.widget()) and content.isAncestorOf(focused):
                middle = focused.mapTo(content, focused.rect().center())
                area.ensureVisible(middle.x(), middle.y(), 0, focused.height() // 2 + 48)

    QTimer.singleShot(0, window, show)


class Rebuilt(WidgetSlot, Generic[T]):
    """Builds its content afresh whenever the shape of its value changes.

    It also does so for another record, unless it is `reusable`: that promises that whatever `build`
    takes from the value is either watched or part of the shape.
    """

    def __init__(
        self,
        bound: Bound[T],
        build: Callable[[Bound[T]], QWidget | None],
        shape: Callable[[T], object] = lambda value: value,
        reusable: bool = False,
    ) -> None:
        super().__init__()
        self._reusable = reusable
        self._bound, self._build, self._shape_of = bound, build, shape
        self._rebuild()
        bound.on_refresh(self._refresh)

    def _rebuild(self) -> None:
        self._shape, self._subject = self._shape_of(self._bound.value), self._bound.subject()
        self._fork, self._close = self._bound.fork()
        with self._fork.adopting_watchers():
            content = self._build(self._fork)
        self.hold(content)

    def _is_stale(self, is_another: bool) -> bool:
        if is_another and not self._reusable:
            return True
        return self._shape_of(self._bound.value) != self._shape

    def _refresh(self) -> None:
        was, self._subject = self._subject, self._bound.subject()
        if self._is_stale(was != self._subject):
            self._close()
            self._rebuild()
        else:
            self._fork.refresh()


class FittedToRecord(Rebuilt[T]):
    """Builds its content afresh for another record of a different shape, but never for an edit."""

    def _is_stale(self, is_another: bool) -> bool:
        return is_another and self._shape_of(self._bound.value) != self._shape


def room_kept(bound: Bound[T], notice: QWidget) -> QWidget:
    """Keeps the room of a notice that an edit has hidden, so that what is under it stays put."""
    room, subject = column(notice), bound.subject()

    def follow() -> None:
        nonlocal subject
        was, subject = subject, bound.subject()
        is_gone = notice.isHidden() and notice.testAttribute(_HIDDEN_ON_PURPOSE)
        keeps = was == subject and room.isVisible()
        room.setMinimumHeight(room.height() if keeps and is_gone else 0)
        set_shown(room, keeps or not is_gone)

    bound.on_refresh(follow)
    follow()
    return room


def shown_when(bound: Bound[T], test: Callable[[T], object], widget: QWidget) -> QWidget:
    bound.watch(lambda value: set_shown(widget, test(value)))
    return widget
