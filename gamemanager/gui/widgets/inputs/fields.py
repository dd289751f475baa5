"""Provides fields for text, numbers and dice."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent
from PySide6.QtWidgets import (
    QCompleter,
    QMainWindow,
    QSizePolicy,
    QWidget,
)

from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.text import as_it_looks, signed, whole_number
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, attempt, banner_of, restyle, tipped
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit, NotesField, TextField
from gamemanager.gui.widgets.layout import row, show_focus_soon

T = TypeVar("T")
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class AsideField(TextField):
    """Keeps Enter to itself, so that finishing with it does not press the main button."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)


class ParsedField(LineEdit, Generic[T]):
    """Checks its text during typing, and keeps the value when left. Bad text changes nothing."""

    def __init__(
        self,
        bound: Bound[T],
        name: str,
        parse: Callable[[str], T],
        show: Callable[[T], str] = str,
        look: str = "",
        placeholder: str = "",
    ) -> None:
        super().__init__(name, look, placeholder)
        self._bound, self._parse, self._show = bound, parse, show
        bound.watch(lambda value: self.show_text(show(value)))
        self.typed.connect(self._check)
        self.editingFinished.connect(self.finish)

    def _check(self, text: str) -> None:
        valid = attempt(self, lambda: self._parse(text))
        restyle(self, tone="" if valid else "bad")

    def finish(self) -> bool:
        if not self.isModified():
            return True
        self.setModified(False)
        self.forget_typing()
        if self._bound.is_cut_off():  # what it showed may no longer exist
            return True
        text, shown = self.text(), self._show(self._bound.value)
        kept = attempt(self, lambda: self._bound.set(self._parse(text)))
        if not kept:
            self.show_text(shown)
        restyle(self, tone="")
        return kept

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER or self.finish():
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish()
        super().hideEvent(event)


def checked_dice(text: str) -> str:
    text = dice.for_range(text) or text
    dice.parse(text)
    return as_it_looks(text)


def optional_dice(text: str) -> str:
    return checked_dice(text) if text.strip() else ""


def dice_field(bound: Bound[str], name: str, optional: bool = False) -> QWidget:
    parse = optional_dice if optional else checked_dice
    field = ParsedField(bound, name, parse, placeholder="none" if optional else "")
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("0") * 12)
    return tipped(field, "Dice, such as 2d6+1")


def number_parser(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        number = whole_number(text, low, high)
        if number is None:
            raise Problem(f"“{text}” is not a whole number from {low:,} to {high:,}.")
        return number

    return parse


class _Number(ParsedField[int]):
    step: Callable[[int], None]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}.get(event.key())
        if by:
            attempt(self, lambda: self.step(by))
        else:
            super().keyPressEvent(event)


def stepper(bound: Bound[int], name: str, low: int = 0, high: int = 99) -> QWidget:
    """Builds a number between − and + buttons. One that can be negative shows its sign."""
    field = _Number(bound, name, number_parser(low, high), signed if low < 0 else str, "strong")
    field.setAlignment(Qt.AlignmentFlag.AlignCenter)
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("0" * max(3, len(str(high)))) + 10)

    def step(by: int) -> None:
        field.finish()
        bound.set(min(high, max(low, bound.value + by)))

    field.step = step
    less, more = Button("−", lambda: step(-1), "flat"), Button("+", lambda: step(1), "flat")
    for button, word in ((less, "Lower"), (more, "Raise")):
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setAccessibleName(f"{word} {name}")
    frame = restyle(row(less, field, more, gap=0, pad=(2, 3, 2, 3)), look="card")
    frame.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return frame


def lines_field(bound: Bound[tuple[str, ...]], name: str) -> NotesField:
    """Builds a box that edits a list, with one entry on each line."""

    def entries(text: str) -> tuple[str, ...]:
        return tuple(line.strip() for line in text.splitlines() if line.strip())

    joined = bound.via("\n".join, lambda _, text: entries(text))
    return NotesField(joined, name, 8, lambda text: "\n".join(entries(text)))


class EntryLine(LineEdit):
    """Submits its text on Enter. Text that is refused stays, so that it can be mended."""

    def __init__(
        self, name: str, enter: Callable[[str], object], look: str = "", eager: bool = False
    ) -> None:
        super().__init__(name, look)
        self._enter, self._eager = enter, eager
        self.completions: QCompleter | None = None

    def submit(self) -> None:
        text = as_it_looks(self.text())
        if text:
            window, typing = self.window(), self.hasFocus()
            self.clear()
            if not attempt(self, lambda: self._enter(text)):
                self.setText(text)
            elif typing:
                show_focus_soon(window)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completions.popup() if self.completions else None
        if event.key() in ENTER:
            if popup and popup.isVisible():
                if popup.selectionModel().hasSelection():
                    self.setText(popup.currentIndex().data())
                popup.hide()
            self.submit()
        elif event.key() == Qt.Key.Key_Escape and popup and popup.isVisible():
            popup.hide()
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            if isinstance(self.window(), QMainWindow):
                event.ignore()  # the window knows where the focus belongs
            else:
                self.clearFocus()
            if banner := banner_of(self):
                banner.hide()
        else:
            super().keyPressEvent(event)

    def finish(self) -> bool:
        """Submits an eager line's text when it is left, as if Enter had been pressed."""
        if self._eager:
            self.submit()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        reasons = Qt.FocusReason
        if event.reason() not in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason):
            self.finish()
