"""Provides labels, buttons, menus and the banner. Users' text is never read as markup."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, TypeVar, runtime_checkable

from PySide6 import QtWidgets  # for QStyle, which is slow to load and not needed to start
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from gamemanager.core.errors import Problem
from gamemanager.core.text import shortened
from gamemanager.gui import theme
from gamemanager.gui.widgets.text_painter import text_painter

W = TypeVar("W", bound=QWidget)
Callback = Callable[[], object]
MenuChoice = tuple[str, "Callback | list[MenuChoice] | None"]  # in a menu; a list is a submenu
KeyBinding = str | QKeySequence.StandardKey
# Qt's standard Delete is for text, and takes in Ctrl+D. Many Macs have no forward-delete key.
DELETE: tuple[KeyBinding, ...] = ("Del", "Ctrl+Backspace") if sys.platform == "darwin" else ("Del",)
_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly
_AS_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"})


def restyle(widget: W, **properties: str) -> W:
    for name, value in properties.items():
        if (widget.property(name) or "") != value:
            widget.setProperty(name, value)
            if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
                widget.style().unpolish(widget)
                widget.style().polish(widget)
    return widget


def set_shown(widget: QWidget, shown: object) -> None:
    """Shows or hides a widget, without styling and laying out one that is still being built."""
    if not shown or (widget.isHidden() and widget.parentWidget()):
        widget.setVisible(bool(shown))


def as_tip(text: str) -> str:
    return f"<qt>{text.translate(_AS_HTML)}</qt>" if text else ""


def tipped(widget: W, text: str) -> W:
    widget.setToolTip(as_tip(text))
    return widget


def caption(text: str, most: int = 60) -> str:
    """Makes text safe for a button or menu, where & marks a key and a tab starts a shortcut."""
    return shortened(" ".join(text.split()), most).replace("&", "&&")


def label(text: str = "", look: str = "", tone: str = "") -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    return restyle(widget, look=look, tone=tone)


def squeezable(widget: QLabel) -> QLabel:
    """Lets a label shrink, so that a long name in it cannot widen its window."""
    widget.setMinimumWidth(40)
    return widget


def paragraph(text: str = "", look: str = "", tone: str = "") -> QLabel:
    widget = label(text, look, tone)
    widget.setWordWrap(True)
    return squeezable(widget)


def hint(text: str = "") -> QLabel:
    return paragraph(text, "hint")


def badge(text: str, tone: str = "") -> QLabel:
    widget = label(text, "badge", tone)
    widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return widget


@runtime_checkable
class _Typed(Protocol):
    def finish(self) -> bool: ...


@runtime_checkable
class _SavedAtPauses(Protocol):
    def save_text(self) -> bool: ...


def finish_typing() -> bool:
    """Keeps the text in the field that has the focus. Returns False if the text was refused."""
    field = QApplication.focusWidget()
    return field.finish() if isinstance(field, _Typed) else True


def box_to_leave(event: QKeyEvent) -> QWidget | None:
    """Returns the text box that has the focus if the key is Esc, and otherwise None."""
    box = QApplication.focusWidget()
    typed_in = isinstance(box, QLineEdit | QPlainTextEdit)
    return box if typed_in and event.key() == Qt.Key.Key_Escape else None


class Button(QPushButton):
    """Runs a callback when it is pressed, and can show its key."""

    def __init__(
        self, text: str, callback: Callback | None = None, look: str = "", key: str = ""
    ) -> None:
        super().__init__(caption(text))
        self.key = key
        self.least = QSize()  # unlike a minimum size, it does not let the text be squeezed
        self.setAutoDefault(False)
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        restyle(self, look=look)
        if callback:
            self.clicked.connect(lambda: self._do(callback))

    def _do(self, callback: Callback) -> None:
        # A click leaves the focus where it is, so the field being typed in has not been kept yet.
        checked = self.isChecked()
        if finish_typing():
            self.setChecked(checked)
            attempt(self, callback)
        else:
            self.setChecked(not checked)

    def rename(self, text: str) -> None:
        self.setText(caption(text))
        self.setAccessibleName(text)

    def rekey(self, key: str) -> None:
        if key != self.key:
            self.key = key
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        extra = self.fontMetrics().horizontalAdvance(self.key) + 6 if self.key else 0
        return (super().sizeHint() + QSize(extra, 0)).expandedTo(self.least)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.key:
            super().paintEvent(event)
            return
        painter, option = QStylePainter(self), QStyleOptionButton()
        self.initStyleOption(option)
        painter.drawControl(QtWidgets.QStyle.ControlElement.CE_PushButtonBevel, option)
        text, font, colours = self.text().replace("&&", "&"), self.font(), theme.colours()
        letters, small = text_painter(font, bold=font.bold()), text_painter(font, theme.SMALL)
        width = letters.width(text) + 6
        left = (self.width() - width - letters.width(self.key)) // 2 + 1
        inks = ("muted", "on_accent") if self.property("look") == "primary" else ("faint", "text")
        ink = inks[self.isEnabled()]
        painter.setPen(colours.named(ink))
        letters.write(painter, left, 0, self.height(), text)
        painter.setPen(colours.named("muted" if ink == "text" else ink))
        small.write(painter, left + width, 0, self.height(), self.key)


def remover(what: str, callback: Callback) -> Button:
    button = tipped(Button("×", callback, "flat"), f"Remove {what}")
    button.setAccessibleName(f"Remove {what}")
    return button


def sequences(*keys: KeyBinding) -> list[QKeySequence]:
    bound = (
        [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        for key in keys
    )
    return list({s.toString(): s for some in bound for s in some}.values())


def menu_action(
    menu: QMenu, action_id: str, text: str, callback: Callback, *keys: KeyBinding
) -> QAction:
    """Adds a command to one of a window's menus, where the user can give it a key.

    The user's key is saved under `action_id`, such as "campaign.open". The id must be unique in
    its window and must never change, while `text` can be reworded freely.
    """
    action = popup_choice(menu, text, callback)
    action.setObjectName(action_id)
    action.setShortcuts(sequences(*keys))
    return action


def popup_choice(menu: QMenu, text: str, callback: Callback) -> QAction:
    """Adds a choice to a menu that is made afresh each time it opens, and so has no shortcuts."""
    action = menu.addAction(caption(text, 80))
    action.triggered.connect(lambda: attempt(menu, callback))
    return action


def fill_on_show(menu: QMenu, choices: Callable[[], Iterable[MenuChoice]]) -> QMenu:
    """Fills a menu each time that it opens.

    A choice with no callback is greyed out, and one with no text is a separator.
    """

    def fill(menu: QMenu, choices: Iterable[MenuChoice]) -> None:
        for text, callback in choices:
            if not text:
                menu.addSeparator()
            elif isinstance(callback, list):
                fill(menu.addMenu(caption(text)), callback)
            else:
                popup_choice(menu, text, callback or (lambda: None)).setEnabled(
                    callback is not None
                )

    def refill() -> None:
        for old in menu.findChildren(QMenu, options=_CHILDREN):
            old.deleteLater()
        menu.clear()
        fill(menu, choices())

    menu.aboutToShow.connect(refill)
    return menu


def menu_button(text: str, choices: Callable[[], Iterable[MenuChoice]], look: str = "") -> Button:
    button = Button(f"{text} ▾".strip(), look=look)
    button.setAccessibleName(text or "More")
    button.setMenu(fill_on_show(QMenu(button), choices))
    return button


class Banner(QFrame):
    """Says what went wrong, without getting in the way."""

    def __init__(self) -> None:
        super().__init__()
        self.message = paragraph()
        self.problem: Problem | None = None
        self.listeners: list[Callable[[], None]] = []
        self._layout = layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 8, 8, 8)
        layout.addWidget(self.message, 1)
        self._buttons: list[Button] = []
        layout.addWidget(remover("this message", self.hide))
        restyle(self, look="banner").hide()

    def report(self, problem: Problem | None) -> None:
        self.problem = problem
        self.tell(str(problem or ""), "bad")
        for listener in self.listeners:
            listener()

    def tell(
        self, text: str, tone: str = "good", callbacks: Mapping[str, Callback] | None = None
    ) -> None:
        """Shows a message, with a button for each of the `callbacks`."""
        for old in self._buttons:
            old.hide()
            old.deleteLater()
        self._buttons = [Button(name, callback) for name, callback in (callbacks or {}).items()]
        for place, button in enumerate(self._buttons, 1):
            self._layout.insertWidget(place, button)
        self.message.setText(text)
        restyle(self, tone=tone).setVisible(bool(text))


def banner_of(widget: QWidget) -> Banner | None:
    """Returns the banner of a widget's window, or else of the window that opened that one."""
    window: QWidget | None = widget
    while window:
        window = window.window()
        level = [window]
        # Level by level, since a banner is near the top, and a window may hold thousands.
        while level:
            below = (c for each in level for c in each.findChildren(QWidget, options=_CHILDREN))
            level = [child for child in below if not child.isWindow()]
            if banner := next((each for each in level if isinstance(each, Banner)), None):
                return banner
        window = window.parentWidget()
    return None


def attempt(widget: QWidget, callback: Callback) -> bool:
    """Saves any typing, then runs the callback. A Problem is reported in the window's banner."""
    banner = banner_of(widget)
    if banner and not banner.isHidden():
        banner.report(None)
    if isinstance(box := QApplication.focusWidget(), _SavedAtPauses):
        box.save_text()
    try:
        callback()
    except Problem as problem:
        if not banner:
            raise
        banner.report(problem)
        return False
    return True
