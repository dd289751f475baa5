"""Clicks and types at random in every open window, and checks that undo is always exact."""

import sys
from random import Random
from unittest import mock

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMainWindow,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from gamemanager.app.library.party import RULES_IN_USE
from gamemanager.app.printouts.printed_marks import PRINTED
from gamemanager.app.rehearsal.remembered import REHEARSALS
from gamemanager.app.transfer.sheet_files.sending import LAST_SENT
from gamemanager.gui.library.sections import SECTIONS
from gamemanager.gui.shell.command_palette import menu_actions, menus_of
from gamemanager.gui.widgets.inputs.pips import Pips
from tests.gui.window_driver import CONTROLS, WindowDriver, settle

WORDS = (
    *("dana", "ilya", "2 hound", "1d4 dead", "legionary", "foreman", "mi-go", "Tallow clerk"),
    *("pistol", "axe", "frag grenade", "carbine", "Firearms", "<b>R&D</b>", "Zoë 日本", "%%x%%"),
    *("0", "1", "3", "6", "20", "–2", "999", "2d6+1", "6 6 1", "d", ""),
    *("[[Dana Okafor]]", "[[Nowhere]] #clue", "# Cellar", "- [ ] a clue", "a wet figure", "3 days"),
)
KEYS = (
    *["Return"] * 8,
    *["Ctrl+Z"] * 5,
    *["Ctrl+Y", "N", "Down", "Tab", "Esc"] * 2,
    *"EZVQOMSCRD123",
    *"AFGHILPTUWXB",
    *(f"Shift+{letter}" for letter in "FSPBCDHLUTG"),
    *("Ctrl+Shift+D", "Ctrl+Shift+P", "Ctrl+Shift+T", "Ctrl+E", "Ctrl+J", "Ctrl+N", "Ctrl+2", "F9"),
    *("Shift+Return", "Up", "Left", "Right", "Space", "Del", "Ctrl+K", "Ctrl+D", "Ctrl+R"),
)
# The system's own dialogs would wait for ever, so each is cancelled.
CANCELLED = {
    "getOpenFileName": lambda *_, **__: ("", ""),
    "getOpenFileNames": lambda *_, **__: ([], ""),
    "getSaveFileName": lambda *_, **__: ("", ""),
    "getExistingDirectory": lambda *_, **__: "",
}
LEFT_ALONE = ("Quit", "Close the window", "Switch to playing a character")
SLOW = ("Rehearse", "Manual", "A first fight", "Print", "Keys…")
MOST_PANELS = 3
NOT_UNDONE = (PRINTED, REHEARSALS, LAST_SENT, RULES_IN_USE)


class UndoWatcher:
    """Remembers how things stood after each step, and compares whenever one is gone back to."""

    def __init__(self, campaign):
        self.campaign, self.compared = campaign, 0
        self._libraries, self._step = {}, 0
        self._states, self._cursors, self._fights = {}, {}, {}
        campaign.listeners.append(self._library_changed)
        self._library_changed(None)

    def _library(self):
        campaign = self.campaign
        keys = (key for key in campaign.setting_keys if key not in NOT_UNDONE)
        settings = {key: campaign.setting(key, object) for key in keys}
        return dict(campaign.json_of(campaign.index)), settings

    def _library_changed(self, _notice):
        with self.campaign.file.reading():
            last = self.campaign.file.history.next(undone=False)
        step = last.id if last else 0
        if step < self._step and step in self._libraries:  # or it is from before the watch
            assert self._library() == self._libraries[step], "The library's undo was not exact."
            self.compared += 1
        self._libraries[step], self._step = self._library(), step

    def follow(self, fight):
        def moved():
            key, cursor = fight.row.id, fight.row.cursor
            if cursor < self._cursors.get(key, 0) and (key, cursor) in self._states:
                assert fight.state == self._states[key, cursor], "A fight's undo was not exact."
                self.compared += 1
            self._states[key, cursor], self._cursors[key] = fight.state, cursor

        if self._fights.get(fight.row.id) is not fight:
            self._fights[fight.row.id] = fight
            fight.listeners.append(moved)
            moved()

    def undo_everything(self, open_fights):
        last = self._library()
        for fight in open_fights:
            while fight.can_undo and not self.campaign.setting(f"fights/{fight.row.id}", str):
                fight.undo()
        undone = 0
        while self.campaign.undoable():
            self.campaign.undo()
            undone += 1
        for _ in range(undone):
            self.campaign.undo(redo=True)
        assert self._library() == last, "The library's redo was not exact."


