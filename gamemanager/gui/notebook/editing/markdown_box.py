"""Provides the box in which a record's notes are written, with its keys, pastes and drops."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHideEvent,
    QImage,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QTextCursor,
)

from gamemanager.app.notebook.templates import prompt_in
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import notes
from gamemanager.core.records.record_types import Record
from gamemanager.core.text import shortened
from gamemanager.core.text_edits import TextEdit
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.editing import formatting, insertions, line_keys, pipe_tables
from gamemanager.gui.notebook.editing.commands import COMMANDS_BY_KEY, WritingCommand
from gamemanager.gui.notebook.editing.highlighting import LiveHighlighter
from gamemanager.gui.notebook.editing.link_completer import LinkCompleter
from gamemanager.gui.notebook.editing.qt_positions import index_at, qt_position
from gamemanager.gui.notebook.editing.selected_text import SelectedText
from gamemanager.gui.pictures.storing import FILE_KINDS
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import context_of
from gamemanager.gui.widgets.basics import attempt
from gamemanager.gui.widgets.dragging import RECORDS
from gamemanager.gui.widgets.inputs.text_boxes import NotesField

AnyRecord = TypeVar("AnyRecord", bound=Record)
_KEYS, _HELD = Qt.Key, Qt.KeyboardModifier


def _is_control_enter(event: QKeyEvent) -> bool:
    is_enter = event.key() in (_KEYS.Key_Return, _KEYS.Key_Enter)
    return is_enter and bool(event.modifiers() & _HELD.ControlModifier)


class MarkdownBox(NotesField):
    def __init__(
        self, record: Bound[AnyRecord], name: str, lines: int = 6, context: Context | None = None
    ) -> None:
        """Without a `context`, the box uses that of the window that it is put in."""
        super().__init__(record.via(notes.markdown_of, notes.with_markdown), name, lines)
        self._context, self._record = context, cast("Bound[Record]", record)
        self._highlighter = LiveHighlighter(self)
        self._completer = LinkCompleter(
            self, lambda: (self.context.campaign, record.value), self.selected_text, self.rewrite
        )
        self.setAcceptDrops(True)
        self.viewport().setMouseTracking(True)

    @property
    def context(self) -> Context:
        context = self._context or context_of(self)
        assert context
        return context

    def selected_text(self) -> SelectedText:
        text, cursor = self.typed_text(), self.textCursor()
        start = index_at(text, cursor.selectionStart())
        end = index_at(text, cursor.selectionEnd()) if cursor.hasSelection() else start
        return SelectedText(text, start, end)

    def select(self, start: int, end: int) -> None:
        """Selects a stretch of the text, given by Python's indexes, and brings it into view."""
        text, cursor = self.typed_text(), self.textCursor()
        cursor.setPosition(qt_position(text, min(start, len(text))))
        cursor.setPosition(qt_position(text, min(end, len(text))), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def select_prompt(self) -> None:
        """Selects a template's prompt on the caret's line, so that typing replaces it."""
        cursor, moves = self.textCursor(), QTextCursor.MoveOperation
        if not cursor.hasSelection() and (prompt := prompt_in(cursor.block().text())):
            cursor.movePosition(moves.EndOfBlock)
            cursor.movePosition(moves.Left, QTextCursor.MoveMode.KeepAnchor, len(prompt))
            self.setTextCursor(cursor)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.OtherFocusReason, Qt.FocusReason.TabFocusReason):
            self.select_prompt()

    def rewrite(self, new: SelectedText) -> None:
        """Changes the text as one edit, which is saved and undone as typing is."""
        text, cursor = self.typed_text(), self.textCursor()
        edit = TextEdit.between(text, new.text)
        if edit.size == 1 and (saver := self.bound_text.saver) and saver.save():
            saver.start_afresh(self.bound_text, text)  # or it would be undone with the last words
        if edit.size:
            cursor.setPosition(qt_position(text, edit.at))
            cursor.setPosition(qt_position(text, edit.end), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(edit.inserted)
        self.select(new.start, new.end)

    def run(self, command: WritingCommand) -> None:
        self.setFocus()
        if command.change:
            self.rewrite(command.change(self.selected_text()))
            self._completer.offer()
        elif files := file_dialogs.to_open(
            self, self.context.preferences, "Add a picture", FILE_KINDS
        ):
            attempt(self, partial(self._add_pictures, files))

    def _add_pictures(self, pictures: Sequence[QImage | Path]) -> None:
        if self.finish():
            campaign, now = self.context.campaign, self.selected_text()
            record, new = insertions.with_pictures(campaign, self._record.value, now, pictures)
            self._record.set(notes.with_markdown(record, new.text))
            self.select(new.start, new.end)

    def _meaning_of(self, event: QKeyEvent) -> SelectedText | None:
        """Returns the text after Enter or Tab, if a list, box or table gives the key a meaning."""
        key, held = event.key(), event.modifiers() & ~_HELD.KeypadModifier
        if key in (_KEYS.Key_Return, _KEYS.Key_Enter) and held in (
            _HELD.NoModifier,
            _HELD.ShiftModifier,
        ):
            now = self.selected_text()  # Qt's own Shift+Enter makes a break that is not a line
            return now.typed("\n") if held else line_keys.after_enter(now)
        if key in (_KEYS.Key_Tab, _KEYS.Key_Backtab) and not held & ~_HELD.ShiftModifier:
            return line_keys.after_tab(self.selected_text(), key == _KEYS.Key_Tab and not held)
        return None

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return super().event(event)
        is_press = event.type() == QEvent.Type.KeyPress
        if self._completer.wants(event):
            if is_press:
                self._completer.press(event.key())
        elif command := COMMANDS_BY_KEY.get(QKeySequence(event.keyCombination()).toString()):
            if is_press:
                self.run(command)
        elif _is_control_enter(event) and (target := self._target_at(self.textCursor())):
            if is_press:
                attempt(self, partial(self._open, target))
        elif is_press and (new := self._meaning_of(event)):
            self.rewrite(new)
        else:
            return super().event(event)
        event.accept()
        return True

    def _is_at_end_of_link(self) -> bool:
        now = self.selected_text()
        return now.text.startswith("]", now.start) and formatting.link_at(now) is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.typed_text()
        if event.text() == "#":
            self._completer.before_heading()
        elif event.text() == "]" and self._is_at_end_of_link():
            self.moveCursor(QTextCursor.MoveOperation.NextCharacter)  # over the Link button's own
            self._completer.close()
            return
        super().keyPressEvent(event)
        if self.typed_text() is not before or (self._completer.is_open and not event.modifiers()):
            self._completer.offer()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        if event.commitString():
            self._completer.offer()

    def put_text(self, text: str, move_caret: bool = True) -> None:
        super().put_text(text, move_caret)
        if self.hasFocus():
            self._completer.close()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._completer.close()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._completer.close()
        super().hideEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._highlighter.paint(self.typed_text())
        super().paintEvent(event)

    def _target_at(self, caret: QTextCursor) -> str:
        at = index_at(self.typed_text(), caret.position())
        link = formatting.link_at(SelectedText(self.typed_text(), at, at))
        return link[2].partition("|")[0].rstrip("\\").partition("#")[0].strip() if link else ""

    def _open(self, target: str) -> None:
        from gamemanager.app.notebook import links

        if self.window().isModal():
            return  # turning the page behind a panel would close it
        if place := links.follow(self.context.campaign, self._record.value, target):
            self.context.open_record(place.id)
        elif not self._record.value.attached(target):
            raise Problem(f"Nothing is called “{shortened(target, 60)}” yet.")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        opens = event.modifiers() == _HELD.ControlModifier and self._target_at(
            self.cursorForPosition(event.position().toPoint())
        )
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if opens else shapes.IBeamCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._completer.close()
        self.select_prompt()
        opens = (event.modifiers(), event.button()) == (
            _HELD.ControlModifier,
            Qt.MouseButton.LeftButton,
        )
        if opens and (
            target := self._target_at(self.cursorForPosition(event.position().toPoint()))
        ):
            attempt(self, partial(self._open, target))

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return (
            source.hasText() or source.hasImage() or source.hasUrls() or source.hasFormat(RECORDS)
        )

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasFormat(RECORDS):
            campaign, now = self.context.campaign, self.selected_text()
            self.rewrite(insertions.with_links(campaign, self._record.value, now, source))
        elif pictures := insertions.pictures_in(source):
            attempt(self, partial(self._add_pictures, pictures))
        elif rows := pipe_tables.spreadsheet_cells(source.text()):
            self.rewrite(self.selected_text().typed_apart(pipe_tables.table_text(rows)))
        elif source.hasText():
            super().insertFromMimeData(source)

    def _takes(self, event: QDropEvent) -> bool:
        """Says whether a drop is for the text. Any file but a picture is the window's to import."""
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()):
            return bool(insertions.picture_files(data))
        return self.canInsertFromMimeData(data)

    def _answer(self, event: QDropEvent) -> None:
        if event.source() not in (self, self.viewport()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the file
        event.setAccepted(self._takes(event))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._takes(event):
            super().dragEnterEvent(event)
        self._answer(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        self._answer(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if event.source() in (self, self.viewport()):
            super().dropEvent(event)  # which moves the selected words
        elif self._takes(event):
            super().dragLeaveEvent(QDragLeaveEvent())  # which takes away the drag's own caret
            self.setTextCursor(self.cursorForPosition(event.position().toPoint()))
            self.setFocus()
            self.insertFromMimeData(event.mimeData())
        self._answer(event)
