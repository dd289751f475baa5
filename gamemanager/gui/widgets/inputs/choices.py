"""Provides widgets for choosing: switches, rows of buttons, drop-down lists and chips."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PySide6 import QtWidgets  # for QStyle, which is slow to load and not needed to start
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QLabel,
    QListView,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from gamemanager.core.text import fold, name_distance, name_key, name_order, shortened
from gamemanager.core.typed_lists import split_list
from gamemanager.core.value import drop_at
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets import key_groups
from gamemanager.gui.widgets.basics import (
    Button,
    attempt,
    caption,
    label,
    name_remover,
    remover,
    restyle,
    set_shown,
    tipped,
)
from gamemanager.gui.widgets.flow_layout import FlowLayout
from gamemanager.gui.widgets.inputs.fields import EntryLine
from gamemanager.gui.widgets.layout import TabOrderKeeper, flow, row

T = TypeVar("T")
LONGEST_CHIP = 36  # letters
LONG_LIST = 200
Options = Mapping[Any, str] | Callable[[], Mapping[Any, str]]  # a function, if they can change


def toggle(bound: Bound[bool], text: str, look: str = "chip", off: str = "") -> Button:
    """Builds a chip that is ticked while it is on or, given `off`, a button with two wordings."""

    def show(on: bool) -> None:
        button.setChecked(on)
        button.setText(wordings[on])
        if off and button.accessibleName() in (text, off):  # and not a name of the caller's own
            button.setAccessibleName(text if on else off)

    def click() -> None:
        on = button.isChecked()
        button.setChecked(not on)
        bound.set(on)

    wordings = (caption(off or text), caption(text if off else f"✓ {text}"))
    button = Button(text, click, look)
    button.wordings = wordings
    button.setCheckable(True)
    bound.watch(show)
    return button


def uncover_button(showing: Bound[bool], what: str) -> Button:
    """Builds a button that says, and is read out as, what it will do: Show or Hide."""
    button = tipped(Button("Show", lambda: showing.set(not showing.value), "flat"), what)
    button.wordings = ("Show", "Hide")
    showing.watch(lambda on: button.rename(button.wordings[on]))
    return button


def segments(
    bound: Bound[T], options: Mapping[T, str], look: str = "", numbered: bool = False
) -> QWidget:
    """Builds a button for each option. `numbered` gives each a digit key, for a move's form."""

    def pick(value: T) -> None:
        show(bound.value)
        bound.set(value)

    def show(value: T) -> None:
        for option, button in buttons.items():
            button.show_checked(option == value)

    buttons = {
        value: Button(text, partial(pick, value), look, str(n) if numbered and n < 10 else "")
        for n, (value, text) in enumerate(options.items(), 1)
    }
    for button in buttons.values():
        button.setCheckable(True)
        button.setAutoExclusive(True)
    bound.watch(show)
    return flow(*buttons.values(), gap=4)


def tick(bound: Bound[bool], text: str) -> QCheckBox:
    def click(on: bool) -> None:
        box.setChecked(not on)
        attempt(box, lambda: bound.set(on))

    box = QCheckBox(caption(text, 90))
    box.setAccessibleName(text)
    bound.watch(box.setChecked)
    box.clicked.connect(lambda: click(box.isChecked()))
    return box


class _Styled(QStyledItemDelegate):
    """Draws a combo box's items by the style sheet, which the box's own delegate ignores."""


