"""Decides what is on the players' screen while it is open."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign, ChangeNotice
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.notebook import showing
from gamemanager.app.notebook.exhibits import ClockExhibit, Exhibit, PassageExhibit
from gamemanager.core.errors import Problem
from gamemanager.gui.players_screen.fight_view import PlayersFightView
from gamemanager.gui.players_screen.slide_view import SlideView, view_of
from gamemanager.gui.players_screen.window import PlayersWindow
from gamemanager.gui.preferences import Preferences


class Presenter(QObject):
    """Shows an exhibit, or else a fight, or else nothing.

    An edit never reaches the screen by itself, since a half-deleted mark would bare a secret.
    Only a clock is kept up to date.
    """

    changed = Signal()

    def __init__(self, campaign: Campaign, preferences: Preferences, beside: QScreen) -> None:
        super().__init__()
        self._campaign, self.window = campaign, PlayersWindow(preferences, beside)
        self.exhibit: Exhibit | None = None
        self.slide_view: SlideView | None = None
        self.fight: LiveFight | None = None
        self.fight_view: PlayersFightView | None = None
        self.is_blank = self.is_outdated = False
        self._revision = campaign.revision
        self.window.slot.hide()
        self.window.resized.connect(self.changed)
        campaign.listeners.append(self._library_changed)

    @property
    def description(self) -> str:
        """Says what is on the screen, in words for the GM alone."""
        if self.is_blank:
            return "Blanked"
        if self.exhibit:
            return showing.description(self._campaign, self.exhibit)
        return "The fight" if self.fight else "Nothing"

    def show(self, exhibit: Exhibit, slide: showing.Slide) -> None:
        self.is_blank = False
        self._put(exhibit, view_of(slide, self._campaign.picture))

    def stop_showing(self) -> None:
        self._put(None, None)

    def _put(self, exhibit: Exhibit | None, view: SlideView | None) -> None:
        old, self.exhibit, self.slide_view, self.is_outdated = self.slide_view, exhibit, view, False
        self._revision = self._campaign.revision
        if view:
            view.moved.connect(self.changed)
        self._refresh(old)

    def follow(self, fight: LiveFight | None) -> None:
        """Makes that the fight that is on show whenever no exhibit is."""
        if fight is self.fight:
            return
        if self.fight:
            self.fight.listeners.remove(self._fight_changed)
        old, self.fight = self.fight_view, fight
        self.fight_view = PlayersFightView(fight) if fight else None
        if fight:
            fight.listeners.append(self._fight_changed)
        self._refresh(old)

    def set_blank(self, is_blank: bool) -> None:
        self.is_blank = is_blank
        self._refresh()

    def _refresh(self, finished: QWidget | None = None) -> None:
        view = None if self.is_blank else self.slide_view or self.fight_view
        self.window.slot.hold(view, lasting=True)
        if finished:
            finished.setParent(None)
            finished.deleteLater()
        self.window.update()
        self.changed.emit()

    def _fight_changed(self) -> None:
        if self.fight_view:
            self.fight_view.refresh()
            self.changed.emit()

    def _library_changed(self, notice: ChangeNotice) -> None:
        exhibit, view, campaign = self.exhibit, self.slide_view, self._campaign
        if not (exhibit and view):
            return
        if isinstance(exhibit, ClockExhibit):
            try:
                if (slide := showing.slide_of(campaign, exhibit)) != view.slide:
                    self._put(exhibit, view_of(slide, campaign.picture))
            except Problem:
                self.stop_showing()
        elif exhibit.record_id in campaign.changed_since(self._revision).records:
            self._revision = campaign.revision
            record, page = campaign.get(exhibit.record_id), showing.whole_page(campaign, exhibit)
            if not record or record.trashed or (page and not page.shown):
                self.stop_showing()
            elif not isinstance(exhibit, PassageExhibit):  # whose place in the text may have moved
                self.is_outdated = self.is_outdated or self._differs(exhibit, view.slide)
                self.changed.emit()

    def _differs(self, exhibit: Exhibit, slide: showing.Slide) -> bool:
        try:
            return showing.slide_of(self._campaign, exhibit) != slide
        except Problem:
            return True

    def finish(self) -> None:
        self.follow(None)
        self.stop_showing()
        if self._library_changed in self._campaign.listeners:
            self._campaign.listeners.remove(self._library_changed)
        self.window.deleteLater()
