"""A user's hands and eyes.

Clicks and keys go in through the window system, so a control that is covered, disabled or behind
a modal panel does not get them, and focus and shortcuts work as they do on a desktop.
"""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from gamemanager.gui.notebook.editing.notes_section import NotesSection
from gamemanager.gui.shell.typing_saver import TypingSaver
from gamemanager.gui.widgets.basics import Banner
from gamemanager.gui.widgets.inputs.pips import Pips

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
CONTROLS = (QAbstractButton, QLineEdit, QPlainTextEdit, QComboBox, QAbstractItemView)


def settle() -> None:
    """Let layouts finish, and delete what the event loop would have."""
    for _ in range(8):  # a change of size climbs one level of nesting each time
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _unmarked(text: str) -> str:
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&").strip(" ✓▾")


def _names(widget: QWidget) -> set[str]:
    shown = _unmarked(widget.text()) if isinstance(widget, QAbstractButton) else ""
    return {widget.accessibleName(), shown} - {""}


def _scroll_to(widget: QWidget, point: QPoint) -> None:
    parent = widget
    while not parent.isWindow():
        parent = parent.parentWidget()
        if isinstance(parent, QScrollArea):
            parent.ensureVisible(0, widget.mapTo(parent.widget(), point).y(), 0, 24)


def _click_at(widget: QWidget, point: QPoint, held=PLAIN, how=QTest.mouseClick, button=LEFT):
    _scroll_to(widget, point)
    window = widget.window()
    place = widget.mapTo(window, point)
    under = window.childAt(place) or window
    notes = widget.parentWidget()  # whose typeset text lies over the box, and passes a click on
    target = notes if isinstance(notes, NotesSection) else widget
    assert under is target or target.isAncestorOf(under), f"{widget} is out of sight"
    how(window.windowHandle(), button, held, place)
    settle()


def choose(path: tuple[str, ...]) -> None:
    for text in path:
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu), "no menu is open"
        actions = {_unmarked(action.text()): action for action in menu.actions()}
        action = actions.get(text) or next(
            (a for name, a in actions.items() if name.startswith(text)), None
        )
        if not (action and action.isEnabled()):
            while popup := QApplication.activePopupWidget():
                popup.close()
            raise AssertionError(f"“{text}” cannot be chosen from {list(actions)}")
        menu.setActiveAction(action)  # opens a submenu, as hovering does
        if not action.menu():
            QTest.keyClick(menu, Qt.Key.Key_Return)
        settle()


