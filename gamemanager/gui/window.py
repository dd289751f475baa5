"""What the main window and the encounter window have in common."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QActionGroup, QCloseEvent
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import QApplication, QBoxLayout, QMainWindow, QMenu, QSplitter

from gamemanager import paths
from gamemanager.core.text import dotted
from gamemanager.gui import theme
from gamemanager.gui.keys import Keys
from gamemanager.gui.palette import Found, Palette
from gamemanager.gui.system import Context
from gamemanager.gui.widgets.basics import Banner, item, label, paragraph, restyle, shortened
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.fields import finish_typing
from gamemanager.gui.widgets.layout import Part, column, fill
from gamemanager.storage.file import NotSaved

Q = TypeVar("Q", bound=QObject)
CREDITS = (
    "Violence is by Luke Gearing. Infinitas is by Koen. The 1001 Nights variant of Coriolis is by "
    "Doctor Weather.\n\nThis program is unofficial, and is not affiliated with Free League, who "
    "publish Coriolis. Anything marked “house” is ours, not the authors’.\n\n"
    "It never uses the network."
)


class Window(QMainWindow):
    """Laid out by the form of its name in ui/, and sized as it was last time."""

    def __init__(self, context: Context, form: str, panes: list[int], grows: int) -> None:
        super().__init__()
        self.context, self._form = context, form
        self.banner, self._saved = Banner(), label("Saved", "hint")
        self.setCentralWidget(QUiLoader().load(str(paths.bundled("ui") / f"{form}.ui")))
        self.place("outer", self.banner)
        self._saved.setIndent(10)
        self.statusBar().addWidget(self._saved)
        self.statusBar().setSizeGripEnabled(False)
        self.banner.listeners.append(self._reported)
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
        self.restoreGeometry(context.preferences.layout(f"{form}/geometry"))
        self._panes = self.part(QSplitter, "panes")
        self._panes.setStretchFactor(grows, 1)
        # The side panes grow with the text, but not into the main one's half of the window.
        room = self.width() / 2 / (sum(panes) - panes[grows])
        scale = max(1.0, min(room, self.fontMetrics().height() / 18))
        self._panes.setSizes([int(width * scale) for width in panes])
        self._panes.restoreState(context.preferences.layout(f"{form}/panes"))

    def part(self, kind: type[Q], name: str) -> Q:
        found = self.findChild(kind, name)
        assert found, name
        return found

    def place(self, layout: str, *parts: Part) -> None:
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
            action = item(view, f"{choice} colours", partial(self._set_theme, choice))
            action.setCheckable(True)
            colours.addAction(action)

        def tick() -> None:
            chosen = self.context.preferences.get("theme", "System")
            for choice, action in zip(theme.CHOICES, colours.actions(), strict=True):
                action.setChecked(choice == chosen)

        view.aboutToShow.connect(tick)
        item(self.menu("&Help"), "About Game Manager", self._about)
        return view

    def finish_menus(self, edit: QMenu, scope: str, others: Mapping[str, str]) -> None:
        """`others` are the keys that this window has outside its menus."""
        edit.addSeparator()
        item(edit, "Find a command or a record…", lambda: Palette(self, self.found), "Ctrl+K")
        item(edit, "Keys…", lambda: self.keys.ask())
        self.keys = Keys(self, self.context.preferences, scope, others)

    def found(self, text: str) -> list[Found]:
        """The records that Ctrl+K offers."""
        raise NotImplementedError

    def saved(self, remark: str = "") -> None:
        restyle(self._saved, tone="").setText(dotted("Saved", shortened(remark, 100)))

    def _reported(self) -> None:
        if isinstance(self.banner.problem, NotSaved):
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
        self.context.preferences.put_layout(f"{self._form}/geometry", self.saveGeometry())
        self.context.preferences.put_layout(f"{self._form}/panes", self._panes.saveState())
        super().closeEvent(event)
