"""Provides what the main window, the encounter window and a player's have in common."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import sqrt
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QObject, QSize
from PySide6.QtGui import QActionGroup, QCloseEvent, QResizeEvent
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import QApplication, QBoxLayout, QMainWindow, QMenu, QSplitter, QWidget

from gamemanager import paths
from gamemanager.app.campaign.failures import Damaged, NotSaved
from gamemanager.core.text import dotted, shortened
from gamemanager.gui import theme
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.command_palette import CommandPalette, PaletteEntry
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.shortcuts import Rebindable, Shortcuts
from gamemanager.gui.shell.text_size import add_text_size_menu
from gamemanager.gui.widgets.basics import (
    Banner,
    Button,
    finish_typing,
    label,
    menu_action,
    paragraph,
    restyle,
)
from gamemanager.gui.widgets.dialogs import USUAL_LINE, Panel, with_text
from gamemanager.gui.widgets.layout import LayoutPart, WidgetSlot, column, fill, row

Q = TypeVar("Q", bound=QObject)
USUAL_SIZE, FRAME = (1366, 768), QSize(8, 40)
NARROWEST_MAIN = 560
PALETTE_ID, BLANK_ID = "edit.palette", "players.blank"
BRING_CHANGES = "Bring my changes into it…"
CREDITS = (
    "Violence is by Luke Gearing. Infinitas is by Koen. The 1001 Nights variant of Coriolis is by "
    "Doctor Weather.\n\nThis program is unofficial, and is not affiliated with Free League, who "
    "publish Coriolis. Anything marked “house” is ours, not the authors’.\n\n"
    "It never uses the network."
)


def _form_loader() -> QUiLoader:
    """Makes a loader with no Designer plugins. The forms use none, and loading them is slow."""
    plugin_folders = QCoreApplication.libraryPaths()
    QCoreApplication.setLibraryPaths([])
    loader = QUiLoader()
    QCoreApplication.setLibraryPaths(plugin_folders)
    return loader


class BaseWindow(QMainWindow):
    """Loads its layout from a form in ui/, and restores the size that it had last time."""

    least_scale = 1.0  # of the side panes, on a small screen
    usual_size = USUAL_SIZE
    first_steps = (
        "A first fight, in ten minutes",
        "first-fight",
    )  # a title and a page

    def __init__(self, context: Context, form: str, panes: list[int], grows: int) -> None:
        super().__init__()
        self.context, self._form = context, form
        self.banner, self._saved = Banner(), label("Saved", "hint")
        self.setCentralWidget(_form_loader().load(str(paths.bundled("ui") / f"{form}.ui")))
        self._unsaved, self._why = WidgetSlot(), ""
        self.place("outer", self.banner, self._unsaved)
        self._unsaved.hide()
        context.campaign.file.watchers.append(self.saved)
        self._saved.setIndent(10)
        self.statusBar().addWidget(self._saved)
        self.statusBar().setSizeGripEnabled(False)
        self.banner.listeners.append(self._reported)
        room = self.screen().availableSize()
        self.resize(QSize(*map(with_text, self.usual_size)).boundedTo(room - FRAME))
        self.restoreGeometry(context.preferences.layout(f"{form}/geometry"))
        self._panes = self.part(QSplitter, "panes")
        self._panes.setStretchFactor(grows, 1)
        self._usual_panes, self._main_pane = panes, grows
        self._dragged = self._panes.restoreState(context.preferences.layout(f"{form}/panes"))
        self._panes.splitterMoved.connect(self._pane_dragged)

    def _pane_dragged(self) -> None:
        self._dragged = True

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Grows the side panes with the text and the window, once the main pane has enough room."""
        super().resizeEvent(event)
        if self._dragged or len(self._usual_panes) == 1:
            return
        panes, main, width = self._usual_panes, self._main_pane, self.width()
        roominess = sqrt(max(1, width / with_text(USUAL_SIZE[0])))
        wanted = max(self.least_scale, self.fontMetrics().height() / USUAL_LINE) * roominess
        spare = width - max(width / 2, with_text(NARROWEST_MAIN))
        scale = max(self.least_scale, min(wanted, spare / (sum(panes) - panes[main])))
        sizes = [int(each * scale) for each in panes]
        sizes[main] += width - sum(sizes)
        self._panes.setSizes(sizes)

    def part(self, kind: type[Q], name: str) -> Q:
        found = self.findChild(kind, name)
        assert found, name
        return found

    def place(self, layout: str, *parts: LayoutPart) -> None:
        fill(self.part(QBoxLayout, layout), *parts)

    def menu(self, title: str) -> QMenu:
        menu = QMenu(title, self)
        self.menuBar().addMenu(menu)
        return menu

    def add_common_menus(self) -> QMenu:
        """Adds View and Help, and returns View."""
        view = self.menu("&View")
        colours = QActionGroup(self)
        for choice in theme.CHOICES:
            action = menu_action(
                view,
                f"theme.{choice.lower()}",
                f"{choice} colours",
                partial(self._set_theme, choice),
            )
            action.setCheckable(True)
            colours.addAction(action)

        def tick() -> None:
            chosen = self.context.preferences.get("theme", "System")
            for choice, action in zip(theme.CHOICES, colours.actions(), strict=True):
                action.setChecked(choice == chosen)

        view.aboutToShow.connect(tick)
        add_text_size_menu(view, self.context.preferences)
        helping = self.menu("&Help")
        menu_action(helping, "help.manual", "Manual", self.help, "F1")
        title, page = self.first_steps
        menu_action(helping, "help.first_fight", title, partial(self.read_manual, page))
        menu_action(helping, "help.about", "About Game Manager", self._about)
        return view

    def add_players_actions(self, view: QMenu) -> None:
        players = self.context.players
        blank = "Blank or unblank the players’ screen"
        menu_action(view, BLANK_ID, blank, players.toggle_blank, "F9").setAutoRepeat(False)
        stop = "Stop showing it to the players"
        menu_action(view, "players.stop", stop, players.stop_showing, "Shift+F9")

    def finish_menus(self, edit: QMenu, scope: str, others: Sequence[Rebindable]) -> None:
        """Ends the Edit menu and applies the user's keys, including `others` outside the menus."""
        edit.addSeparator()
        menu_action(
            edit,
            PALETTE_ID,
            "Find a command or a record…",
            lambda: CommandPalette(self, self.palette_entries),
            "Ctrl+K",
        )
        menu_action(edit, "edit.shortcuts", "Keys…", lambda: self.keys.ask())
        self.keys = Shortcuts(self, self.context.preferences, scope, others)

    def help(self) -> None:
        """Shows help for what is on screen, when F1 is pressed."""
        raise NotImplementedError

    def read_manual(self, page: str) -> None:
        from gamemanager.gui.shell import manual  # not needed to start

        manual.show(self, page)

    def palette_entries(self, text: str) -> list[PaletteEntry]:
        """Returns the records that the command palette offers for the typed text."""
        raise NotImplementedError

    def saved(self, remark: str = "") -> None:
        file = self.context.campaign.file
        state, tone = ("Not saved", "bad") if file.unsaved else ("Saved", "")
        restyle(self._saved, tone=tone).setText(dotted(state, shortened(remark, 100)))
        if file.unsaved != self._why:
            self._why = file.unsaved
            self._unsaved.hold(self._unsaved_bar() if file.unsaved else None)
            self._unsaved.setVisible(bool(file.unsaved))

    def _unsaved_bar(self) -> QWidget:
        file = self.context.campaign.file
        told = f"Not saved to “{file.path.name}”: {file.unsaved}. "
        copy = ("Save a copy elsewhere…", self.save_copy)
        if file.is_replaced:
            told += "Your version is the one on show, and neither has been overwritten."
            buttons = [Button(*copy), Button(BRING_CHANGES, self.open_other_version, "primary")]
        elif file.is_locked:
            told += "You can carry on: your edits will be saved as soon as it is free."
            buttons = [Button(*copy)]
        else:
            told += "You can carry on: your edits are kept for as long as the program is open."
            buttons = [Button("Try again", file.try_again), Button(*copy, "primary")]
        bar = row((paragraph(told), 1), *buttons, pad=(12, 8, 8, 8))
        return restyle(bar, look="banner", tone="bad")

    def open_other_version(self) -> None:
        """Moves to the version that has replaced this one, which is kept and offered for import."""
        self.context.open_campaign(self.context.campaign.file.path)

    def save_copy(self) -> bool:
        """Saves a copy. If the campaign's own file cannot be written, work moves to the copy."""
        context, file = self.context, self.context.campaign.file
        finish_typing()
        name = f"{file.path.stem} copy"
        if path := file_dialogs.new_campaign(self, context.preferences, "Save a copy", name):
            file.save_copy(path)
            if file.unsaved:
                context.move_to(path)
            else:
                self.banner.tell(f"Saved a copy as “{path}”.")
        return path is not None

    def _reported(self) -> None:
        if isinstance(self.banner.problem, NotSaved | Damaged):
            restyle(self._saved, tone="bad").setText("The last change was not saved")

    def _set_theme(self, choice: str) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self.context.preferences.put("theme", choice)
        theme.apply(app, choice)

    def _about(self) -> None:
        from importlib.metadata import version  # slow to import, and rarely wanted

        title = f"Game Manager {version('gamemanager')}"
        Panel(self, title, column(paragraph(CREDITS)), {}, cancel="Close")

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()
        if focused := self.focusWidget():
            focused.clearFocus()
        with suppress(ValueError):  # it may be closed twice
            self.context.campaign.file.watchers.remove(self.saved)
        self.remember_layout()
        self.context.players.detach(self)
        super().closeEvent(event)

    def remember_layout(self) -> None:
        self.context.preferences.put_layout(f"{self._form}/geometry", self.saveGeometry())
        if self._dragged:
            self.context.preferences.put_layout(f"{self._form}/panes", self._panes.saveState())
