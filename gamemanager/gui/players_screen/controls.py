"""Shows the GM what is on the players' screen, and lets them preview, scroll and blank it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from gamemanager.core.text import shortened
from gamemanager.gui import theme
from gamemanager.gui.players_screen.presenter import Presenter
from gamemanager.gui.players_screen.slide_view import SlideView
from gamemanager.gui.players_screen.window import monitor_name
from gamemanager.gui.widgets.basics import (
    Button,
    Callback,
    MenuChoice,
    label,
    menu_button,
    restyle,
    squeezable,
    tipped,
)
from gamemanager.gui.widgets.dialogs import Panel, with_text
from gamemanager.gui.widgets.key_groups import key_group
from gamemanager.gui.widgets.layout import STRETCH, card, column, row, wrap

MIRROR_DELAY = 120  # milliseconds, so that copying the screen never holds up a key press
PANEL_SIZE = (720, 560)


def _icon_button(name: str, icon: str, callback: Callback) -> Button:
    button = tipped(Button("", callback, "flat", icon=icon), name)
    button.setAccessibleName(name)
    return button


class Mirror(QAbstractButton):
    """Shows a small copy of the players' screen."""

    def __init__(self, presenter: Presenter, size: QSize) -> None:
        super().__init__()
        self._presenter, self._size, self.copy = presenter, size, QPixmap()
        self._timer = QTimer(self, singleShot=True, interval=MIRROR_DELAY)
        self._timer.timeout.connect(self._take_copy)
        presenter.changed.connect(self._timer.start)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("What the players see")

    def sizeHint(self) -> QSize:
        return self._size

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._timer.start()

    def _take_copy(self) -> None:
        if self.isVisible():
            self.copy = self._presenter.window.grab().scaled(
                self.size() * self.devicePixelRatioF(),
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        place = QRect()
        place.setSize(self.copy.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            painter.drawPixmap(place, self.copy)
            painter.setPen(theme.colours().named("faint"))
            painter.drawRect(place.adjusted(0, 0, -1, -1))


class _Scrollers(QWidget):
    """Holds the buttons that scroll a slide, and perhaps those that size it."""

    def __init__(self, view: Callable[[], SlideView | None], sizes: bool) -> None:
        super().__init__()
        self._view, self._sizes = view, sizes
        self._scroll = {
            way: _icon_button(f"Scroll {name}", f"chevron-{name}", partial(self._scroll_by, way))
            for way, name in ((-1, "up"), (1, "down"))
        }
        steps = ((-1, "Smaller"), (0, "Fit"), (1, "Larger")) if sizes else ()
        self._size = {way: Button(name, partial(self._enlarge, way)) for way, name in steps}
        wrap(self, row(*self._size.values(), *self._scroll.values(), gap=4 if sizes else 0))

    def _scroll_by(self, way: int) -> None:
        if view := self._view():
            view.scroll_by(way)

    def _enlarge(self, way: int) -> None:
        if view := self._view():
            view.enlarge(way)

    def refresh(self) -> None:
        view = self._view()
        for way, button in self._scroll.items():
            button.setEnabled(bool(view and view.can_scroll(way)))
        for way, button in self._size.items():
            button.setEnabled(bool(view and (not way or view.can_enlarge(way))))
        if not self._sizes:
            self.setVisible(bool(view and (view.can_scroll(-1) or view.can_scroll(1))))


class ScreenStrip(QWidget):
    """Sits in a window's status bar for as long as the players' screen is open."""

    def __init__(self, presenter: Presenter, key: Callable[[], str], update: Callback) -> None:
        super().__init__()
        self._presenter, self._key = presenter, key
        self.setAccessibleName("Players’ screen controls")
        mirror = Mirror(presenter, QSize(with_text(44), with_text(25)))
        tipped(mirror, "Click to see it larger, and to size it.").clicked.connect(self.look)
        mirror.setCursor(Qt.CursorShape.PointingHandCursor)
        self._words = squeezable(label(look="strong"))
        self._scrollers = _Scrollers(lambda: presenter.slide_view, sizes=False)
        self._update = tipped(
            Button("Show the edit…", update, "link"), "The players still see it as it was."
        )
        self._stop = Button("Stop showing", presenter.stop_showing, "flat")
        self._blank = Button("Blank", lambda: presenter.set_blank(not presenter.is_blank), "flat")
        self._blank.wordings = ("Blank", "Unblank")
        more = menu_button("", self._choices, "flat", "dots-horizontal")
        more.setAccessibleName("More for the players’ screen")
        buttons = row(self._update, self._scrollers, self._stop, self._blank, more, gap=0)
        wrap(self, row(mirror, self._words, key_group(buttons), pad=(8, 0, 8, 0)))
        presenter.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        presenter = self._presenter
        told = f"Players see: {shortened(presenter.description, 28)}"
        self._words.setText("Players’ screen is blank" if presenter.is_blank else told)
        restyle(self._words, tone="warning" if presenter.is_blank else "")
        self._scrollers.refresh()
        self._update.setVisible(presenter.is_outdated)
        self._stop.setVisible(presenter.exhibit is not None)
        self._stop.rename("Back to the fight" if presenter.fight else "Stop showing")
        self._blank.rename("Unblank" if presenter.is_blank else "Blank")
        self._blank.rekey(self._key())

    def _choices(self) -> list[MenuChoice]:
        window = self._presenter.window
        choices: list[MenuChoice] = [("See it larger…", self.look), ("", None)]
        for number, monitor in enumerate(QGuiApplication.screens(), 1):
            name = "this monitor" if monitor is self.screen() else f"monitor {number}"
            fill = partial(window.fill_monitor, monitor)
            choices.append((f"Fill {name} ({monitor_name(monitor)})", fill))
        leave = partial(window.set_full_screen, False) if window.isFullScreen() else None
        return [
            *choices,
            ("Leave full screen", leave),
            ("", None),
            ("Close the players’ screen", window.close),
        ]

    def look(self) -> None:
        presenter = self._presenter
        mirror = Mirror(presenter, QSize(320, 180))
        mirror.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        scrollers = _Scrollers(lambda: presenter.slide_view, sizes=True)
        presenter.changed.connect(scrollers.refresh)
        scrollers.refresh()
        content = column((mirror, 1), row(STRETCH, scrollers, STRETCH))
        Panel(self, "What the players see", content, {}, PANEL_SIZE, "Close")


def preview_panel(parent: QWidget, title: str, view: SlideView, show: Callback) -> Panel:
    scrollers = _Scrollers(lambda: view, sizes=False)
    policy = scrollers.sizePolicy()
    policy.setRetainSizeWhenHidden(True)  # or its coming and going would refit the text
    scrollers.setSizePolicy(policy)
    view.moved.connect(scrollers.refresh)
    content = column((card((view, 1), pad=(3, 3, 3, 3)), 1), row(STRETCH, scrollers, STRETCH))
    return Panel(parent, f"Preview: {title}", content, {"Show to the players": show}, PANEL_SIZE)
