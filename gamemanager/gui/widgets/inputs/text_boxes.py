"""Provides text boxes, which undo a few words at a time and paste text without its formatting."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QShowEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QSizePolicy, QToolButton, QWidget

from gamemanager.core.text import as_it_looks
from gamemanager.core.text_edits import TextEdit, TypingRun, merged
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import attempt, restyle
from gamemanager.gui.widgets.use_tracking import note_use


def _qt_length(text: str) -> int:
    """Returns the length of the text as Qt counts it, in which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _as_shown(text: str) -> str:
    """Returns the text with every kind of line break made into the one that a box uses."""
    return re.sub("\r\n?|[\u2028\u2029]", "\n", text)


def _pop_up(menu: QMenu, event: QContextMenuEvent) -> None:
    """Shows a box's menu without Qt's own undo, which would take back everything at once."""
    for action in menu.actions():
        if action.objectName() in ("edit-undo", "edit-redo"):
            menu.removeAction(action)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(event.globalPos())


class _BoxUndo:
    """Undoes typing that the library does not hold. With none left, the window gets the key."""

    def __init__(self) -> None:
        self._run = TypingRun("")

    def record(self, before: str, after: str) -> None:
        if self._run.text != before:
            self._run = TypingRun(before)
        self._run.record(after)

    def forget(self) -> None:
        self._run = TypingRun("")

    def take(self, event: QEvent, text: str, put: Callable[[str], None]) -> bool | None:
        """Returns whether the box wants this key for undo or redo, or None for any other event."""
        kinds, keys = QEvent.Type, QKeySequence.StandardKey
        if not isinstance(event, QKeyEvent) or event.type() == kinds.KeyRelease:
            return None
        control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
        redo = event.matches(keys.Redo) or (control and event.key() == Qt.Key.Key_Y)
        if not (redo or event.matches(keys.Undo)):
            return None
        wanted = self._run.text == text and self._run.can_step(redo)
        if wanted and event.type() == kinds.KeyPress:
            self._run.step(redo)
            put(self._run.text)
        event.setAccepted(wanted)
        return wanted


