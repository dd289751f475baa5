"""Makes letter keys work under keyboard layouts that have no Latin letters, such as Russian."""

import sys
import unicodedata

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import QApplication, QMainWindow

from gamemanager.gui.shell.command_palette import menu_actions, menus_of

PLATFORM: str = sys.platform
# What a US keyboard has at each scan code. X11 and Wayland count from 8.
_BY_SCAN_CODE = {
    code: letter
    for first, letters in ((16, "QWERTYUIOP[]"), (30, "ASDFGHJKL;'`"), (44, "ZXCVBNM,./"))
    for code, letter in enumerate(letters, first)
}
# macOS has no scan codes, but its virtual keys stand for places too.
_BY_MAC_KEY = {
    code: letter
    for first, letters in ((0, "ASDFHGZXCV"), (11, "BQWERYT"), (30, "]OU[IP"), (37, "LJ'K;\\,/NM."))
    for code, letter in enumerate(letters, first)
}
# Greek and Russian layouts put these marks where a key of ours is.
_DISPLACED = {(";", "Q"), (".", "/")}
_GREEK_BLOCK = 0x370  # the first script in Unicode after Latin


def latin_key(event: QKeyEvent) -> Qt.Key | None:
    """Returns the key in the same place on a US keyboard, or None to leave this one as it is."""
    if not 0 < event.key() <= sys.maxunicode:
        return None
    if PLATFORM == "darwin":
        latin = _BY_MAC_KEY.get(event.nativeVirtualKey())
    else:
        latin = _BY_SCAN_CODE.get(event.nativeScanCode() - (0 if PLATFORM == "win32" else 8))
    letter = chr(event.key())
    foreign = (
        event.key() >= _GREEK_BLOCK
        and unicodedata.category(letter)[0] in "LM"
        and "LATIN" not in unicodedata.name(letter, "")
    )
    return Qt.Key(ord(latin)) if latin and (foreign or (letter, latin) in _DISPLACED) else None


class LatinKeys(QObject):
    """Sends a key that matched no shortcut round again, as the Latin key in its place."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        # Only windows are watched: a filter on the application would slow every widget's events.
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key, held, modifiers = latin_key(event), event.modifiers(), Qt.KeyboardModifier
        control = bool(held & modifiers.ControlModifier)
        if key is None or (control and held & modifiers.AltModifier):  # AltGr, on Windows
            return False
        text, again = "" if control else event.text(), event.isAutoRepeat()
        override = QKeyEvent(QEvent.Type.ShortcutOverride, key, held, text, again)
        override.ignore()
        QApplication.sendEvent(watched, override)
        if override.isAccepted() or not _run_shortcut(QKeySequence(override.keyCombination())):
            QApplication.sendEvent(watched, QKeyEvent(QEvent.Type.KeyPress, key, held, text, again))
        return True


def _run_shortcut(keys: QKeySequence) -> bool:
    """Does what the active window's menus have on that key. Returns whether they have anything."""
    window, focused = QApplication.activeWindow(), QApplication.focusWidget()
    if not isinstance(window, QMainWindow) or QApplication.activePopupWidget():
        return False
    actions: list[QAction] = list(focused.actions()) if focused else []
    for menu in menus_of(window):
        if QKeySequence.mnemonic(menu.title()) == keys:
            window.menuBar().setActiveAction(menu.menuAction())
            return True
        actions += [
            action
            for action, _ in menu_actions(menu, "", filled=False)
            if action.shortcutContext() == Qt.ShortcutContext.WindowShortcut
        ]
    action = next((a for a in actions if a.isEnabled() and keys in a.shortcuts()), None)
    if action:
        action.trigger()
    return action is not None
