"""Provides labels, buttons, menus and the banner. Users' text is never read as markup."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, TypeVar, runtime_checkable

from PySide6 import QtWidgets  # for QStyle, which is slow to load and not needed to start
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSizePolicy,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from gamemanager.core.errors import Problem
from gamemanager.core.text import shortened
from gamemanager.gui import theme
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.key_groups import GroupedButton
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon, themed_icon
from gamemanager.gui.widgets.painting.text_painter import MARK, text_painter
from gamemanager.gui.widgets.use_tracking import note_use

W = TypeVar("W", bound=QWidget)
Callback = Callable[[], object]
# A menu's text, what it does (a list is a submenu), and perhaps the name of its icon.
MenuChoice = (
    tuple[str, "Callback | list[MenuChoice] | None"]
    | tuple[str, "Callback | list[MenuChoice] | None", str]
)
KeyBinding = str | QKeySequence.StandardKey
# Qt's standard Delete is for text, and takes in Ctrl+D. Many Macs have no forward-delete key.
DELETE: tuple[KeyBinding, ...] = ("Del", "Ctrl+Backspace") if sys.platform == "darwin" else ("Del",)
_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly
_BUTTON_INKS = {"primary": "on_accent", "flat": "muted", "add": "muted", "state": "muted"}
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
    """Sets a tooltip, and the same words for a screen reader, which would read out the markup."""
    if as_tip(widget.accessibleDescription()) in ("", widget.toolTip()):
        widget.setAccessibleDescription(text)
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


class Button(GroupedButton):
    """Runs a callback when it is pressed, and can show an icon and its key."""

    def __init__(
        self,
        text: str,
        callback: Callback | None = None,
        look: str = "",
        key: str = "",
        icon: str = "",
    ) -> None:
        super().__init__(caption(text))
        self.key, self.icon_name = key, icon
        self.least = QSize()  # unlike a minimum size, it does not let the text be squeezed
        self.wordings: tuple[str, ...] = ()  # it is as wide as the longest, whichever it shows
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
            self.show_checked(checked)
            attempt(self, callback)
        elif not self.autoExclusive():
            self.setChecked(not checked)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.isVisible():  # or the first half of a double-click has closed its panel
            super().mousePressEvent(event)

    def rename(self, text: str) -> None:
        self.setText(caption(text))
        self.setAccessibleName(text)

    def rekey(self, key: str) -> None:
        if key != self.key:
            self.key = key
            self.updateGeometry()
            self.update()

    def set_icon_name(self, name: str) -> None:
        if name != self.icon_name:
            self.icon_name = name
            self.updateGeometry()
            self.update()

    def _widths(self) -> tuple[int, int, int, int]:
        """Returns the room for the icon, the text, the key and the arrow that marks a menu."""
        font, text = self.font(), self.text().replace("&&", "&")
        side = icon_side(self.fontMetrics())
        return (
            side + (4 if text else 0) if self.icon_name else 0,
            text_painter(font, bold=font.bold()).width(text),
            text_painter(font, theme.SMALL).width(self.key) + 6 if self.key else 0,
            side * 3 // 4
            if self.menu() and (text or not self.icon_name) and "▾" not in text
            else 0,
        )

    def _is_plain(self) -> bool:
        return not (self.key or self.icon_name or self.menu() or MARK.search(self.text()))

    def sizeHint(self) -> QSize:
        if self._is_plain() and not self.wordings:
            return super().sizeHint().expandedTo(self.least)
        self.ensurePolished()
        option = QStyleOptionButton()
        self.initStyleOption(option)
        option.features = QStyleOptionButton.ButtonFeature.None_
        icon, text, key, arrow = self._widths()
        letters = text_painter(self.font(), bold=self.font().bold())
        text = max([text, *(letters.width(each.replace("&&", "&")) for each in self.wordings)])
        inside = QSize(icon + text + key + arrow, self.fontMetrics().height())
        kind = QtWidgets.QStyle.ContentsType.CT_PushButton
        return self.style().sizeFromContents(kind, option, inside, self).expandedTo(self.least)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_plain():
            super().paintEvent(event)
            return
        painter, option = QStylePainter(self), QStyleOptionButton()
        self.initStyleOption(option)
        painter.drawControl(QtWidgets.QStyle.ControlElement.CE_PushButtonBevel, option)
        font, colours, height = self.font(), theme.colours(), self.height()
        icon, text, key, arrow = widths = self._widths()
        left, side = (self.width() - sum(widths)) // 2, icon_side(self.fontMetrics())
        look = self.property("look") or ""
        ink = _BUTTON_INKS.get(look, "text")
        if not self.isEnabled():
            ink = "muted" if look == "primary" else "faint"
        elif look in ("flat", "link") and (self.underMouse() or self.hasFocus()):
            ink = "accent"
        aside = "muted" if ink == "text" else ink
        if icon:
            paint_icon(painter, QRect(left, 0, side, height), self.icon_name, ink)
        painter.setPen(colours.named(ink))
        words = self.text().replace("&&", "&")
        text_painter(font, bold=font.bold()).write(painter, left + icon, 0, height, words)
        left += icon + text
        if key:
            painter.setPen(colours.named(aside))
            text_painter(font, theme.SMALL).write(painter, left + 6, 0, height, self.key)
        if arrow:
            shift = 0 if words else (arrow - side) // 2
            paint_icon(painter, QRect(left + key + shift, 0, side, height), "menu-down", aside)


def remover(what: str, callback: Callback) -> Button:
    button = Button("×", callback, "flat")
    button.removes = True
    name_remover(button, what)
    return button


def name_remover(button: Button, what: str) -> None:
    button.setToolTip(as_tip(f"Remove {what}"))
    button.setAccessibleName(f"Remove {what}")
    button.setAccessibleDescription("The Delete key does this too.")


def sequences(*keys: KeyBinding) -> list[QKeySequence]:
    bound = (
        [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        for key in keys
    )
    return list({s.toString(): s for some in bound for s in some}.values())


def menu_action(
    menu: QMenu, action_id: str, text: str, callback: Callback, *keys: KeyBinding, icon: str = ""
) -> QAction:
    """Adds a command to one of a window's menus, where the user can give it a key.

    The user's key is saved under `action_id`, such as "campaign.open". The id must be unique in
    its window and must never change, while `text` can be reworded freely.
    """
    action = popup_choice(menu, text, callback, icon)
    action.setObjectName(action_id)
    action.setShortcuts(sequences(*keys))
    return action


def popup_choice(menu: QMenu, text: str, callback: Callback, icon: str = "") -> QAction:
    """Adds a choice to a menu that is made afresh each time it opens, and so has no shortcuts."""
    action = menu.addAction(caption(text, 80))
    if icon:
        action.setIcon(themed_icon(icon, "muted"))
    action.triggered.connect(lambda: attempt(menu, callback))
    return action


def fill_on_show(menu: QMenu, choices: Callable[[], Iterable[MenuChoice]]) -> QMenu:
    """Fills a menu each time that it opens.

    A choice with no callback is greyed out, and one with no text is a separator.
    """

    def fill(menu: QMenu, choices: Iterable[MenuChoice]) -> None:
        for text, callback, *named in choices:
            icon = named[0] if named else ""
            if not text:
                menu.addSeparator()
            elif isinstance(callback, list):
                fill(menu.addMenu(themed_icon(icon, "muted"), caption(text)), callback)
            else:
                popup_choice(menu, text, callback or (lambda: None), icon).setEnabled(
                    callback is not None
                )

    def refill() -> None:
        for old in menu.findChildren(QMenu, options=_CHILDREN):
            old.deleteLater()
        menu.clear()
        fill(menu, choices())

    menu.aboutToShow.connect(refill)
    return menu


def menu_button(
    text: str, choices: Callable[[], Iterable[MenuChoice]], look: str = "", icon: str = ""
) -> Button:
    button = Button(text, look=look, icon=icon)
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
        announce(self, text)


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
    note_use(widget)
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
