"""Provides the boxes in which a table's cells are edited, with completion where it helps."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCompleter,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gamemanager.app.library.table.columns import RecordColumn
from gamemanager.core.text import fold
from gamemanager.gui.widgets.basics import restyle
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.lists.rows_model import Index

NO_CHOICE = "(empty)"
SHORT_PROSE, LONGEST_LINE = 60, 1000  # letters, beyond which a cell is edited on several lines
MOST_OFFERED, LINES_SHOWN = 60, 6
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_LAST_ENTRY = re.compile(r"(.*[;,]\s*|\s*)(\d+\s+)?(.*)", re.DOTALL)
# Given the text and how to go on, it makes the change and says whether that was accepted.
Submit = Callable[[str, QStyledItemDelegate.EndEditHint], bool]
_HINTS = QStyledItemDelegate.EndEditHint


def _way_on(event: QKeyEvent) -> QStyledItemDelegate.EndEditHint | None:
    """Returns where a key that ends the editing goes on to, or None for any other key."""
    if event.key() in _ENTER:
        return _HINTS.SubmitModelCache
    tabs = {Qt.Key.Key_Tab: _HINTS.EditNextItem, Qt.Key.Key_Backtab: _HINTS.EditPreviousItem}
    return tabs.get(Qt.Key(event.key()))


class RecordCellEdit(LineEdit):
    """Edits a cell of one line, and offers the column's choices or the entries of its list."""

    def __init__(self, parent: QWidget, column: RecordColumn, text: str, submit: Submit) -> None:
        super().__init__(column.title, placeholder="")
        self.setParent(parent)
        self.setText(text)
        self._submit, self._first = submit, text
        self._is_fixed = bool(column.cells.choices)
        self._words = [each or NO_CHOICE for each in column.cells.choices or column.suggestions()]
        self._offered = QStringListModel(self)
        self._completer = QCompleter(self._offered, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(10)
        self._completer.setWidget(self)
        self._completer.activated.connect(self._clicked)
        popup = self._completer.popup()
        assert popup
        self._popup = restyle(popup, look="suggestions")
        popup.setItemDelegate(QStyledItemDelegate(popup))
        popup.setMinimumWidth(160)
        self.typed.connect(self._offer)
        if self._is_fixed:
            QTimer.singleShot(0, self, self._offer_all)

    def finish(self) -> bool:
        return self.text() == self._first or self._submit(self.text(), _HINTS.NoHint)

    def _offer_all(self) -> None:
        if self.isVisible() and not self.isModified():
            self._show(self._words, self._first or NO_CHOICE)

    def _parts(self) -> tuple[str, str]:
        """Splits the text into what stays, and the entry that is being typed."""
        found = _LAST_ENTRY.fullmatch(self.text())
        if self._is_fixed or not found:
            return "", self.text()
        return found[1] + (found[2] or ""), found[3]

    def _offer(self) -> None:
        typed = fold(self._parts()[1].strip())
        words = [word for word in self._words if typed in fold(word)]
        words.sort(key=lambda word: (fold(word) != typed, not fold(word).startswith(typed)))
        if self._is_fixed:
            self._show(words, words[0] if words and typed else "")
        else:
            self._show(words if typed and self.cursorPosition() == len(self.text()) else [], "")

    def _show(self, words: list[str], current: str) -> None:
        self._offered.setStringList(words[:MOST_OFFERED])
        if not words:
            self._popup.hide()
            return
        self._completer.complete()
        row = words.index(current) if current in words else -1
        self._popup.setCurrentIndex(self._popup.model().index(row, 0))

    def _take(self, word: str) -> None:
        self.setText("" if self._is_fixed and word == NO_CHOICE else self._parts()[0] + word)

    def _clicked(self, word: str) -> None:
        self._take(word)
        if self._is_fixed:
            self._submit(self.text(), _HINTS.NoHint)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return super().event(event)
        if (way := _way_on(event)) is None:
            return super().event(event)
        word = self._popup.currentIndex().data() if self._popup.isVisible() else None
        self._popup.hide()
        if word:
            self._take(word)
        if self._is_fixed or not word:  # a list may have more entries to come
            is_passed_over = way != _HINTS.SubmitModelCache and self.text() == self._first
            if is_passed_over:
                return False
            self._submit(self.text(), way)
        event.accept()
        return True


class CellText(QPlainTextEdit):
    """Edits a cell of several lines. Enter keeps it, and Shift+Enter starts another line."""

    def __init__(self, parent: QWidget, column: RecordColumn, text: str, submit: Submit) -> None:
        super().__init__(parent)
        self._submit = submit
        self.setAccessibleName(column.title)
        self.setAcceptDrops(False)
        self.setPlainText(text)
        self.moveCursor(self.textCursor().MoveOperation.End)  # so that a stray key erases nothing

    def finish(self) -> bool:
        return not self.document().isModified() or self._submit(self.toPlainText(), _HINTS.NoHint)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return super().event(event)
        if (way := _way_on(event)) is None:
            return super().event(event)
        if event.key() in _ENTER and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif way == _HINTS.SubmitModelCache or self.document().isModified():
            self._submit(self.toPlainText(), way)
        else:
            return False
        event.accept()
        return True


class CellDelegate(QStyledItemDelegate):
    """Opens the editor that fits a cell. One whose text is refused stays open to be corrected."""

    def __init__(
        self,
        parent: QWidget,
        describe: Callable[[Index], tuple[RecordColumn, str, Callable[[str], bool]]],
    ) -> None:
        """`describe` gives a cell's column, its text, and the function that changes it."""
        super().__init__(parent)
        self._describe = describe
        self._is_saving = False

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column, text, change = self._describe(index)
        is_busy = False

        def submit(typed: str, way: QStyledItemDelegate.EndEditHint) -> bool:
            nonlocal is_busy
            if is_busy:  # saving a change, or closing the editor, can take the focus from it
                return True
            is_busy = True
            self._is_saving = True
            try:
                is_changed = change(typed)
            finally:
                self._is_saving = False
            if is_changed:
                if editor.isVisible():
                    self.closeEditor.emit(editor, way)
                return True
            is_busy = False
            restyle(editor, tone="bad")
            return False

        is_long = column.is_prose and len(text) > SHORT_PROSE
        kind = CellText if is_long or "\n" in text or len(text) > LONGEST_LINE else RecordCellEdit
        editor: RecordCellEdit | CellText = kind(parent, column, text, submit)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Leaves the editor alone, so that a change from elsewhere never replaces typing."""

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        place, room, metrics = option.rect, editor.parentWidget(), editor.fontMetrics()
        assert room
        if isinstance(editor, RecordCellEdit):
            wanted = metrics.horizontalAdvance(editor.text() + "0" * 6)
            place.setWidth(max(place.width(), min(wanted, room.width() // 2)))
        else:
            place.setWidth(max(place.width(), metrics.horizontalAdvance("0") * 40))
            place.setHeight(metrics.height() * (LINES_SHOWN + 1))
        place.moveRight(min(place.right(), room.width() - 1))
        place.moveBottom(min(place.bottom(), max(place.height(), room.height()) - 1))
        editor.setGeometry(place)

    def setModelData(self, editor: QWidget, model: QObject, index: Index) -> None:
        if isinstance(editor, RecordCellEdit | CellText):
            editor.finish()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A progress dialog takes the focus. Qt would delete the editor under its own key press.
        if self._is_saving and event.type() == QEvent.Type.FocusOut:
            return False
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and _way_on(event) is not None:
            if not watched.event(event) and isinstance(watched, QWidget):
                self.closeEditor.emit(watched, _way_on(event))
            return True
        return super().eventFilter(watched, event)
