"""Shows a page of the notebook, to be read or edited, with its side pane."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from gamemanager.app.notebook import pages
from gamemanager.app.notebook.exhibits import PageExhibit
from gamemanager.app.notebook.templates import TEMPLATES
from gamemanager.core.records.record_types import Page
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.reading.live_view import LiveView
from gamemanager.gui.notebook.reading.side_pane import side_pane
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, badge, menu_button, tipped
from gamemanager.gui.widgets.dialogs import with_text
from gamemanager.gui.widgets.inputs.choices import Chips, toggle
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.key_groups import key_group
from gamemanager.gui.widgets.layout import FLUSH, WidgetSlot, column, finish_layout, row, shown_when

PANE_WIDTH, NARROWEST_TEXT, WIDEST_TEXT = 228, 520, 860  # pixels, at the usual size of text
MARGIN = 24


class _ScrollPlaces(QObject):
    """Remembers how far each page had been scrolled, for as long as its window lasts."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.by_page: dict[str, int] = {}


def _editor(context: Context, record: Bound[Page]) -> QWidget:
    from gamemanager.gui.notebook.editing.notes_editor import NotesEditor  # not needed to read

    editor = NotesEditor(context, record)
    padded = column(editor, pad=(0, 0, 0, 12))
    padded.setFocusProxy(editor)
    return padded


def _is_unwritten(page: Page) -> bool:
    return page.notes.strip() in ("", TEMPLATES[page.template].text.strip())


class PageSheet(QWidget):
    """Lasts from one page to the next, so whatever it takes from its page it must watch."""

    def __init__(self, context: Context, record: Bound[Page]) -> None:
        super().__init__()
        self._context, self._record, self._id = context, record, record.value.id
        self._wants_pane = False  # in a window that is too narrow to show it unasked
        self._record_in_editor = record
        self._release_editor: Callable[[], None] = lambda: None
        self.reader, self._editing = LiveView(context), WidgetSlot()
        self.reader.setAccessibleName("Page")
        # An idle bar is not drawn. One that came and went would have each page laid out twice.
        self.reader.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._read = Button("Read", lambda: self._switch(False), icon="book-open-variant")
        self._edit = Button("Edit", lambda: self._switch(True), icon="pencil")
        self._fold = Button("", self._unfold, icon="dock-right")
        self._fold.setAccessibleName("Side pane")
        tipped(self._fold, "Show what links here, and the rest of the side pane")
        for button in (self._read, self._edit, self._fold):
            button.setCheckable(True)
        for button in (self._read, self._edit):
            tipped(button, "Ctrl+E changes between reading and editing")
            button.setObjectName("read or edit")  # by which that key finds them
        self._text = column(self._top(), (self.reader, 1), (self._editing, 1))
        self._pane = side_pane(context, record)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(*FLUSH)
        layout.setSpacing(0)
        layout.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        layout.addWidget(self._text, 1)
        layout.addWidget(self._pane)
        self._set_editing(_is_unwritten(record.value))
        self.reader.show_record(record.value)
        record.on_refresh(self._refresh)

    def _top(self) -> QWidget:
        record, index = self._record, self._context.campaign.index
        name = TextField(record.part(lambda v: v.name), "Name", "title")
        name.setObjectName("name")
        name.returnPressed.connect(self._focus_text)
        tags = Chips(
            record.part(lambda v: v.tags), "a tag", lambda: sorted(index.tags()), prompt="+ Tag"
        )
        public = toggle(record.part(lambda v: v.public), "Public", "state", "Not public")
        tipped(public, "A public page goes into exports for players, without its GM-only text")
        players = self._context.players
        show = Button("Show", lambda: players.show(PageExhibit(self._id)), icon="monitor")
        shown_when(record, lambda page: page.template == "handout", show)

        def make_handout() -> None:
            pages.mark_as(self._context.campaign, [self._id], "handout")

        more = menu_button(
            "Players",
            lambda: [
                ("See it as they would…", lambda: players.preview(self, PageExhibit(self._id))),
                ("Show it on their screen", lambda: players.show(PageExhibit(self._id))),
                ("Make it a handout", None if record.value.template == "handout" else make_handout),
            ],
            "flat",
        )
        seen = shown_when(record, lambda page: page.shown, badge("Shown", "good"))
        buttons = key_group(row(show, self._read, self._edit, self._fold, gap=4))
        under = row((tags, 1), seen, key_group(row(public, more, gap=4)))
        return column(row((name, 1), buttons), under, gap=4)

    @property
    def is_editing(self) -> bool:
        return self._editing.content is not None

    def _switch(self, editing: bool) -> None:
        self._set_editing(editing)
        self._focus_text()

    def _focus_text(self) -> None:
        editor = self._editing.content
        (editor or self.reader).setFocus(Qt.FocusReason.OtherFocusReason)

    def _set_editing(self, editing: bool) -> None:
        if editing and not self.is_editing:
            fork, self._release_editor = self._record.fork()
            self._record_in_editor = fork
            self._editing.hold(_editor(self._context, fork))
        elif not editing:
            self._release_editor()
            self._editing.hold(None)
        self.reader.setHidden(editing)
        self._read.setChecked(not editing)
        self._edit.setChecked(editing)

    def _refresh(self) -> None:
        page = self._record.value
        if page.id == self._id:
            self.reader.show_record(page)
            if self.is_editing:
                self._record_in_editor.refresh()
            return
        self._note_place()
        self._id = page.id
        self.reader.show_record(page)
        self._set_editing(False)
        self._set_editing(_is_unwritten(page))
        self._return_to_place()

    def _places(self) -> dict[str, int]:
        window, direct = self.window(), Qt.FindChildOption.FindDirectChildrenOnly
        return (window.findChild(_ScrollPlaces, options=direct) or _ScrollPlaces(window)).by_page

    def _note_place(self) -> None:
        self._places()[self._id] = self.reader.verticalScrollBar().value()

    def _return_to_place(self) -> None:
        if top := self._places().get(self._id):
            finish_layout()
            self.reader.scroll_to(top)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._return_to_place()
            # The page that has gone leaves its focus with what held it.
            if (focused := self.window().focusWidget()) and focused.isAncestorOf(self):
                self._focus_text()

    def hideEvent(self, event: QHideEvent) -> None:
        self._note_place()

    def _unfold(self) -> None:
        self._wants_pane = not self._wants_pane
        self._share_out()

    def _share_out(self) -> None:
        pane = with_text(PANE_WIDTH)
        fits = self.width() - pane >= with_text(NARROWEST_TEXT)
        is_shown = fits or self._wants_pane
        self._pane.setFixedWidth(pane)
        self._pane.setVisible(is_shown)
        self._fold.setVisible(not fits)
        self._fold.setChecked(self._wants_pane)
        side = max(MARGIN, (self.width() - pane * is_shown - with_text(WIDEST_TEXT)) // 2)
        self._text.setContentsMargins(side, 16, side, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()
