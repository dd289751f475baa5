"""Shows a record's notes with working links, dice, clues and embeds."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QShowEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.notebook.exhibits import PictureExhibit
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import tree
from gamemanager.core.records.record_types import Record
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.reading import clicks, embed_cards
from gamemanager.gui.notebook.reading.live_surroundings import LiveSurroundings, readable_blocks
from gamemanager.gui.notebook.reading.popover import Popover, preview_card, result_card
from gamemanager.gui.notebook.typeset.piece_writer import FIXED_HEIGHT
from gamemanager.gui.notebook.typeset.view import TypesetView
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import MenuChoice, attempt, finish_typing, paragraph
from gamemanager.gui.widgets.layout import finish_layout
from gamemanager.gui.widgets.links import pop_up
from gamemanager.printing.markdown.pieces import ClickTarget, EmbedSlot

PREVIEW_DELAY = 350  # ms


class _Card(NamedTuple):
    widget: QWidget
    bound: Bound[Any]


class LiveView(TypesetView):
    _cards: "dict[tuple[EmbedSlot, int], _Card]"  # by slot, and which of its repeats it is

    def __init__(self, context: Context, grows: bool = False, scale: float = 1) -> None:
        self._cards, self._context = {}, context
        self._placed: list[tuple[int, int, QWidget]] = []  # each card's piece and line
        self._popover: Popover | None = None
        self._pointed: ClickTarget | None = None
        self._previewed: ClickTarget | None = None
        self._rolled: ClickTarget | None = None  # whose result is up, if one is
        self._line = QRect()  # of the viewport, where the pointer or the focus is
        self.record: Record | None = None
        super().__init__(context.campaign.picture, scale, grows)
        self.preview_timer = QTimer(self, singleShot=True, interval=PREVIEW_DELAY)
        self.preview_timer.timeout.connect(self._preview)
        self.activated.connect(lambda spot: attempt(self, partial(self._activate, spot)))

    def follow(self, record: Bound[Any]) -> None:
        """Shows a record, and keeps up with it and with all that it links to."""
        record.on_refresh(lambda: self.show_record(record.value))
        self.show_record(record.value)

    def show_record(self, record: Record) -> None:
        """Shows the notes as the campaign now stands. The same record keeps its place."""
        if self.record and self.record.id != record.id:
            self._dismiss()
            self.forget()
        self.record, campaign = record, self._context.campaign
        self.show_source(
            lambda: (
                tree.under_title(record.title, readable_blocks(record)),
                LiveSurroundings.of(campaign, record),
            )
        )
        if self.isVisible():
            self._refresh_cards()

    def reveal(self, anchor: str) -> None:
        """Scrolls to a heading or a block, as a link names it."""
        finish_layout()
        blocks = tuple(readable_blocks(self.record)) if self.record else ()
        if not (section := tree.section(blocks, anchor)):
            raise Problem(f"This page has no part called “{anchor}”.")
        shown = enumerate(tree.under_title(self.record.title if self.record else "", blocks))
        if (number := next((n for n, b in shown if b.end > section[0].start), None)) is not None:
            self.scroll_to_piece(number)

    def _go_to(self, record_id: str, anchor: str) -> None:
        if not (anchor and self.record and self.record.id == record_id):
            self._context.open_record(record_id)
        for window in QApplication.topLevelWidgets() if anchor else ():
            for view in window.findChildren(LiveView):
                if view.isVisible() and view.record and view.record.id == record_id:
                    view.reveal(anchor)

    def _activate(self, spot: ClickTarget) -> None:
        self._dismiss()
        self._rolled = spot
        if spot.kind == "footnote":
            self._pointed = spot
            self._preview()
        elif finish_typing() and (told := clicks.carry_out(self, self._context, spot, self._go_to)):
            words = told.accessibleName()
            width = min(360, self.fontMetrics().horizontalAdvance(words) + 48) if words else 360
            self._popover = Popover(self.window(), result_card(told), self._in_window(), width)
            announce(self, words)

    # Previews

    def _in_window(self) -> QRect:
        return self._line.translated(self.viewport().mapTo(self.window(), QPoint()))

    def _point_at(self, spot: ClickTarget | None, line: QRect) -> None:
        if spot:
            self._line = line
        if spot != self._pointed:
            self._pointed = spot
            self.preview_timer.start()

    def _preview(self) -> None:
        spot, popover = self._pointed, self._popover
        if popover and self._previewed:
            if spot == self._previewed or popover.underMouse() or QApplication.activePopupWidget():
                self.preview_timer.start()
                return
            self._dismiss()
        elif popover and spot == self._rolled:
            return  # the result stays up
        try:
            card = preview_card(self._context, spot) if spot else None
        except Problem as problem:
            card = result_card(paragraph(str(problem)))
        if card:
            self._dismiss()
            self._popover, self._previewed = Popover(self.window(), card, self._in_window()), spot

    def _dismiss(self) -> None:
        self.preview_timer.stop()
        if self._popover:
            self._popover.hide()
            self._popover.deleteLater()
        self._popover = self._previewed = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        point = event.position().toPoint()
        self._point_at(self.spot_at(point), self.cursorRect(self.cursorForPosition(point)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._point_at(self.spot_at(point), self.cursorRect(self.cursorForPosition(point)))
        self._dismiss()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.spot_at(event.position().toPoint()):
            return  # which would select a word, or roll a second time
        super().mouseDoubleClickEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None, QRect())

    def hideEvent(self, event: QHideEvent) -> None:
        self._dismiss()
        super().hideEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        spot = self.focused_spot() if by_key else self.spot_at(event.pos())
        choices: list[MenuChoice] = []
        if spot and spot.kind == "link":
            if found := clicks.destination(self._context, spot):
                choices.append(("Open", partial(self._go_to, found, spot.anchor)))
            else:
                for name, create, icon in clicks.creators(self._context, spot):
                    choices.append((f"Create: {name}", create, icon))
            choices.append(("", None))
        choices += self._picture_choices(event.pos())
        copy = self.copy if self.textCursor().hasSelection() else None
        self._dismiss()
        pop_up(
            self.viewport(), event.pos(), [*choices, ("Copy", copy), ("Select all", self.selectAll)]
        )

    def _picture_choices(self, point: QPoint) -> list[MenuChoice]:
        scrolled = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        found = self._writer.images.get(self.document().documentLayout().imageAt(point + scrolled))
        if not (found and found[0].digest and self.record):
            return []
        show = partial(self._context.players.show, PictureExhibit(found[0].digest, self.record.id))
        return [("Show to the players", show, "monitor"), ("", None)]

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        spot, keys = self.focused_spot(), Qt.Key
        if event.key() == keys.Key_Escape and self._popover:
            self._dismiss()
        elif spot and event.key() in (keys.Key_Return, keys.Key_Enter, keys.Key_Space):
            self._keeping_focus(partial(self.press_spot, spot))
        else:
            super().keyPressEvent(event)

    def _keeping_focus(self, act: Callable[[], None]) -> None:
        """Selects the same words again, since ticking a clue or folding a box rewrites them."""
        cursor, record = self.textCursor(), self.record and self.record.id
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        act()
        if record == (self.record and self.record.id) and not self.focused_spot():
            cursor.setPosition(min(start, self.document().characterCount() - 1))
            last = min(end, self.document().characterCount() - 1)
            cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)

    def focusNextPrevChild(self, onward: bool) -> bool:
        """Takes Tab through the links, dice and clues, and then the cards' buttons."""
        if self.hasFocus():
            inside = (w for *_, card in self._placed for w in card.findChildren(QWidget))
            stops = [w for w in inside if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
            for before, after in pairwise((self, *stops)):
                QWidget.setTabOrder(before, after)
            moved = super().focusNextPrevChild(onward)
        else:
            moved = QWidget.focusNextPrevChild(self.parentWidget() or self, onward)
        focused = QApplication.focusWidget()
        self._point_at(self.focused_spot() if focused is self else None, self.cursorRect())
        if focused is self and (spot := self.focused_spot()):
            cursor = self.textCursor()
            announce(self, cursor.block().text() if spot.kind == "clue" else cursor.selectedText())
        elif focused and self.viewport().isAncestorOf(focused):
            top, bar = focused.mapTo(self.viewport(), QPoint()).y(), self.verticalScrollBar()
            if not 0 <= top <= self.viewport().height() - focused.height():
                bar.setValue(bar.value() + top - self.viewport().height() // 2)
        return moved

    # Cards

    def _build(self, slot: EmbedSlot) -> _Card:
        context, subject = self._context, slot.subject
        try:
            if isinstance(subject, str):
                bound = embed_cards.last_seen(context.campaign, subject)
                return _Card(embed_cards.card_for(context, bound), bound)
            bound = embed_cards.last_seen(context.campaign, slot.owner)
            return _Card(embed_cards.block_card(context, bound, subject), bound)
        except Problem as problem:
            return _Card(paragraph(str(problem), tone="bad"), Bound.draft(None))

    def pieces_changed(self) -> None:
        old, self._cards, self._placed = self._cards, {}, []
        repeats: Counter[EmbedSlot] = Counter()
        for number, written in enumerate(self.written):
            for place, line in enumerate(written.piece.lines):
                if line.slot:
                    repeats[line.slot] += 1
                    key = line.slot, repeats[line.slot]
                    card = self._cards[key] = old.pop(key) if key in old else self._build(line.slot)
                    self._placed.append((number, place, card.widget))
        for card in old.values():
            card.widget.hide()
            card.widget.deleteLater()
        self._place_cards()

    def _refresh_cards(self) -> None:
        for card in list(self._cards.values()):
            card.bound.refresh()

    def _place_cards(self) -> None:
        left, top = self.horizontalScrollBar().value(), self.verticalScrollBar().value()
        for number, place, widget in self._placed:
            if widget.parentWidget() is not self.viewport():
                widget.setParent(self.viewport())
                widget.setCursor(Qt.CursorShape.ArrowCursor)
                widget.show()
            line, block = self.written[number].piece.lines[place], self.block_of(number, place)
            width = self.viewport().width() - line.left - line.right - 1
            height = max(widget.heightForWidth(width), widget.minimumSizeHint().height())
            if (shape := block.blockFormat()).lineHeight() != height:
                shape.setLineHeight(height, FIXED_HEIGHT)
                QTextCursor(block).setBlockFormat(shape)
            down = round(self.rect_of(block).top())
            widget.setGeometry(line.left - left, down - top, width, height)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh_cards()

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)  # which moves the cards too
        if self._popover:
            self._dismiss()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        QTimer.singleShot(0, self, self._place_cards)  # the text may be half rewritten just now

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place_cards()
        return super().viewportEvent(event)