class RandomUser:
    def __init__(self, program, seed, left_alone=LEFT_ALONE):
        self._program, self._chance, self._left_alone = program, Random(seed), left_alone
        self._window = None
        self.done = []  # each input in words, for finding out what led to a fault

    def play(self, inputs):
        """Returns how many undos were checked. It raises the first exception in any slot."""
        faults, watcher = [], UndoWatcher(self._program.campaign)
        with (
            mock.patch.object(sys, "excepthook", lambda _, fault, __: faults.append(fault)),
            mock.patch.multiple(QFileDialog, **CANCELLED),
            mock.patch.object(QPrintDialog, "exec", lambda _: 0),
        ):
            for _ in range(inputs):
                if self._program.campaign is not watcher.campaign:
                    watcher = UndoWatcher(self._program.campaign)
                for fight in self._fights():
                    watcher.follow(fight)
                self._one_input()
                settle()
                if faults:
                    faults[0].add_note("After:\n" + "\n".join(self.done[-15:]))
                    raise faults[0]
            self._close_all(_windows(QMenu) + _windows(QDialog))
            self._program.library.click("Sections")  # which keeps whatever was being typed
            watcher.undo_everything(self._fights())
            settle()
        if faults:
            raise faults[0]
        return watcher.compared

    def _fights(self):
        return [each.fight for each in self._program.workspace.window.fights.by_fight.values()]

    def _close_all(self, windows):
        for window in windows:
            window.close()
        settle()

    def _one_input(self):
        chance = self._chance
        if popup := QApplication.activePopupWidget():
            self._answer_popup(popup)
            return
        self._close_all(_windows(QDialog)[:-MOST_PANELS][:1])
        windows = _windows(QWidget)
        if self._window not in windows or chance.random() < 0.15:
            self._window = chance.choice(windows)
        hands = WindowDriver(QApplication.activeModalWidget() or self._window)
        hands.activate()
        inputs = [self._click, self._press, self._use_menu, self._undo_under_a_panel, self._go]
        chance.choices(inputs, [24, 16, 4, 1, 2])[0](hands)

    def _go(self, hands):
        """Opens a record in some section, as clicks alone would seldom get so deep."""
        if hands.window is not self._program.workspace.window:
            return
        section = self._chance.choice(SECTIONS).name
        self._note(hands, f"go to {section}")
        hands.open(section)
        for records in hands.all("Records", QAbstractItemView):
            if rows := records.model().rowCount():
                records.setCurrentIndex(records.model().index(self._chance.randrange(rows), 0))

    def _undo_under_a_panel(self, hands):
        """Chance alone would seldom take away the very thing that an open panel is about."""
        lines = [each for each in hands.all("Add a combatant", QLineEdit) if each.isEnabled()]
        if not lines or hands.window.fight.action:
            return
        key = self._chance.choice("EZQ")
        self._note(hands, f"add a combatant, press {key} on them, and undo")
        hands.enter(lines[0], "legionary")
        if not (hands.window.fight.action or QApplication.activePopupWidget()):
            hands.window.tracker.setFocus()
            hands.window.tracker.select(hands.window.fight.state.present[-1].id)
            hands.press(key, "Ctrl+Z")
            self._window = (_windows(QDialog) or [hands.window])[-1]

    def _note(self, hands, what):
        self.done.append(f"{hands.window.windowTitle()}: {what}")

    def _allowed(self, name):
        return not name.replace("&", "").startswith(self._left_alone)

    def _press(self, hands):
        key = self._chance.choice(KEYS)
        focused = QApplication.focusWidget()
        if self._allowed(focused.accessibleName() if focused else "") and not self._finds(hands):
            self._note(hands, f"press {key}")
            keys = QKeySequence(key)[0]
            QTest.keyClick(hands.window.windowHandle(), keys.key(), keys.keyboardModifiers())

    def _finds(self, hands):
        """Whether Ctrl+K's list is showing something that is to be left alone."""
        views = hands.all("Found", QAbstractItemView)
        return any(not self._allowed(each.name) for view in views for each in view.listings.items)

    def _use_menu(self, hands):
        if isinstance(hands.window, QMainWindow):
            actions = [a for menu in menus_of(hands.window) for a, _ in menu_actions(menu, "")]
            self._trigger(hands, actions)

    def _trigger(self, hands, actions):
        if usable := [a for a in actions if a.isEnabled() and self._allowed(a.text())]:
            action = self._chance.choice(usable)
            self._note(hands, f"choose {action.text()}")
            action.trigger()

    def _answer_popup(self, popup):
        if isinstance(popup, QMenu):
            actions = [action for action, _ in menu_actions(popup, "")]
            popup.hide()
            self._trigger(WindowDriver(popup), actions)
            return
        keys = [Qt.Key.Key_Down] * self._chance.randrange(4)
        self.done.append(f"in a list: down {len(keys)}")
        for key in (*keys, self._chance.choice([Qt.Key.Key_Return] * 3 + [Qt.Key.Key_Escape])):
            QTest.keyClick(popup.focusWidget() or popup, key)

    def _click(self, hands):
        chance = self._chance
        controls = [
            each
            for each in hands.all(kind=(*CONTROLS, QTabBar, Pips))
            if each.isEnabled() and self._allowed(each.accessibleName())
        ]
        if not controls:
            return
        weights = [1 if isinstance(each, QAbstractButton | QComboBox) else 3 for each in controls]
        (widget,) = chance.choices(controls, weights)
        if isinstance(widget, QAbstractItemView) and self._finds(hands):
            return
        place = QPoint(*(int(size * chance.uniform(0.1, 0.9)) for size in widget.size().toTuple()))
        is_list = isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView)
        if is_list and (rows := widget.model().rowCount()):
            index = widget.model().index(chance.randrange(rows), 0)
            widget.scrollTo(index)
            place.setY(widget.viewport().mapTo(widget, widget.visualRect(index).center()).y())
        parent = widget
        while parent := parent.parentWidget():
            if isinstance(parent, QScrollArea) and parent.widget().isAncestorOf(widget):
                parent.ensureVisible(*widget.mapTo(parent.widget(), place).toTuple())
        typed = isinstance(widget, QLineEdit | QPlainTextEdit)
        text = chance.choice(WORDS) + chance.choice(["\n", "\n", ""]) if typed else ""
        if widget.accessibleName() == "Find":
            text = text.strip("\n")  # what it finds may be one of those to leave alone
        self._note(hands, f"click {widget.accessibleName()} at {place.toTuple()} {text!r}")
        click = chance.choices([QTest.mouseClick, QTest.mouseDClick], [9, 1])[0]
        window, point = hands.window, widget.mapTo(hands.window, place)
        click(window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
        settle()
        if text and window in _windows(QWidget):
            WindowDriver(window).type(text)


def _windows(kind):
    """The visible windows, in an order that is the same on every run."""
    found = (w for w in QApplication.topLevelWidgets() if w.isVisible() and isinstance(w, kind))
    return sorted(found, key=lambda window: int(window.winId()))
