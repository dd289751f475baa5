"""Shortcuts are saved by action id, and those that the first release saved by title are kept."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMainWindow, QMenu

from gamemanager.gui.preferences import Preferences
from gamemanager.gui.shell.command_palette import menu_actions, menus_of
from gamemanager.gui.shell.context import MoveKind
from gamemanager.gui.shell.shortcuts import Rebindable, Shortcuts
from gamemanager.gui.widgets.basics import menu_action
from tests.gui.encounters import empty_encounter

# The first release wrote this file, after every command of every window had been given a new key.
RELEASED = Path(__file__).with_name("released_preferences.ini")
# The title that a command had in that release, and the title that it has now.
REWORDED = {"Player view": "Players’ screen"}
SYSTEMS = {"violence": "Violence", "nights": "1001 Nights", "infinitas": "Infinitas"}


@pytest.fixture
def upgraded(program, home):
    shutil.copy(RELEASED, home / "preferences.ini")
    return program.start()


def open_fight(program, system):
    library = program.library
    empty_encounter(library)
    library.pick("Rule system", system)
    library.enter("Add to Agents", "dana")
    library.click("Start the fight")
    return program.fight


@pytest.mark.parametrize("scope", ["library", *SYSTEMS])
def test_every_key_that_the_first_release_saved_is_kept(program, upgraded, home, scope):
    window = (open_fight(program, SYSTEMS[scope]) if scope in SYSTEMS else upgraded).window
    saved = Preferences(home).get(f"keys/{scope}", {})
    wanted = {REWORDED.get(title, title): key for title, key in saved.items()}
    keys = window.keys
    now = {keys.commands[action_id].title: key for action_id, key in keys.current.items()}
    assert len(wanted) > 30
    assert {title: now.get(title) for title in wanted} == wanted
    for menu in menus_of(window):
        for action, _ in menu_actions(menu, "", filled=False):
            assert action.shortcut().toString() == keys.current[action.objectName()]


def test_a_moves_key_from_the_first_release_still_chooses_it(program, upgraded):
    fight = program.begin("dana", "foreman")
    fight.press("C")
    assert "DIFFICULTY" not in fight.text()
    fight.press("Ctrl+Alt+Shift+M")
    assert "DIFFICULTY" in fight.text()


def test_changing_one_key_keeps_the_earlier_ones_and_putting_all_back_lasts(program, upgraded):
    upgraded.window.keys.bind("campaign.quit", "F7")
    library = program.restart()
    current = library.window.keys.current
    assert (current["campaign.quit"], current["campaign.new"]) == ("F7", "Ctrl+Alt+A")
    library.menu("Edit", "Keys…")
    library.panel().click("Put them all back")
    library.panel().click("Close")
    current = program.restart().window.keys.current
    assert (current["campaign.quit"], current["campaign.new"]) == ("Ctrl+Q", "Ctrl+Shift+N")


@pytest.fixture
def menu(qtbot):
    window = QMainWindow()
    qtbot.addWidget(window)
    yield QMenu("File", window)


def shortcuts_of(menu, home, *others):
    return Shortcuts(menu.parent(), Preferences(home), "test", others)


def test_a_key_survives_the_rewording_of_its_command(menu, home):
    menu_action(menu, "file.open", "Open", print)
    shortcuts_of(menu, home).bind("file.open", "F9")
    menu.clear()
    reworded = menu_action(menu, "file.open", "Open a file", print)
    shortcuts_of(menu, home)
    assert reworded.shortcut().toString() == "F9"


def test_a_command_with_no_id_is_refused(menu, home):
    menu.addAction("Open")
    with pytest.raises(ValueError, match="“Open” needs an id"):
        shortcuts_of(menu, home)


def test_two_commands_cannot_share_an_id(menu, home):
    menu_action(menu, "file.open", "Open", print)
    with pytest.raises(ValueError, match="“Open” and “Unlock” share the id"):
        shortcuts_of(menu, home, Rebindable("file.open", "Unlock", "U"))


def test_two_moves_cannot_share_an_id():
    with pytest.raises(ValueError, match="Two moves have the id"):

        class Moves(MoveKind):
            RUN = "move.run", "Run"
            FLEE = "move.run", "Flee"
