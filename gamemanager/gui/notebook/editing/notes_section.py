"""Shows a record's notes on its sheet: typeset while they are read, and as text once clicked."""

import re
from math import ceil
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from gamemanager.core.records.record_types import Record
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.editing.markdown_box import AnyRecord, MarkdownBox
from gamemanager.gui.notebook.editing.notes_editor import compact_toolbar
from gamemanager.gui.widgets.basics import restyle
from gamemanager.gui.widgets.key_groups import ancestors
from gamemanager.gui.widgets.layout import heading, stack, wrap

if TYPE_CHECKING:  # notes without marks are shown without the parser or the typesetter
    from gamemanager.gui.notebook.reading.live_view import LiveView

_HAS_MARKS = re.compile(
    r"[\\`*_\[|#]|%%|==|~~|&\w+;|(?<![^\W\d])d[\d%]|^ *(?:[>+-]|\d+[.)] )", re.M
)
_READING_DELAY_MS = 60  # so that a key held down in the list does not wait for typesetting
_PADDING = (8, 6, 8, 6)
_STILL_WRITING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class NotesSection(QWidget):
    """Grows with its text, up to a `share` of the window's height, and then scrolls.

    The typeset notes lie over the box, which keeps its place for the Tab key and a screen reader.
    """

    def __init__(
        self,
        record: Bound[AnyRecord],
        lines: int = 6,
        title: str = "Notes",
        share: float = 0.65,
    ) -> None:
        super().__init__()
        self._record, self._share = cast("Bound[Record]", record), share
        self.box = MarkdownBox(record, title, lines)
        self.reading: LiveView | None = None
        self._heading, self._least = heading(title), self.box.minimumHeight()
        self._cover: QFrame | None = None
        self._toolbar: QWidget | None = None
        self._is_writing = False
        self._typeset_soon = QTimer(self, singleShot=True, interval=_READING_DELAY_MS)
        self._typeset_soon.timeout.connect(self.typeset)
        self._fit_soon = QTimer(self, singleShot=True, interval=0)
        self._fit_soon.timeout.connect(self._fit)
        self.box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        stack(self, self._heading, self.box)
        self.box.installEventFilter(self)
        self.box.viewport().installEventFilter(self)
        self.box.document().documentLayout().documentSizeChanged.connect(self._text_resized)
        record.on_refresh(self._refresh)

    def typeset(self) -> None:
        """Lays the typeset notes over the box, if they are being read and would look different."""
        self._typeset_soon.stop()
        if not self._wants_typesetting():
            if self._cover:
                self._cover.hide()
            return
        (self.reading or self._make_reading()).show_record(self._record.value)
        assert self._cover
        self._cover.setGeometry(self.box.geometry())
        self._cover.show()

    def _wants_typesetting(self) -> bool:
        # A draft is not in the library, so it has no clues to tick and its links lead away from it.
        is_read = self._record.saver and self.isVisible() and not self._is_writing
        return bool(is_read and _HAS_MARKS.search(self.box.typed_text()))

    def _make_reading(self) -> "LiveView":
        from gamemanager.gui.notebook.reading.live_view import LiveView
        from gamemanager.gui.notebook.typeset.view import READING_SIZE

        self.reading = reading = LiveView(self.box.context, scale=1 / READING_SIZE)
        reading.setAccessibleName(f"{self.box.accessibleName()}, typeset")
        reading.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        reading.viewport().installEventFilter(self)
        reading.document().documentLayout().documentSizeChanged.connect(self._text_resized)
        self._cover = restyle(QFrame(self), look="card")
        self._cover.setAcceptDrops(True)
        self._cover.installEventFilter(self)
        reading.setAcceptDrops(False)
        reading.viewport().setAcceptDrops(False)
        wrap(self._cover, reading, _PADDING)
        return reading

    def _refresh(self) -> None:
        shown = self.reading.record if self.reading and self.reading.isVisible() else None
        if shown and shown.id == self._record.value.id:
            self.typeset()
        elif not self._is_writing:
            if self._cover:
                self._cover.hide()
            self._typeset_soon.start()

    def _set_writing(self, is_writing: bool) -> None:
        self._is_writing = is_writing
        if is_writing and not self._toolbar:
            self._toolbar = compact_toolbar(self.box)
            self._toolbar.setParent(self)
        if self._toolbar:
            self._toolbar.setVisible(is_writing)
        self._place_overlays()
        if is_writing:
            self.typeset()
        else:
            self._typeset_soon.start()

    def _place_overlays(self) -> None:
        """Puts the toolbar in the heading's line, so that nothing moves when it comes or goes."""
        if self._cover:
            self._cover.setGeometry(self.box.geometry())
        left = self._heading.sizeHint().width() + 8
        has_room = True
        if toolbar := self._toolbar:
            has_room = self.width() - left >= toolbar.minimumSizeHint().width()
            width = min(toolbar.sizeHint().width(), self.width() - left * has_room)
            toolbar.setGeometry(self.width() - width, 0, width, self.box.y() - 1)
        self._heading.setMaximumWidth(left * (has_room or not self._is_writing))

    def _text_resized(self) -> None:
        self._fit_soon.start()

    def _fit(self) -> None:
        box, most = self.box, max(self._least, round(self.window().height() * self._share))
        if not self.isVisible():
            return
        wanted = box.height() - box.viewport().height() + 2 * box.document().documentMargin() + 2
        block = box.document().begin()
        while block.isValid() and wanted < most:
            wanted, block = wanted + box.blockBoundingRect(block).height(), block.next()
        if self.reading and self.reading.isVisible() and wanted < most:
            wanted = max(wanted, self.reading.document().size().height() + 2 * _PADDING[1] + 4)
        # It does not shrink under the pointer, which may be on its way to what lies below.
        least = box.height() if self._is_writing else self._least
        height = min(most, max(least, ceil(wanted)))
        if height != box.height() or height != box.maximumHeight():
            box.setFixedHeight(height)
            if self._is_writing:
                QTimer.singleShot(0, self, self._show_caret)

    def _show_caret(self) -> None:
        caret = self.box.cursorRect()
        for area in ancestors(self):
            if isinstance(area, QScrollArea) and (content := area.widget()):
                at = self.box.viewport().mapTo(content, caret.center())
                area.ensureVisible(at.x(), at.y(), 0, caret.height() * 2)

    def _write_at(self, reading: "LiveView", point: QPoint) -> None:
        """Starts writing at the words that were clicked, or at the end if they are not found."""
        clicked, text = reading.cursorForPosition(point), self.box.typed_text()
        place, before = len(text), reading.toPlainText()[: clicked.position()]
        for length in () if clicked.atEnd() else (40, 20, 10, 5, 3):
            words = before[-length:]
            if ends := [each.end() for each in re.finditer(re.escape(words), text)]:
                place = ends[min(before.count(words), len(ends)) - 1]
                break
        self.box.setFocus(Qt.FocusReason.MouseFocusReason)
        self.box.select(place, place)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, kinds, reading = event.type(), QEvent.Type, self.reading
        if watched is self.box:
            if isinstance(event, QFocusEvent) and kind != kinds.FocusAboutToChange:
                if event.gotFocus() or event.reason() not in _STILL_WRITING:
                    self._set_writing(event.gotFocus())
            elif kind in (kinds.Resize, kinds.Move):
                self._place_overlays()
        elif kind == kinds.DragLeave and watched is self.box.viewport():
            self._typeset_soon.start()
        elif kind == kinds.DragEnter and self._cover:
            self._cover.hide()  # the box under it takes the drop
            self._typeset_soon.stop()
        elif reading and isinstance(event, QMouseEvent) and kind == kinds.MouseButtonRelease:
            point = event.position().toPoint()
            is_on_words = watched is reading.viewport() and not reading.spot_at(point)
            is_left = event.button() == Qt.MouseButton.LeftButton
            is_on_edge = watched is self._cover and not reading.geometry().contains(point)
            if is_left and (is_on_words or is_on_edge):
                self._write_at(reading, point)
        return False

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._typeset_soon.start()
        self._fit_soon.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_overlays()
        self._fit_soon.start()
