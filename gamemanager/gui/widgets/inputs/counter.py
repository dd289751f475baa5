"""Provides a counter, which steps with − and + and takes a typed change such as “+50”."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.core.records.own_fields import typed_count
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, attempt, restyle, tipped
from gamemanager.gui.widgets.inputs.fields import ENTER, ParsedField
from gamemanager.gui.widgets.layout import row

_STEPS = {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}


class _CountBox(ParsedField[int]):
    def __init__(self, bound: Bound[int], name: str) -> None:
        self._is_open = False
        super().__init__(bound, name, lambda t: typed_count(t, bound.value), self._text, "strong")
        self.typed.disconnect(self._check)  # a lone “+” is not a mistake yet
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.textChanged.connect(self.updateGeometry)

    def _text(self, count: int) -> str:
        """Puts “=” before a debt that is being edited, or mending a digit would subtract it."""
        return ("=" if count < 0 and self._is_open else "") + f"{count:,}".replace("-", "−")

    def sizeHint(self) -> QSize:
        # It grows three digits at a time, so that + seldom moves from under the pointer.
        digits = max(3, -(-len(self.text()) // 3) * 3)
        width = self.fontMetrics().horizontalAdvance("0" * digits) + 12
        return QSize(width, super().sizeHint().height())

    def _show_count(self) -> None:
        if not self._bound.is_cut_off():
            self.show_text(self._text(self._bound.value))

    def finish(self) -> bool:
        kept = super().finish()
        self._show_count()
        return kept

    def step(self, by: int) -> None:
        if self.finish():
            self._bound.set(self._bound.value + by)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if by := _STEPS.get(event.key()):
            attempt(self, lambda: self.step(by))
        else:
            super().keyPressEvent(event)
        if by or event.key() in ENTER:
            self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._is_open = True
        if not self.isModified():
            self._show_count()
            self.selectAll()
            QTimer.singleShot(0, self, self._select_again)  # a click places the caret after this

    def _select_again(self) -> None:
        if self.hasFocus() and not self.isModified():
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._is_open = False
        if not self.isModified():
            self._show_count()


def counter(bound: Bound[int], name: str, caption: QWidget | None = None) -> QWidget:
    box = tipped(_CountBox(bound, name), "Type +50 or -20 to change it, or 300 to set it")
    less, more = Button("−", lambda: box.step(-1), "flat"), Button("+", lambda: box.step(1), "flat")
    for button, word in ((less, "Lower"), (more, "Raise")):
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setAccessibleName(f"{word} {name}")
    frame = row(caption, box, less, more, gap=0, pad=(8 if caption else 2, 2, 2, 2))
    frame.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return restyle(frame, look="card")