class LineEdit(QLineEdit):
    typed = Signal(str)  # after a key, a paste or the box's own undo

    def __init__(self, name: str, look: str = "", placeholder: str | None = None) -> None:
        super().__init__()
        self._snug, self._before, self._undo = False, "", _BoxUndo()
        self.setAccessibleName(name)
        self.setPlaceholderText(name if placeholder is None else placeholder)
        self.setAcceptDrops(False)  # a dropped file is for the window
        restyle(self, look=look)
        self.textEdited.connect(self._edited)  # Qt sends this one first
        self.textChanged.connect(self._changed)

    def showEvent(self, event: QShowEvent) -> None:
        """Names the icons in the box, which Qt offers to a screen reader as nameless buttons."""
        super().showEvent(event)
        for button in self.findChildren(QToolButton):
            button.setAccessibleName(
                "Clear" if self.isClearButtonEnabled() else self.accessibleName()
            )

    def snug(self) -> "LineEdit":
        """Makes the field only as wide as its text."""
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
        self.forget_typing()

    def forget_typing(self) -> None:
        """Clears the box's own undo history, so that undo goes to the window from now on."""
        self._undo.forget()

    def _put(self, text: str) -> None:
        """Shows the text, with the caret after what has changed."""
        edit = TextEdit.between(self.text(), text)
        self.setText(text)
        self.setCursorPosition(_qt_length(text[: edit.at] + edit.inserted))

    def _edited(self, text: str) -> None:
        note_use(self)
        before = self._before
        inserted = TextEdit.between(before, text).inserted
        is_pasted = len(inserted) > 1 or inserted == "\n"
        if is_pasted and not (inserted.isascii() and inserted.isprintable()):
            after_caret = len(text) - len(text[: self.cursorPosition()])
            gap = " " if text.endswith(" ") else ""  # more may be typed after it
            text = as_it_looks(text) + gap
            self.setText(text)
            self.setCursorPosition(_qt_length(text) - after_caret)
            self.setModified(True)
        self._record(before, text)
        self.typed.emit(text)

    def _record(self, before: str, after: str) -> None:
        self._undo.record(before, after)

    def _changed(self) -> None:
        self._before = self.text()

    def _stepped(self, text: str) -> None:
        self._put(text)
        self.setModified(True)
        self.typed.emit(text)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        _pop_up(self.createStandardContextMenu(), event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            taken = self._undo.take(event, self.text(), self._stepped)
            if taken is not None:
                return taken
        return super().event(event)


class _BoundText:
    """Keeps a box and its value in step. A draft is written at once, and a record at a pause."""

    def __init__(
        self, box: "TextField | NotesField", bound: Bound[str], tidy: Callable[[str], str] = str
    ) -> None:
        self._box, self._bound, self._tidy = box, bound, tidy
        self._kind, self._name = type(box), box.accessibleName()
        self.saver, self.is_cut_off = bound.saver, bound.is_cut_off
        self.saved = self._writing = bound.value
        bound.watch(self._show)

    def keep_draft(self, text: str) -> None:
        if not self.saver:
            attempt(self._box, lambda: self._bound.set(self._tidy(text)))

    def save(self) -> bool:
        return self.saver.save() if self.saver and self.saver.waits_on(self) else True

    def write(self, text: str, typing: str) -> None:
        self._writing = self._tidy(text)
        self._bound.set_even_if_cut_off(self._writing, typing)

    def move_to_twin(self, page: QWidget, text: str) -> bool:
        """Types the text into the box that has taken this one's place, if there is one."""
        for box in page.findChildren(self._kind):
            twin = box.bound_text
            if (twin._name, twin.saved) == (self._name, self.saved) and not twin.is_cut_off():
                before = box.typed_text()
                box.setFocus()
                box.put_text(text)
                assert self.saver
                self.saver.typed(twin, before, text)
                return True
        return False

    def _show(self, text: str) -> None:
        box, base, self.saved = self._box, self.saved, text
        if not (self.saver and self.saver.waits_on(self)):
            if text != self._tidy(box.typed_text()):
                box.put_text(text)
        elif text != self._writing:
            # In a single line the typing wins, and the other version is one undo away.
            if isinstance(box, NotesField):
                both = merged(_as_shown(base), box.typed_text(), _as_shown(text))
                box.put_text(both, move_caret=False)
            self.saver.start_afresh(self, box.typed_text())


class TextField(LineEdit):
    def __init__(self, bound: Bound[str], name: str, look: str = "") -> None:
        super().__init__(name, look)
        self.show_text(bound.value)
        self.bound_text = _BoundText(self, bound)
        self.typed.connect(self._keep_draft)

    def typed_text(self) -> str:
        return self.text()

    def put_text(self, text: str) -> None:
        (self._put if self.hasFocus() else self.show_text)(text)

    def finish(self) -> bool:
        return self.bound_text.save()

    save_text = finish

    def _keep_draft(self, text: str) -> None:
        self.bound_text.keep_draft(text)

    def _record(self, before: str, after: str) -> None:
        if saver := self.bound_text.saver:
            saver.typed(self.bound_text, before, after)
        else:
            super()._record(before, after)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finish()
        super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finish()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.finish()


class NotesField(QPlainTextEdit):
    def __init__(
        self, bound: Bound[str], name: str, lines: int = 5, tidy: Callable[[str], str] = str
    ) -> None:
        super().__init__()
        self._lines, self._undo, self._showing = lines, _BoxUndo(), False
        self._text = _as_shown(bound.value)
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setUndoRedoEnabled(False)
        self.setMinimumHeight(self.sizeHint().height())
        self.setPlainText(self._text)
        self.bound_text = _BoundText(self, bound, tidy)
        self.textChanged.connect(self._edited)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().lineSpacing() * self._lines + 20)

    def typed_text(self) -> str:
        return self._text

    def put_text(self, text: str, move_caret: bool = True) -> None:
        """Replaces only what differs, so that a long note keeps its place and its layout."""
        text = _as_shown(text)
        edit, cursor = TextEdit.between(self._text, text), self.textCursor()
        if not edit.size:
            return
        cursor.setPosition(_qt_length(self._text[: edit.at]))
        cursor.setPosition(_qt_length(self._text[: edit.end]), QTextCursor.MoveMode.KeepAnchor)
        self._text, self._showing = text, True
        cursor.insertText(edit.inserted)
        self._showing = False
        if move_caret:
            self.setTextCursor(cursor)

    def finish(self) -> bool:
        return self.bound_text.save()

    save_text = finish

    def _edited(self) -> None:
        if self._showing:
            return
        note_use(self)
        # toPlainText would turn every hard space in the note into a plain one.
        text = self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        before, self._text = self._text, text
        if text == before:  # as while an input method is composing a letter
            return
        if saver := self.bound_text.saver:
            saver.typed(self.bound_text, before, text)
        else:
            self._undo.record(before, text)
            self.bound_text.keep_draft(text)

    def _stepped(self, text: str) -> None:
        self.put_text(text)
        self.bound_text.keep_draft(text)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(as_it_looks(source.text(), lines=True))
        self.ensureCursorVisible()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        _pop_up(self.createStandardContextMenu(), event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finish()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.finish()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            taken = self._undo.take(event, self._text, self._stepped)
            if taken is not None:
                return taken
        return super().event(event)