class WindowDriver:
    """Works one window, or one part of it. A `what` is a widget, or its accessible name or text."""

    def __init__(self, root: QWidget) -> None:
        self.root = root

    @property
    def window(self):
        return self.root.window()

    # Looking

    def all(self, name: str | None = None, kind=CONTROLS) -> list:
        """The visible controls of that name, from the top of the window down."""
        window = self.window
        found = [
            widget
            for widget in self.root.findChildren(QWidget)
            if isinstance(widget, kind)
            and widget.isVisible()
            and widget.window() is window
            and (name is None or name in _names(widget))
        ]
        return sorted(found, key=lambda w: w.mapTo(window, QPoint()).toTuple()[::-1])

    def find(self, what, nth: int | None = None, kind=CONTROLS):
        if isinstance(what, QWidget):
            return what
        found = self.all(what, kind)
        assert found, f"no “{what}” among {sorted(n for w in self.all() for n in _names(w))}"
        assert nth is not None or len(found) == 1, f"{len(found)} controls are called “{what}”"
        return found[nth or 0]

    def within(self, name: str) -> "WindowDriver":
        """The part with that accessible name, such as the chips under a heading."""
        return WindowDriver(self.find(name, 0, QWidget))

    def card(self, text: str) -> "WindowDriver":
        """The card that has that label on it."""
        widget = next(each for each in self.all(kind=QLabel) if each.text() == text)
        while widget.property("look") != "card":
            widget = widget.parentWidget()
        return WindowDriver(widget)

    def panel(self) -> "WindowDriver":
        """The small window that is open over this one."""
        panels = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        assert panels, "no panel is open"
        return WindowDriver(panels[-1])

    def text(self) -> str:
        """Every visible label, one a line."""
        return "\n".join(label.text() for label in self.all(kind=QLabel))

    def value(self, what, nth: int | None = None) -> str | bool:
        widget = self.find(what, nth)
        if isinstance(widget, QAbstractButton):
            return widget.isChecked()
        if isinstance(widget, QComboBox):
            return widget.currentText()
        return widget.toPlainText() if isinstance(widget, QPlainTextEdit) else widget.text()

    def rows(self, view: str, whole: bool = False) -> list[str]:
        """A list's titles; with `whole`, also each one's second line and badges."""
        model, roles = self.find(view, kind=QAbstractItemView).model(), Qt.ItemDataRole
        role = roles.AccessibleTextRole if whole else roles.DisplayRole
        return [model.index(row, 0).data(role) for row in range(model.rowCount())]

    def row(self, view: str, title: str) -> str:
        return self.rows(view, whole=True)[self._place(view, title)]

    def banner(self) -> str:
        shown = WindowDriver(self.window).all(kind=Banner)
        return shown[0].message.text() if shown else ""

    def log(self) -> str:
        return "\n".join(self.rows("Log"))

    def focus(self) -> str:
        focused = QApplication.focusWidget()
        return focused.accessibleName() if focused else ""

    # Doing

    def reach(self, what, nth: int | None = None, kind=CONTROLS):
        """Bring the window to the front, and scroll the control into view."""
        self.activate()
        widget = self.find(what, nth, kind)
        _scroll_to(widget, widget.rect().center())
        return widget

    def activate(self) -> None:
        if QApplication.activeWindow() is not self.window:
            self.window.activateWindow()
            settle()

    def click(self, what, nth: int | None = None) -> None:
        widget = self.reach(what, nth)
        assert widget.isEnabled(), f"“{what}” is disabled"
        _click_at(widget, QPoint(min(10, widget.width() // 2), widget.height() // 2))

    def press(self, *chords: str) -> None:
        """Keys such as "Return", "N" or "Ctrl+Z", to whatever has the focus."""
        for chord in chords:
            self.activate()
            keys = QKeySequence(chord)[0]
            QTest.keyClick(self.window.windowHandle(), keys.key(), keys.keyboardModifiers())
            settle()

    def type(self, text: str) -> None:
        self.activate()
        handle = self.window.windowHandle()
        for letter in text:
            key = Qt.Key.Key_Return if letter == "\n" else Qt.Key(ord(letter.upper()[0]))
            QTest.sendKeyEvent(QTest.KeyAction.Click, handle, key, letter, PLAIN)
        settle()

    def fill(self, what, text: str, nth: int | None = None) -> None:
        """Type over what a field holds, and pause in it."""
        self.click(self.find(what, nth, (QLineEdit, QPlainTextEdit)))
        self.press("Ctrl+A", *["Backspace"] * (not text))
        self.type(text)
        self.pause()

    def pause(self) -> None:
        """Stop typing for long enough that it is saved, without the wait."""
        for saver in self.window.findChildren(TypingSaver):
            saver.save()
        settle()

    def enter(self, what, text: str, nth: int | None = None) -> None:
        self.fill(what, text, nth)
        self.press("Return")

    def pick(self, what, *path: str, nth: int | None = None) -> None:
        """From a combo box or a button's menu, by the start of the choice's text."""
        widget = self.find(what, nth, (QComboBox, QAbstractButton))
        self.click(widget)
        if not isinstance(widget, QComboBox):
            choose(path)
            return
        texts = [widget.itemText(n) for n in range(widget.count())]
        matches = [t for t in texts if t == path[0]] or [t for t in texts if t.startswith(path[0])]
        assert matches, f"no “{path[0]}” among {texts}"
        view = widget.view()
        view.setCurrentIndex(widget.model().index(texts.index(matches[0]), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        settle()

    def menu(self, title: str, *path: str) -> None:
        self.activate()
        bar = self.window.menuBar()
        action = next(a for a in bar.actions() if _unmarked(a.text()) == title)
        _click_at(bar, bar.actionGeometry(action).center())
        choose(path)

    def tab(self, title: str) -> None:
        bar = self.reach(self.all(kind=QTabBar)[0])
        index = [bar.tabText(n) for n in range(bar.count())].index(title)
        _click_at(bar, bar.tabRect(index).center())

    def select(self, view: str, title: str, held=PLAIN, double: bool = False) -> None:
        self.cell(view, self._place(view, title), 0, held, double)

    def cell(self, view: str, row: int, column: int, held=PLAIN, double: bool = False) -> None:
        widget = self.reach(view, kind=QAbstractItemView)
        index = widget.model().index(row, column)
        widget.scrollTo(index)
        how = QTest.mouseDClick if double else QTest.mouseClick
        _click_at(widget.viewport(), widget.visualRect(index).center(), held, how)

    def dot(self, name: str, number: int) -> None:
        """Click one of a row of dots, counting from 1."""
        pips = self.reach(name, kind=Pips)
        side = pips.height()
        _click_at(pips, QPoint(side * number - side // 2, side // 2))

    def wheel(self, what, nth: int | None = None) -> None:
        widget = self.reach(what, nth)
        place = QPointF(widget.mapTo(self.window, widget.rect().center()))
        QTest.wheelEvent(self.window.windowHandle(), place, QPoint(0, -120))
        settle()

    def open(self, section: str, title: str = "") -> None:
        """In the main window: go to a section, and to a record in it."""
        self.select("Sections", section)
        if title:
            self.select(section if section == "Rules and tables" else "Records", title)

    def _place(self, view: str, title: str) -> int:
        titles = [each.removeprefix("▸ ") for each in self.rows(view)]
        assert title in titles, f"no “{title}” among {titles}"
        return titles.index(title)
