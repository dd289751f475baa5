"""Provides the window that faces the players, and remembers which monitor it was on."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.gui import theme
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.widgets.layout import WidgetSlot, wrap

MONITOR, FULL, PLACE = (f"players screen/{each}" for each in ("monitor", "full", "place"))
USUAL_SIZE = QSize(1280, 720)
GIVES_BACK_WITHIN = 600  # milliseconds
_FULL_SCREEN = Qt.WindowState.WindowFullScreen


def monitor_name(monitor: QScreen) -> str:
    return " ".join(filter(None, (monitor.model(), monitor.name()))) or "Monitor"


class PlayersWindow(QWidget):
    """Shows one widget, or else black. It has no parent, so it is never minimised with another."""

    closed, resized = Signal(), Signal()

    def __init__(self, preferences: Preferences, beside: QScreen) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle("Players’ screen (F11 fills the screen)")
        self._preferences, self.slot = preferences, WidgetSlot()
        wrap(self, self.slot)
        self._keyboard_from: QWidget | None = None
        self._giving_back = QTimer(self, singleShot=True, interval=GIVES_BACK_WITHIN)
        wanted = preferences.get(MONITOR, "")
        monitor = next((m for m in QGuiApplication.screens() if monitor_name(m) == wanted), None)
        # While it is away from its monitor, that one is still remembered.
        self._is_displaced = bool(wanted) and not monitor
        self._place_on(monitor or beside, preferences.get(PLACE, list[int]()) if monitor else [])
        if monitor and preferences.get(FULL, False):
            self.setWindowState(_FULL_SCREEN)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._monitor_removed)
        self._home = monitor_name(monitor or beside)

    def _place_on(self, monitor: QScreen, saved: list[int]) -> None:
        room = monitor.availableGeometry()
        is_whole = len(saved) == 4 and all(type(n) is int and abs(n) < 10**5 for n in saved)
        place = QRect(*saved).translated(room.topLeft()) & room if is_whole else QRect()
        if place.width() < 160 or place.height() < 90:
            is_shared = len(QGuiApplication.screens()) == 1 or self._is_displaced
            most = room.size() * (0.45 if is_shared else 0.9)
            place.setSize(USUAL_SIZE.scaled(most, Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(room.center())
        self.setScreen(monitor)
        self.setGeometry(place)

    def bring_up(self) -> None:
        if not self.isVisible() or self.isMinimized():
            self._leave_the_keyboard()
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
            self.show()

    def _leave_the_keyboard(self) -> None:
        """Prepares to give the keyboard back, since some desktops hand it over unasked."""
        active = QApplication.activeWindow()
        while active and (opener := active.parentWidget()):  # a panel may be about to close
            active = opener.window()
        self._keyboard_from = active
        self._giving_back.start()

    def changeEvent(self, event: QEvent) -> None:
        is_taken = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if is_taken and self._giving_back.isActive():
            self._giving_back.stop()
            if self._keyboard_from and self._keyboard_from in QApplication.topLevelWidgets():
                self._keyboard_from.activateWindow()
        super().changeEvent(event)

    def fill_monitor(self, monitor: QScreen) -> None:
        active = QApplication.activeWindow()
        if active and active.screen() is not monitor:  # otherwise Esc must reach this window
            self._leave_the_keyboard()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self._place_on(monitor, [])
        self.set_full_screen(True)

    def set_full_screen(self, is_full: bool) -> None:
        self.setWindowState(_FULL_SCREEN if is_full else Qt.WindowState.WindowNoState)
        self._is_displaced = False
        self._remember()

    def _remember(self) -> None:
        if self._is_displaced:
            return
        self._home = monitor_name(self.screen())
        self._preferences.put(MONITOR, self._home)
        self._preferences.put(FULL, self.isFullScreen())
        if not self.isFullScreen():
            place = self.geometry().translated(-self.screen().availableGeometry().topLeft())
            self._preferences.put(PLACE, [place.x(), place.y(), place.width(), place.height()])

    def _monitor_removed(self, monitor: QScreen) -> None:
        """Leaves full screen, in which it would cover the GM's own windows."""
        if monitor_name(monitor) == self._home:
            self._is_displaced = True
            self.setWindowState(Qt.WindowState.WindowNoState)
            if QGuiApplication.screens():
                self._place_on(QGuiApplication.primaryScreen(), [])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = theme.colours().window if self.slot.isVisible() else "black"
            painter.fillRect(self.rect(), QColor(colour))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.set_full_screen(not self.isFullScreen())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (
            event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        ):
            self.set_full_screen(not self.isFullScreen())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._remember()
        self.closed.emit()
