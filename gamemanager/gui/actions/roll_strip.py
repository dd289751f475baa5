"""Shows the result of a roll in a corner of the window, from which it goes by itself."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QMainWindow, QWidget

from gamemanager.app.campaign.campaign import ChangeNotice
from gamemanager.app.fight.sheet_roll import SheetRoll
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.rolls.prompts import DECLINE, Picks
from gamemanager.gui import theme
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import Button, Callback, remover, restyle, tipped
from gamemanager.gui.widgets.dialogs import with_text
from gamemanager.gui.widgets.layout import STRETCH, column, flow, row, wrap
from gamemanager.gui.widgets.painting.log_lines import LogLinesView

WIDTH, EDGE = 480, 16
STAYS, STAYS_WITH_OFFER = 12_000, 60_000  # milliseconds
Listener = Callable[[ChangeNotice], None]


def _stop_listening(listeners: list[Listener], listener: Listener) -> None:
    if listener in listeners:
        listeners.remove(listener)


class RollStrip(QFrame):
    """Never takes the keyboard. It also goes as soon as anything else changes in the campaign.

    `go_on` is called to show the roll as it stands after a button has taken it further.
    """

    def __init__(self, window: QWidget, play: SheetRoll, go_on: Callback, again: Callback) -> None:
        super().__init__(window)
        self._window, self._play, self._go_on = window, play, go_on
        restyle(self, look="card", tone="warning").setAccessibleName("Result of the roll")
        written = [LogLine("{}", (each,), "muted") for each in play.written]
        lines = LogLinesView([*play.lines, *written])
        lines.setFont(theme.styled(self.font(), 1.15))
        options = [each for each in play.offer.options if each.key != DECLINE] if play.offer else []
        buttons = [Button(o.label, partial(self._take_up, o.key), "primary") for o in options]
        if play.offer and play.offer.offers:
            adjust = Button("With modifiers…", partial(self._take_up, ""))
            buttons.append(tipped(adjust, "See its odds and change its modifiers first."))
        buttons += [
            Button("Again…", partial(self._then, again), "flat"),
            Button("Take it back", partial(self._then, play.take_back), "flat"),
        ]
        top = row((lines, 1), column(remover("this result", self.dismiss), STRETCH))
        wrap(self, column(top, flow(*buttons, gap=4), gap=4), (12, 8, 4, 8))
        self.timer = QTimer(self, interval=STAYS_WITH_OFFER if options else STAYS)
        self.timer.timeout.connect(self._expire)
        self.timer.start()
        window.installEventFilter(self)
        listeners, listener = play.campaign.listeners, self._changed
        listeners.append(listener)
        self.destroyed.connect(lambda: _stop_listening(listeners, listener))  # with its window
        self._place()
        self.show()
        announce(self, lines.accessibleName())

    def _take_up(self, key: str) -> None:
        self.dismiss()
        self._play.reopen_offer()
        if key:
            self._play.answer(Picks((key,)))
        self._go_on()

    def _then(self, callback: Callback) -> None:
        self.dismiss()
        callback()

    def _changed(self, notice: ChangeNotice) -> None:
        if not self._play.is_latest:
            self.dismiss()

    def _expire(self) -> None:
        if not (self.underMouse() or self.isAncestorOf(self._window.focusWidget() or self._window)):
            self.dismiss()

    def dismiss(self) -> None:
        _stop_listening(self._play.campaign.listeners, self._changed)
        self._window.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def _place(self) -> None:
        window = self._window
        floor = window.statusBar().y() if isinstance(window, QMainWindow) else window.height()
        width = min(with_text(WIDTH), window.width() - 2 * EDGE)
        self.ensurePolished()
        height = self.heightForWidth(width)
        self.setGeometry(EDGE, floor - height - EDGE, width, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            QTimer.singleShot(0, self, self._place)
        return False


def dismiss_strips(window: QWidget) -> None:
    for strip in window.findChildren(RollStrip, options=Qt.FindChildOption.FindDirectChildrenOnly):
        strip.dismiss()