class Combo(QComboBox):
    def __init__(self, bound: Bound[Any], options: Options, name: str) -> None:
        super().__init__()
        self._bound, self._values = bound, list[Any]()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        if callable(options):
            bound.derived(lambda _: list(options().items())).watch(self._list)
        else:
            self._list(list(options.items()))
        bound.watch(self._show)
        self.activated.connect(self._pick)

    def _list(self, options: list[tuple[Any, str]]) -> None:
        self._values = [value for value, _ in options]
        self.clear()
        if len(options) > LONG_LIST and isinstance(view := self.view(), QListView):
            view.setUniformItemSizes(True)  # or each is measured whenever the box is styled
        self.addItems([text for _, text in options])
        self._show(self._bound.value)

    def _show(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def _pick(self, index: int) -> None:
        self._show(self._bound.value)
        attempt(self, lambda: self._bound.set(self._values[index]))

    def showPopup(self) -> None:
        # Left until now, since it builds the whole list, and most are never opened.
        if not isinstance(self.itemDelegate(), _Styled):
            self.setItemDelegate(_Styled(self))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Shortens a long choice in the middle, so that the figures at its end stay in view."""
        painter, option = QStylePainter(self), QStyleOptionComboBox()
        self.initStyleOption(option)
        style = QtWidgets.QStyle
        box, field = style.ComplexControl.CC_ComboBox, style.SubControl.SC_ComboBoxEditField
        painter.drawComplexControl(box, option)
        room = self.style().subControlRect(box, option, field, self).width()
        elide = Qt.TextElideMode.ElideMiddle
        option.currentText = self.fontMetrics().elidedText(self.currentText(), elide, room)
        painter.drawControl(style.ControlElement.CE_ComboBoxLabel, option)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalnum():
            event.ignore()  # a closed list leaves these to the window's commands
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class LateCombo(Combo):
    """Lists only its value until it is used, for choices that are slow to gather."""

    def __init__(
        self,
        bound: Bound[Any],
        title: Callable[[Any], str],
        options: Callable[[], Mapping[Any, str]],
        name: str,
    ) -> None:
        self._title = title
        self._options: Callable[[], Mapping[Any, str]] | None = options
        super().__init__(bound, {}, name)

    def _show(self, value: object) -> None:
        if self._options and self._values != [value]:
            self._list([(value, self._title(value))])
        super()._show(value)

    def _gather(self) -> None:
        if options := self._options:
            self._options = None
            self._list(list(options().items()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._gather()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._gather()
        super().showPopup()


def suggest(line: EntryLine, names: Callable[[str], Iterable[str]]) -> EntryLine:
    """Offers completions as the user types. Choosing one enters it."""
    model = QStringListModel(line)
    completer = QCompleter(model, line)
    completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
    completer.setMaxVisibleItems(10)
    completer.setWidget(line)

    def offer(text: str) -> None:
        model.setStringList(list(names(text))[:40] if text.strip() else [])
        popup = completer.popup()
        assert popup
        if model.rowCount():
            restyle(popup, look="suggestions").setItemDelegate(QStyledItemDelegate(popup))
            popup.setMinimumWidth(200)
            completer.complete()
        else:
            popup.hide()

    def choose(text: str) -> None:
        line.setText(text)
        line.submit()

    line.typed.connect(offer)
    line.completions = completer
    completer.activated.connect(choose)
    return line


def containing(options: Callable[[], Iterable[str]]) -> Callable[[str], list[str]]:
    def offer(text: str) -> list[str]:
        found = (option for option in options() if name_key(text) in fold(option))
        return sorted(found, key=lambda option: (name_distance(option, text), name_order(option)))

    return offer


def _chip_frame(*parts: QWidget | None) -> QWidget:
    return restyle(row(*parts, gap=2, pad=(10, 1, 3, 1)), look="chip")


def _name_chip(name: QLabel, text: str) -> None:
    tipped(name, text if len(text) > LONGEST_CHIP else "").setText(shortened(text, LONGEST_CHIP))


def chip(text: str, *parts: QWidget | None) -> QWidget:
    _name_chip(name := label(), text)
    return _chip_frame(name, *parts)


def _entries(typed: str, options: Callable[[], Iterable[str]]) -> list[str]:
    return split_list(typed, options() if "," in typed else ())


class _ChipEntry(EntryLine, key_groups.GroupMember):
    """Is where Tab lands among chips. While it is empty, the left arrow goes back into them."""

    def is_first_choice(self) -> bool:
        return True

    def focusNextPrevChild(self, forward: bool) -> bool:
        self.finish()  # first, since it may add a chip
        return key_groups.tab_past_group(self, partial(super().focusNextPrevChild, forward))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_leaving = event.key() == Qt.Key.Key_Left and not self.text()
        if not (is_leaving and key_groups.handle_group_key(self, event)):
            super().keyPressEvent(event)


class _ListChip(NamedTuple):
    widget: QWidget
    value: Bound[Any]  # it is refreshed only while the list is long enough to need this chip


class Chips(TabOrderKeeper):
    """Edits a list as chips, ending in a box in which to type more, with commas between.

    A chip shows whichever value is now at its place, so whatever builds a part of one must
    watch what it is given.
    """

    def __init__(
        self,
        bound: Bound[tuple[Any, ...]],
        name: str,
        options: Callable[[], Iterable[str]] = tuple,
        make: Callable[[str], Any] = str,
        text: Callable[[Any], str] = str,
        extra: Callable[[Bound[Any]], QWidget | None] = lambda _: None,
        prompt: str = "+ Add",
        name_button: Callable[[Bound[str]], QWidget] | None = None,  # in place of plain text
    ) -> None:
        def add(typed: str) -> None:
            had = {fold(text(each)) for each in bound.value}
            new: dict[str, Any] = {}
            for entry in _entries(typed, options):
                if fold(entry) not in had and fold(entry) not in new:
                    new[fold(entry)] = make(entry)
            if new:
                bound.set((*bound.value, *new.values()))

        def offer(typed: str) -> list[str]:
            *earlier, last = _entries(typed, options) or [""]
            whole = containing(options)(typed) if earlier else []
            return whole or [", ".join((*earlier, each)) for each in containing(options)(last)]

        super().__init__()
        self._bound, self._text, self._extra = bound, text, extra
        self._name_button = name_button
        self._chips: list[_ListChip] = []
        self._entry = suggest(_ChipEntry(f"Add {name}", add, "add", True), offer)
        self._entry.setPlaceholderText(prompt)
        self._layout = FlowLayout(key_groups.key_group(self), 8)
        self._layout.addWidget(self._entry.snug())
        bound.watch(self._show)

    def _show(self, values: tuple[Any, ...]) -> None:
        if len(values) > len(self._chips):
            self._layout.removeWidget(self._entry)
            for index in range(len(self._chips), len(values)):
                self._chips.append(self._chip(index))
                self._layout.addWidget(self._chips[-1].widget)
            self._layout.addWidget(self._entry)
            buttons = (b for each in self._chips for b in each.widget.findChildren(Button))
            self.put_in_tab_order((*buttons, self._entry))
        for index, (widget, value) in enumerate(self._chips):
            if index < len(values):
                value.refresh()
            elif widget.isAncestorOf(self.window().focusWidget() or self):
                self._entry.setFocus()
            set_shown(widget, index < len(values))

    def _chip(self, index: int) -> _ListChip:
        values, _ = self._bound.fork()
        value = values.at(index)
        text = value.derived(self._text)
        remove = remover("", partial(values.edit, partial(drop_at, index=index)))
        text.watch(partial(name_remover, remove))
        if self._name_button:
            parts = row(
                self._name_button(text), self._extra(value), remove, gap=0, pad=(4, 1, 3, 1)
            )
            return _ListChip(restyle(parts, look="chip"), value)
        name = label()
        text.watch(partial(_name_chip, name))
        return _ListChip(_chip_frame(name, self._extra(value), remove), value)
