"""Fields for text and numbers. Each keeps its edit as it is made."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QCompleter,
    QLineEdit,
    QMainWindow,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.text import signed, whole_number
from gamemanager.core.value import new_id
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, attempt, banner_of, restyle, tipped
from gamemanager.gui.widgets.layout import row, show_focus_soon

T = TypeVar("T")
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def _is_undo(event: QEvent) -> bool:
    keys = QKeySequence.StandardKey
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (event.matches(keys.Undo) or event.matches(keys.Redo))
    )


class Line(QLineEdit):
    """A line edit that leaves undo to the window, unless it holds text that is not yet kept."""

    def __init__(self, name: str, look: str = "", placeholder: str | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(name if placeholder is None else placeholder)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self._snug = False
        restyle(self, look=look)

    def snug(self) -> "Line":
        """Take only the width of the text."""
        self._snug = True
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self.updateGeometry)
        return self

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        if self._snug:
            text = self.text() or self.placeholderText()
            margin = 28 if self.property("look") in (None, "add") else 10
            size.setWidth(min(240, self.fontMetrics().horizontalAdvance(text) + margin))
        return size

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(self.sizeHint())

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self.setModified(False)

    def event(self, event: QEvent) -> bool:
        if _is_undo(event) and not (self.isModified() and self.text()):
            return False
        return super().event(event)


class TextField(Line):
    def __init__(self, bound: Bound[str], name: str, look: str = "") -> None:
        super().__init__(name, look)
        self._bound, self._visit = bound, new_id()
        bound.watch(self.show_text)
        self.textEdited.connect(self._keep)

    def _keep(self, text: str) -> None:
        self.setModified(not attempt(self, lambda: self._bound.set(text, self._visit)))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._visit = new_id()
        super().focusInEvent(event)


class AsideField(TextField):
    """Enter only finishes with this field, where it would otherwise press the main button."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)


class ParsedField(Line, Generic[T]):
    """Checked while typing, and kept on leaving. Bad text changes nothing."""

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
        self.textEdited.connect(self._check)
        self.editingFinished.connect(self.finish)

    def _check(self, text: str) -> None:
        valid = attempt(self, lambda: self._parse(text))
        restyle(self, tone="" if valid else "bad")

    def finish(self) -> bool:
        if not self.isModified():
            return True
        self.setModified(False)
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
    dice.parse(text)
    return text.strip()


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
    """A number between − and + buttons. One that can be negative shows its sign."""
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


class NotesField(QPlainTextEdit):
    def __init__(
        self, bound: Bound[str], name: str, lines: int = 5, tidy: Callable[[str], str] = str
    ) -> None:
        super().__init__()
        self._bound, self._tidy, self._visit, self._showing = bound, tidy, new_id(), False
        self._lines = lines
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setUndoRedoEnabled(False)
        self.setMinimumHeight(self.sizeHint().height())
        bound.watch(self._show)
        self.textChanged.connect(self._keep)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().lineSpacing() * self._lines + 20)

    def _show(self, text: str) -> None:
        if text != self._tidy(self.toPlainText()):
            self._showing = True
            self.setPlainText(text)
            self._showing = False

    def _keep(self) -> None:
        if not self._showing:
            attempt(self, lambda: self._bound.set(self._tidy(self.toPlainText()), self._visit))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._visit = new_id()
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        return False if _is_undo(event) else super().event(event)


def lines_field(bound: Bound[tuple[str, ...]], name: str) -> NotesField:
    """A list, one entry a line."""

    def entries(text: str) -> tuple[str, ...]:
        return tuple(line.strip() for line in text.splitlines() if line.strip())

    joined = bound.via("\n".join, lambda _, text: entries(text))
    return NotesField(joined, name, 8, lambda text: "\n".join(entries(text)))


class EntryLine(Line):
    """Type something and press Enter. If it is refused, the text stays to be mended."""

    def __init__(
        self, name: str, enter: Callable[[str], object], look: str = "", eager: bool = False
    ) -> None:
        super().__init__(name, look)
        self._enter, self._eager = enter, eager
        self.completions: QCompleter | None = None

    def submit(self) -> None:
        text = self.text().strip()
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
        """An eager line keeps its text when it is left, as if Enter had been pressed."""
        if self._eager:
            self.submit()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        reasons = Qt.FocusReason
        if event.reason() not in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason):
            self.finish()
