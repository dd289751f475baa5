"""Keys on every platform and under every keyboard layout."""

from collections import defaultdict

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit

from gamemanager.core.errors import Problem
from gamemanager.gui.shell import keyboard_layouts
from gamemanager.gui.shell.command_palette import menu_actions, menus_of, title_of
from tests.gui.window_driver import CTRL, PLAIN, settle

# Qt's standard keys, which off screen are always those of one platform.
EVERYWHERE = {
    "New": "Ctrl+N",
    "Open": "Ctrl+O",
    "Print": "Ctrl+P",
    "Find": "Ctrl+F",
    "Copy": "Ctrl+C",
    "Paste": "Ctrl+V",
}
STANDARD = {
    "Windows": {
        "Undo": "Ctrl+Z Alt+Backspace",
        "Redo": "Ctrl+Y Ctrl+Shift+Z Alt+Shift+Backspace",
        "Close": "Ctrl+F4 Ctrl+W",
        "Delete": "Del",
        "Back": "Alt+Left Backspace Back",
        "Forward": "Alt+Right Shift+Backspace Forward",
    },
    "macOS": {
        "Undo": "Ctrl+Z",
        "Redo": "Ctrl+Shift+Z",
        "Close": "Ctrl+W Ctrl+F4",
        "Delete": "Del Meta+D",
        "Back": "Ctrl+[ Ctrl+Left Back",
        "Forward": "Ctrl+] Ctrl+Right Forward",
    },
    "X11": {
        "Undo": "Ctrl+Z F14",
        "Redo": "Ctrl+Shift+Z",
        "Close": "Ctrl+W",
        "Delete": "Del Ctrl+D",
        "Back": "Alt+Left Back",
        "Forward": "Alt+Right Forward",
    },
}


def clashes(window, moves=()):
    users = defaultdict(set)
    for menu in menus_of(window):
        users[QKeySequence.mnemonic(menu.title()).toString()].add(menu.title())
        for action, _ in menu_actions(menu, "", filled=False):
            for key in action.shortcuts():
                users[key.toString()].add(title_of(action))
    for key in moves:
        users[key].add("a move")
    return {key: names for key, names in users.items() if key and len(names) > 1}


@pytest.mark.parametrize("platform", STANDARD)
def test_no_two_commands_of_a_window_share_a_key(program, monkeypatch, platform):
    def bindings(key):
        return [QKeySequence(each) for each in (EVERYWHERE | STANDARD[platform])[key.name].split()]

    monkeypatch.setattr(QKeySequence, "keyBindings", bindings)
    library = program.start()
    assert clashes(library.window) == {}
    fight = program.prepare("dana", "hound").window
    every_move = {key for system in fight.context.systems for key in system.keys.values()}
    assert clashes(fight, every_move | {"D"}) == {}
    assert "Ctrl+D" not in [k.toString() for a in fight._who.changes for k in a.shortcuts()]


def test_rebinding_cannot_give_two_commands_one_key(library):
    keys = library.window.keys
    keys.bind("record.duplicate", "")
    keys.bind("record.roll_agent", "Ctrl+D")
    with pytest.raises(Problem, match="already the key for “Roll an agent”"):
        keys.bind("record.duplicate", "Ctrl+D")
    with pytest.raises(Problem, match="opens the Edit menu"):
        keys.bind("record.duplicate", "Alt+E")
    assert clashes(library.window) == {}


def key_event(letter, scan=0, virtual=0, held=PLAIN):
    return QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), held, scan, virtual, 0, letter)


def strike(hands, letter, scan, held=PLAIN):
    """As X11 reports a key: by its letter in the layout, and by its place on the keyboard."""
    hands.activate()
    QApplication.sendEvent(hands.window.windowHandle(), key_event(letter, scan, held=held))
    settle()


@pytest.fixture
def x11(monkeypatch):
    monkeypatch.setattr(keyboard_layouts, "PLATFORM", "linux")


@pytest.mark.parametrize(("melee", "next_turn", "undo"), ["ьтя", "μνζ"])
def test_letter_keys_work_under_russian_and_greek_layouts(
    program, library, x11, melee, next_turn, undo
):
    fight = program.begin("dana", "hound")
    strike(fight, melee, 58)
    assert fight.value("Melee") is True
    strike(fight, next_turn, 57)
    assert fight.rows("Order")[1].startswith("▸ ")
    strike(fight, undo, 52, CTRL)
    assert fight.rows("Order")[0].startswith("▸ ")


def test_a_russian_letter_in_a_box_is_text_and_ctrl_a_selects_it(program, library, x11):
    fight = program.begin("dana", "hound")
    strike(fight, ".", 61)  # where “/” is
    strike(fight, "т", 57)
    strike(fight, "ф", 38, CTRL)
    assert QApplication.focusWidget().selectedText() == "т"
    assert fight.rows("Order")[0].startswith("▸ ")


def test_a_move_that_was_bound_to_a_russian_letter_keeps_it(program, library, x11):
    fight = program.begin("dana", "hound")
    fight.window.keys.bind("move.melee", "Ж")
    strike(fight, "ж", 47)
    assert fight.value("Melee") is True


@pytest.mark.parametrize(
    ("platform", "event", "key"),
    [
        ("win32", ("ы", 0x1F, 0x53), Qt.Key.Key_S),
        ("darwin", ("ы", 0, 1), Qt.Key.Key_S),
        ("darwin", ("ф", 0, 0), Qt.Key.Key_A),
        ("linux", (";", 24), Qt.Key.Key_Q),  # Greek
        ("linux", ("a", 24), None),  # French
        ("linux", ("ö", 47), None),  # German
        ("linux", (";", 52), None),  # Dvorak
    ],
)
def test_only_a_key_with_no_latin_letter_is_read_by_its_place(monkeypatch, platform, event, key):
    monkeypatch.setattr(keyboard_layouts, "PLATFORM", platform)
    assert keyboard_layouts.latin_key(key_event(*event)) == key


def test_esc_leaves_the_attempt_box_and_keeps_its_text(program, library):
    fight = program.begin("dana", "hound")
    fight.press("C")
    fight.fill("Such as “Pick the lock”", "Climb")
    fight.press("Esc")
    assert not isinstance(QApplication.focusWidget(), QLineEdit)
    assert fight.value("Such as “Pick the lock”") == "Climb"
    fight.press("M")
    assert fight.value("Melee") is True


def test_esc_leaves_every_box_of_a_fight(program, library):
    fight, tried = program.begin("dana", "hound"), set()
    for key in "SRMUTCX":
        fight.press(key)
        for box in fight.all(kind=QLineEdit):
            fight.click(box)
            fight.press("Esc")
            assert fight.focus() == "Order", box.accessibleName()
            tried.add(box.accessibleName())
    assert len(tried) > 3
