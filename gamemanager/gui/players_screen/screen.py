"""Opens a campaign's one players' screen, and ties it to each of the GM's windows."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.shell.base_window import BLANK_ID, BaseWindow

if TYPE_CHECKING:  # none of these is needed to start
    from gamemanager.app.fight.live_fight import LiveFight
    from gamemanager.app.notebook.exhibits import Exhibit
    from gamemanager.gui.players_screen.presenter import Presenter


class PlayersScreen(QObject):
    """Does what `Context.players` promises."""

    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        self._campaign, self._preferences = campaign, preferences
        self.presenter: Presenter | None = None  # while the screen is open
        self._windows: dict[BaseWindow, LiveFight | None] = {}  # the main window is first
        self._strips: dict[BaseWindow, QWidget] = {}

    def attach(self, window: QWidget, fight: "LiveFight | None" = None) -> None:
        assert isinstance(window, BaseWindow)
        self._windows[window] = fight
        if self.presenter:
            self._add_strip(window, self.presenter)

    def detach(self, window: QWidget) -> None:
        if not isinstance(window, BaseWindow) or window not in self._windows:
            return
        fight = self._windows.pop(window)
        self._strips.pop(window, None)
        if self.presenter and not fight:
            self.presenter.window.close()
        elif self.presenter and self.presenter.fight is fight:
            self.presenter.follow(None)

    def _running_fight(self) -> "LiveFight | None":
        fights = filter(None, reversed(self._windows.values()))
        return next((each for each in fights if not each.state.over), None)

    def open(self, fight: "LiveFight | None" = None) -> None:
        was_open, presenter = self.presenter is not None, self._opened()
        if fight:
            presenter.follow(fight)
            presenter.stop_showing()
            presenter.set_blank(False)
        elif not (presenter.fight or presenter.exhibit):
            presenter.follow(self._running_fight())
        presenter.window.bring_up()
        if was_open:
            presenter.window.raise_()

    def show(self, exhibit: "Exhibit") -> None:
        from gamemanager.app.notebook import showing

        slide = showing.slide_of(self._campaign, exhibit)
        showing.record_showing(self._campaign, exhibit)
        presenter = self._opened()
        presenter.show(exhibit, slide)
        presenter.window.bring_up()

    def preview(self, parent: QWidget, exhibit: "Exhibit") -> None:
        from gamemanager.app.notebook import showing
        from gamemanager.gui.players_screen.controls import preview_panel
        from gamemanager.gui.players_screen.slide_view import view_of

        campaign, revision = self._campaign, self._campaign.revision
        slide = showing.slide_of(campaign, exhibit)

        def show() -> None:
            if revision == campaign.revision or showing.slide_of(campaign, exhibit) == slide:
                self.show(exhibit)
            else:  # it has been edited, and what is shown must be what was previewed
                self.preview(parent, exhibit)

        view = view_of(slide, campaign.picture)
        preview_panel(parent, showing.description(campaign, exhibit), view, show)

    def toggle_blank(self) -> None:
        if self.presenter:
            self.presenter.set_blank(not self.presenter.is_blank)

    def stop_showing(self) -> None:
        if self.presenter:
            self.presenter.stop_showing()

    def _opened(self) -> "Presenter":
        from gamemanager.gui.players_screen.presenter import Presenter

        if not self.presenter:
            main = next(iter(self._windows))
            self.presenter = presenter = Presenter(self._campaign, self._preferences, main.screen())
            presenter.follow(self._running_fight())
            presenter.window.closed.connect(self._closed)
            for window in self._windows:
                self._add_strip(window, presenter)
            _application().focusWindowChanged.connect(self._lend_key)
            self._lend_key()
        return self.presenter

    def _add_strip(self, window: BaseWindow, presenter: "Presenter") -> None:
        from gamemanager.gui.players_screen.controls import ScreenStrip

        def update() -> None:
            if presenter.exhibit:
                self.preview(window, presenter.exhibit)

        self._strips[window] = ScreenStrip(presenter, partial(_blank_key, window), update)
        window.statusBar().addPermanentWidget(self._strips[window])

    def _lend_key(self) -> None:
        """Gives the key that blanks to each window that has no menus, modal ones too."""
        key = QKeySequence(_blank_key(next(iter(self._windows))))
        for window in QApplication.topLevelWidgets():
            if window.isVisible() and not isinstance(window, BaseWindow):
                shortcut = next(
                    (s for s in window.children() if s.objectName() == BLANK_ID), None
                ) or QShortcut(window)
                if isinstance(shortcut, QShortcut):
                    if not shortcut.objectName():
                        shortcut.setObjectName(BLANK_ID)
                        shortcut.setAutoRepeat(False)
                        shortcut.activated.connect(self.toggle_blank)
                    shortcut.setKey(key)

    def _closed(self) -> None:
        presenter, self.presenter = self.presenter, None
        if presenter:
            _application().focusWindowChanged.disconnect(self._lend_key)
            presenter.finish()
        while self._strips:
            strip = self._strips.popitem()[1]
            strip.hide()
            strip.deleteLater()


def _blank_key(window: BaseWindow) -> str:
    return window.keys.current[BLANK_ID]


def _application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app
