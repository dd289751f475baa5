"""The players' own dice, typed into the encounter window and the sheets."""

import pytest
from PySide6.QtWidgets import QScrollArea

from gamemanager.gui.preferences import Preferences
from gamemanager.rulesets.nights.model.sheet import SHEET
from tests.gui.systems.nights_fight import open_sheet, told
from tests.gui.test_effort import at_most  # noqa: F401, since it is a fixture
from tests.gui.window_driver import WindowDriver

OFFER = "Do your players roll their own dice?"
PARTY = ("Dana Okafor", "Ilya Brandt", "Ruth Calloway", "Zoë Marsh")


@pytest.fixture
def mixed(program, home):
    Preferences(home).put("players dice", True)
    return program.start()


def started(program, encounter="Cold Storage"):
    program.library.open("Encounters", encounter)
    program.library.click("Start the fight")
    return program.fight


def ilyas_turn(program):
    fight = started(program)
    program.dice.load("d20 15, 1")
    fight.press("Return")
    fight.type("2 20 3 4\n")
    return fight


def test_four_players_initiative_in_four(program, library, at_most):  # noqa: F811
    fight = started(program)
    assert OFFER in fight.text()
    fight.click("I type the players’")
    assert OFFER not in fight.text()
    program.dice.load("d20 10, 1")
    with at_most(4):
        fight.press("Return")
        assert all(fight.all(f"Dice for {name}") for name in PARTY)
        assert "Black Hound ×2 · d20  [10]" in told(fight)
        fight.type("12 20 3 15")
        fight.press("Return")
    order = ["▸ Ilya", "Zoë", "Dana", "Black", "Black", "Ruth", "The"]
    assert all(map(str.startswith, fight.rows("Order"), order))
    program.restart()
    assert program.fight.all("Dice: I type the players’")


def test_a_melee_with_the_players_die_in_three(program, mixed, at_most):  # noqa: F811
    fight = ilyas_turn(program)
    program.dice.load("d8 6, 3")
    with at_most(3):
        fight.press("M", "Return")
        assert "The player’s die\nRolled for you" in fight.text()
        assert "Ilya Brandt · d12 + 4" in fight.text() and "[6][3] = 9" in told(fight)
        assert "Ilya Brandt needs 7 to win, and 9 to win clearly" in fight.text()
        assert "50%" in fight.text()
        fight.type("9")
        fight.press("Return")
    assert "Down" in fight.row("Order", "Black Hound 1")


def test_enter_rolls_an_empty_box_and_a_prompt_survives_a_restart_and_undo(program, mixed):
    fight = started(program)
    program.dice.load("d20 10, 1")
    fight.press("Return")
    program.restart()
    fight = program.fight
    program.dice.load("d20 19, 2")
    fight.type("5\n\n")
    assert (fight.value("Dice for Ilya Brandt"), fight.focus()) == ("19", "Dice for Ruth Calloway")
    fight.type("6\n\n")
    for face, name in zip((5, 19, 6, 2, 10), (*PARTY, "Black Hound ×2"), strict=True):
        assert f"[{face}] {name} initiative" in fight.log()
    fight.press("M", "Return", "Ctrl+Z")
    assert "The player’s die" not in fight.text() and "fights" not in fight.log()
    fight.press("Ctrl+Z")
    assert fight.all("Begin")


def test_half_typed_dice_outlast_a_restart_but_not_their_roll(program, mixed):
    fight = started(program)
    program.dice.load("d20 10, 1")
    fight.press("Return")
    fight.type("2 20 3")
    program.restart()
    fight = program.fight
    assert [fight.value(f"Dice for {name}") for name in PARTY] == ["2", "20", "3", ""]
    fight.type("4\n")
    assert "[3] Ruth Calloway initiative" in fight.log()
    fight.press("M", "Return")
    fight.type("7")
    fight.press("Esc", "M", "Return")
    assert not fight.window.focusWidget().text() and "The player’s die" in fight.text()


def test_a_die_typed_after_a_click_in_the_order_is_not_lost(program, mixed):
    fight = ilyas_turn(program)
    fight.press("M", "Return")
    fight.select("Order", "The Dead")
    fight.type("11\n")
    assert "Ilya Brandt [11]" in fight.log()


def test_one_combatants_dice_are_set_by_key_and_by_menu(program, mixed):
    fight = ilyas_turn(program)
    fight.press("Ctrl+Shift+D")
    assert "Dice rolled" in fight.row("Order", "Ilya Brandt")
    fight.select("Order", "Black Hound 1")
    fight.menu("Combatant", "I type their dice")
    assert "Typed dice" in fight.row("Order", "Black Hound 1")
    assert "dice" not in fight.row("Order", "Black Hound 2").lower()
    program.restart()
    fight = program.fight
    program.dice.load("d12 5")
    fight.press("M", "Return")
    assert "Your dice" in fight.text() and "[5] = 9" in told(fight)
    fight.press("Esc")
    fight.pick("Dice", "Forget")
    assert "Dice rolled" not in fight.row("Order", "Ilya Brandt")


@pytest.mark.parametrize(("saved", "shown"), [(True, "I type my own"), (False, "rolled for me")])
def test_the_first_releases_preference_keeps_its_meaning(program, home, saved, shown):
    Preferences(home).put("own dice", saved)
    program.start()
    fight = started(program)
    assert fight.all(f"Dice: {shown}") and (OFFER in fight.text()) != saved
    fight.click("Begin")
    assert bool(fight.all("Dice for The Dead")) == saved


def test_a_round_of_infinitas_is_one_form(program, mixed):
    fight = started(program, "Over the Rooftops")
    fight.press("Return")
    assert fight.all("Dice for Ilya Brandt") and fight.all("Dice for Zoë Marsh")
    assert "the best total against them" in fight.text()
    fight.type("6 1\n")
    assert "Ilya Brandt [6]" in fight.log() and "Zoë Marsh [1]" in fight.log()


def test_a_sheet_asks_for_a_players_dice(program, mixed):
    sheet = open_sheet(program, "Agents", "Dana Okafor")
    sheet.pick("+ Critical", "Head trauma", "4", "2")
    hurt = SHEET.of(program.record("Dana Okafor")).hurts[-1]
    assert (hurt.name, hurt.dies_in) == ("Head trauma", 4)
    sheet = open_sheet(program, "Agents", "Ilya Brandt")
    sheet.click("Roll Observation")
    panel = sheet.panel()
    assert "The player’s dice" in panel.text() and "needs 1 success" in panel.text()
    panel.press("Esc", "Esc")


def test_a_blasts_odds_do_not_cover_its_list_of_targets(program, library):
    fight = started(program)
    program.dice.load("d20 2, 20, 3, 4, 15, 1")
    fight.press("Return", "T")
    page = fight.window.action_area.page
    view = page.findChild(QScrollArea).viewport()
    room = view.height()
    for name in ("Black Hound 2", "The Dead", "Dana Okafor"):
        fight.within(f"Zone of {name}").click("Shrapnel")
    assert view.height() == room
    assert "Dana Okafor   " in told(WindowDriver(view))
