"""Makes a group of small controls one stop for the Tab key, with the arrow keys moving inside it.

Everything is worked out when a key is pressed, so a group costs nothing to build or to change.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton, QScrollArea, QWidget

W = TypeVar("W", bound=QWidget)
_GROUP = "key_group"
_KEYS = Qt.Key
_STEPS = {_KEYS.Key_Left: -1, _KEYS.Key_Up: -1, _KEYS.Key_Right: 1, _KEYS.Key_Down: 1}
_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class GroupMember:
    """Marks a control that shares its group's stop. Other fields in a group keep their own."""

    removes = False  # it removes its chip or card, so Delete anywhere on that presses it

    def is_first_choice(self) -> bool:
        """Returns whether Tab should land here, and not on the first of the group."""
        return False


class GroupedButton(QPushButton, GroupMember):
    """Shares its group's stop. If it is auto-exclusive, it acts and is read as a radio button."""

    def show_checked(self, on: bool) -> None:
        """Ticks or clears the button, even a radio button, which Qt would refuse to clear."""
        if on != self.isChecked():
            is_radio = self.autoExclusive()
            self.setAutoExclusive(False)
            self.setChecked(on)
            self.setAutoExclusive(is_radio)

    def nextCheckState(self) -> None:
        if not self.autoExclusive():  # a radio button waits to see if its choice is accepted
            super().nextCheckState()

    def is_first_choice(self) -> bool:
        return self.autoExclusive() and self.isChecked()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_past_group(self, partial(super().focusNextPrevChild, forward))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.update()  # Qt's own handler would take the other radio buttons out of the group
        enter_group(self, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not handle_group_key(self, event):
            super().keyPressEvent(event)


def key_group(container: W) -> W:
    container.setProperty(_GROUP, True)
    return container


def ancestors(widget: QWidget) -> Iterator[QWidget]:
    """Yields what holds a widget, from the inside out, as far as its window."""
    while not widget.isWindow() and (parent := widget.parentWidget()):
        yield (widget := parent)


def _group_of(widget: QWidget) -> QWidget | None:
    if not isinstance(widget, GroupMember):
        return None
    return next((each for each in ancestors(widget) if each.property(_GROUP)), None)


def _stops_from(start: QWidget, forward: bool) -> Iterator[QWidget]:
    """Yields the controls that Qt's own Tab would visit, once round the window."""
    step = QWidget.nextInFocusChain if forward else QWidget.previousInFocusChain
    widget = step(start)
    while widget and widget is not start:
        if (
            widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and widget.isVisible()
            and widget.isEnabled()
            and widget.window() is start.window()
        ):
            yield widget
        widget = step(widget)


def _around(member: QWidget, belongs: Callable[[QWidget], bool]) -> list[QWidget]:
    after = list(takewhile(belongs, _stops_from(member, True)))
    before = takewhile(lambda each: belongs(each) and each not in after, _stops_from(member, False))
    return [*reversed(list(before)), member, *after]


def _sharing_a_stop(member: QWidget) -> list[QWidget]:
    group = _group_of(member)
    return _around(member, lambda each: _group_of(each) is group) if group else [member]


def tab_past_group(member: QWidget, tab: Callable[[], bool]) -> bool:
    """Runs Qt's own `tab` with the rest of the member's group out of its way."""
    others = {each: each.focusPolicy() for each in _sharing_a_stop(member) if each is not member}
    for each in others:
        each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    try:
        return tab()
    finally:
        for each, policy in others.items():
            each.setFocusPolicy(policy)


def enter_group(member: QWidget, event: QFocusEvent) -> None:
    """Moves a focus that came by Tab to the same place in the group, whichever way it came."""
    if event.reason() in _BY_TAB:
        shared = _sharing_a_stop(member)
        chosen = (w for w in shared if isinstance(w, GroupMember) and w.is_first_choice())
        if (first := next(chosen, shared[0])) is not member:
            first.setFocus()


def handle_group_key(member: QWidget, event: QKeyEvent) -> bool:
    """Acts on an arrow or on Delete, and returns whether the key was the group's."""
    group = _group_of(member)
    if not group or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
        return False
    window = member.window()
    if step := next((by for key, by in _STEPS.items() if key == event.key()), 0):
        members = [w for w in _around(member, group.isAncestorOf) if _group_of(w) is group]
        _move_to(members[(members.index(member) + step) % len(members)])
    elif event.key() in (_KEYS.Key_Delete, _KEYS.Key_Backspace) and (remove := _remover(member)):
        if not event.isAutoRepeat():  # or a key held down would go on to the neighbours
            remove.click()
    else:
        return False
    if (left := window.focusWidget()) and left.focusPolicy() == Qt.FocusPolicy.NoFocus:
        left.focusNextChild()  # what had the focus has been built again, or has gone
    return True


def _move_to(member: QWidget) -> None:
    member.setFocus()
    for area in ancestors(member):
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(member, 0, 24)
    if isinstance(member, QAbstractButton) and member.autoExclusive() and not member.isChecked():
        member.click()


def _remover(member: QWidget) -> QAbstractButton | None:
    holders = (each for each in ancestors(member) if each.property("look") in ("chip", "card"))
    holder, group = next(holders, None), _group_of(member)
    for button in holder.findChildren(QAbstractButton) if holder else ():
        is_remover = isinstance(button, GroupMember) and button.removes
        if is_remover and button.isVisible() and _group_of(button) is group:
            return button
    return None
