"""Shows the Notebook's middle column, which is a tree of folders and pages."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gamemanager.app.library import search
from gamemanager.app.notebook import pages
from gamemanager.app.notebook.pages import ListedPage
from gamemanager.app.notebook.templates import TEMPLATES
from gamemanager.core.records.record_types import PageTemplate
from gamemanager.core.text import counted
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.browsing.commands import TreeCommands
from gamemanager.gui.notebook.browsing.tree_rows import (
    CLUES_KEY,
    TreeDelegate,
    TreeRow,
    describe,
    tree_rows,
)
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.section_view import SectionPage, SectionView
from gamemanager.gui.widgets import dragging
from gamemanager.gui.widgets.basics import (
    DELETE,
    Button,
    attempt,
    finish_typing,
    menu_button,
    paragraph,
    sequences,
)
from gamemanager.gui.widgets.dragging import RECORDS, Dragged, DragStarter, DropTarget, Landing
from gamemanager.gui.widgets.layout import STRETCH, column, flow, row, stack
from gamemanager.gui.widgets.links import pop_up
from gamemanager.gui.widgets.lists.listing import ListingView

CLOSED = "closed folders"  # the preference
ABOUT = (
    "The notebook holds your scenes, places, factions and handouts. "
    "A page can link to anything in the campaign, start a fight, and keep track of clues."
)


class _Tree(ListingView[TreeRow]):
    def __init__(self, owner: "NotebookList") -> None:
        super().__init__("Records", describe, tall=False)
        self._owner = owner
        self.setItemDelegate(TreeDelegate(self))
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setDragEnabled(True)  # so that a press on one of several chosen rows keeps them all
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        owner, key, keys = self._owner, event.key(), Qt.Key
        here = next(iter(self.chosen()), None)
        if QKeySequence(event.keyCombination()) in sequences(*DELETE):
            attempt(self, owner.commands().trash)
        elif key == keys.Key_F2:
            owner.commands().ask_name()
        elif here and key == keys.Key_Left and (here.kind != "folder" or here.is_closed):
            above = here.folder.rpartition("/")[0] if here.is_closed else here.folder
            owner.choose(f"/{above}" if above else here.key)
        elif here and here.kind == "folder" and key in (keys.Key_Left, keys.Key_Right):
            owner.set_closed(here.folder, key == keys.Key_Left)
        elif here and here.kind == "folder" and key in (keys.Key_Return, keys.Key_Enter):
            owner.set_closed(here.folder, not here.is_closed)
        else:
            super().keyPressEvent(event)


class NotebookList(SectionView):
    def __init__(self, context: Context, export_folder: Callable[[QWidget, str], None]) -> None:
        super().__init__()
        self._export_folder = export_folder
        self._context, self._campaign = context, context.campaign
        self._closed = set(context.preferences.get(CLOSED, [""])) - {""}
        self._pages: dict[str, ListedPage] = {}
        self._kept: list[str] = []
        self._places: dict[str, int] = {}  # of the rows, by their keys
        self._revision = -1
        self._open: list[str] = []  # the pages on show, which stay while a folder is chosen
        self.view, self.filter = _Tree(self), QLineEdit()
        self.filter.setPlaceholderText("Filter")
        self.filter.setAccessibleName("Filter")
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(self._filtered)
        self.filter.returnPressed.connect(self.view.setFocus)
        new = menu_button("New", lambda: self.commands().new_choices())
        stack(self, row((self.filter, 1), new), (self.view, 1))
        self.setFocusProxy(self.view)
        self.view.picked.connect(self._picked)
        self.view.clicked.connect(self._clicked)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._pop_up)
        DragStarter(self.view.viewport(), self._begin_drag)
        DropTarget(self.view.viewport(), self.landing)

    def commands(self) -> TreeCommands:
        def made(page_id: str) -> None:
            self.made.emit(page_id, True)

        export = partial(self._export_folder, self)
        chosen = self.view.chosen()
        return TreeCommands(self, self._campaign, chosen, made, self.choose, export, self._print)

    def print_scopes(self) -> dict[tuple[str, ...], str]:
        return self.commands().print_scopes()

    def _print(self) -> None:
        from gamemanager.gui.printing.window import PrintWindow  # not needed to start

        PrintWindow(self, self._context, self.print_scopes())

    def enter(self, bookmark: Sequence[str]) -> None:
        changed, keys = self._read(), list(bookmark or self.bookmark())
        if not all(key in self._places for key in keys):
            self.filter.blockSignals(True)
            self.filter.clear()
            self.filter.blockSignals(False)
            for key in keys:
                inner = self._pages[key].listing.folder if key in self._pages else key[1:]
                self._closed -= {
                    path
                    for path in self._closed
                    if pages.is_within(inner, path) and key[1:] != path
                }
            changed = True
        self._show(keys, changed, 0)
        self.view.reveal(self.view.currentIndex().row())

    def reload(self) -> None:
        if self._read():
            self._show(self._keys(), True, self.view.currentIndex().row())

    def _read(self) -> bool:
        """Reads the list of pages if it may have changed, and says whether it has."""
        campaign = self._campaign
        if self._revision >= 0:
            since = campaign.changed_since(self._revision)
            self._revision = campaign.revision
            is_same = len(since.records) < 4 and all(map(self._is_as_listed, since.records))
            if is_same and pages.FOLDERS not in since.settings:
                return False
        self._revision = campaign.revision
        self._pages = {page.id: page for page in pages.listed_pages(campaign)}
        self._kept = campaign.setting(pages.FOLDERS, list[str]) or []
        return True

    def _is_as_listed(self, record_id: str) -> bool:
        return pages.listed_page(self._campaign, record_id) == self._pages.get(record_id)

    def _rows(self) -> list[TreeRow]:
        listed = list(self._pages.values())
        if text := self.filter.text().strip():
            entries = self._campaign.index.of_kinds(["page"])
            matching = {each.id for each in search.matching(self._campaign, entries, text)}
            return tree_rows([page for page in listed if page.id in matching], (), ())
        rows = tree_rows(listed, self._kept, self._closed)
        return [TreeRow("clues", CLUES_KEY, "Clues", "magnify"), *rows] if rows else []

    def _show(self, keys: Sequence[str], relist: bool, near: int) -> None:
        """Chooses the rows with those keys, or else the page that is nearest to a row."""
        rows = self.view.listings.items
        if relist:
            rows = self._rows()
            self._places = {row.key: place for place, row in enumerate(rows)}
        places = sorted(self._places[key] for key in keys if key in self._places)
        if not places:
            order = (*range(max(near, 0), len(rows)), *reversed(range(min(near, len(rows)))))
            places = next(([n] for n in order if rows[n].kind == "page"), [])
        self.view.when_empty = "No page matches." if self.filter.text() else "No pages yet."
        self.view.show_items(rows, places)
        self._note_open()

    def _keys(self) -> list[str]:
        return [row.key for row in self.view.chosen()]

    def _note_open(self) -> None:
        chosen = self.view.chosen()
        if any(row.kind != "folder" for row in chosen):
            self._open = [row.key for row in chosen if row.kind != "folder"]

    def _picked(self) -> None:
        self._note_open()
        self.moved.emit()

    def _filtered(self) -> None:
        self._show(self._keys(), True, 0)
        self.moved.emit()

    def choose(self, key: str) -> None:
        self.enter([key])
        self.moved.emit()

    def set_closed(self, folder: str, is_closed: bool) -> None:
        self._closed = self._closed | {folder} if is_closed else self._closed - {folder}
        self._context.preferences.put(CLOSED, sorted(self._closed))
        self._show(self._keys(), True, 0)

    def _clicked(self, index: QModelIndex) -> None:
        here = self.view.listings.items[index.row()]
        if here.kind == "folder" and not QApplication.keyboardModifiers():
            self.set_closed(here.folder, not here.is_closed)

    def _pop_up(self, point: QPoint) -> None:
        commands = self.commands()
        if not self.view.indexAt(point).isValid():
            commands = commands._replace(chosen=())
        pop_up(self.view.viewport(), point, commands.choices())

    def _begin_drag(self, pressed: QPoint) -> None:
        chosen = [row for row in self.view.chosen() if row.kind != "clues"]
        if chosen and self.view.indexAt(pressed).isValid() and finish_typing():
            ids = self.commands().ids
            title = counted(len(ids), "page") if len(ids) > 1 else chosen[0].name
            dragging.carry(self.view, Dragged(RECORDS, ids or [chosen[0].key], title))

    def landing(self, dragged: Dragged, point: QPoint) -> Landing | None:
        """Says what dropping the chosen rows at a point of the tree would do."""
        commands, index = self.commands(), self.view.indexAt(point)
        if dragged.what != RECORDS or not set(dragged.ids) <= set(self._keys()):
            return None
        to = self.view.listings.items[index.row()].folder if index.isValid() else ""
        if not commands.can_move(to):
            return None
        if not to:
            return Landing("Move to the top", partial(commands.move, ""))
        box = self.view.visualRect(self.view.listings.index(self._places[f"/{to}"]))
        return Landing("Move here", partial(commands.move, to), box)

    def chosen_ids(self) -> list[str]:
        return [key for key in self._open if key in self._pages]

    def bookmark(self) -> list[str]:
        return [key for key in self._open if key in self._pages or key == CLUES_KEY]

    def page(self) -> SectionPage | None:
        if self._open == [CLUES_KEY] and self._pages:
            from gamemanager.gui.notebook.browsing.clue_list import clue_page  # loads Markdown

            return SectionPage(CLUES_KEY, Bound.draft(None), partial(clue_page, self._context))
        if not self._pages:
            return SectionPage("empty notebook", Bound.draft(None), lambda _: self._welcome())
        return None

    def _welcome(self) -> QWidget:
        def add(template: PageTemplate) -> None:
            self.commands().new_page(template)

        buttons = [
            Button(f"New {spec.name}", partial(add, key), icon=spec.icon)
            for key, spec in TEMPLATES.items()
        ]
        title, about = paragraph("Notebook", "title"), paragraph(ABOUT, "muted")
        return column(title, about, flow(*buttons), STRETCH, gap=12)

    def add_new(self) -> bool:
        self.commands().new_page()
        return True

    def start_filtering(self) -> bool:
        self.filter.setFocus()
        return True
