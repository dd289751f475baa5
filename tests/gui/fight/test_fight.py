"""Running a fight: turns, dice, corrections, comings and goings."""

import pytest
from PySide6.QtWidgets import QApplication

from gamemanager.core.combat.commands import Remark

pytestmark = pytest.mark.usefixtures("library")


def test_real_dice_are_typed_checked_and_taken_back(program):
    fight = program.prepare("dana", "3 hound")
    fight.pick("Dice", "Dice: I type my own")
    fight.click("Begin")
    for face, told in (("21", "A d20 cannot show 21"), ("x", "not a die face")):
        fight.enter("Dice for Dana Okafor", face)
        assert told in fight.banner() and fight.focus() == "Dice for Dana Okafor"
    fight.type("3\n1 2\n")
    assert "type 1" in fight.banner() and fight.focus() == "Dice for Black Hound ×3"
    fight.press("Esc")
    fight.click("Begin")
    fight.type("12\n")
    program.dice.load("d20 11")
    fight.click("Roll the rest for me")
    assert fight.rows("Order")[0] == "▸ Dana Okafor"
    assert fight.log().count("initiative") == 2


def test_corrected_copies_keep_their_numbers_and_wounds_through_undo_and_restart(program):
    fight = program.begin("dana", "3 hound")
    untouched = fight.rows("Order", whole=True)
    fight.select("Order", "Black Hound 2", double=True)
    panel = fight.panel()
    panel.click("Sprawled")
    panel.enter("Add an injury…", "Lame")
    panel.fill("Initiative", "25")
    panel.click("Apply")
    assert fight.rows("Order")[0] == "Black Hound 2"
    assert "Initiative: 19 → 25" in fight.log()
    program.restart()
    fight = program.fight
    assert ["1 injury" in fight.row("Order", f"Black Hound {n}") for n in "123"] == [0, 1, 0]
    fight.press("Ctrl+Z")
    assert fight.rows("Order", whole=True) == untouched
    program.restart()
    program.fight.click("Redo")
    assert "Sprawled" in program.fight.row("Order", "Black Hound 2")


def test_joining_leaving_and_reordering_keep_the_turn(program):
    fight = program.begin("dana, ilya", "hound")
    fight.press("N")
    fight.pick("Side to join", "Agents")
    program.dice.load("d20 1")
    fight.press("+")
    fight.type("foreman\n")
    assert "Agents" in fight.row("Order", "Dock foreman")
    fight.select("Order", "Dana Okafor")
    fight.menu("Combatant", "Leave the fight")
    fight.select("Order", "Dock foreman")
    fight.press("Ctrl+Up")
    assert fight.rows("Order") == ["▸ Ilya Brandt", "Dock foreman", "Black Hound"]
    fight.press("O")
    assert "Acting out of turn." in fight.text()
    fight.click("Back to the turn")
    fight.press("N", "N", "Del")
    assert [line for line in fight.rows("Log") if "Round" in line] == ["Round 1", "Round 2"]
    assert "Black Hound" not in fight.rows("Order")


def test_an_empty_fight_is_filled_one_line_after_another(program):
    fight = program.prepare("", "")
    assert "Nobody is here yet" in fight.text()
    fight.press("N", "Return", "Del")
    assert fight.banner() == "Select a combatant first."
    fight.enter("Add a combatant", "dana")
    fight.type("2 hound\n")
    assert fight.rows("Order") == ["Dana Okafor", "Black Hound 1", "Black Hound 2"]
    assert "Round" not in fight.log()


def test_the_log_takes_notes_and_free_rolls_and_a_closed_window_resumes(program, library):
    fight = program.begin("dana", "hound")
    line = "Roll or note… such as “2d6+1”"
    program.dice.load("d6 2, 5")
    fight.enter(line, "2d6+1")
    fight.enter(line, "No one speaks")
    fight.enter(line, "2d0")
    assert "a die has from 1 to 1,000 sides" in fight.banner()
    log = fight.log()
    assert log.endswith("[2][5] + 1 = 8\nNote: No one speaks")
    fight.menu("Encounter", "Copy", "The whole log as text")
    assert QApplication.clipboard().text() == log.replace("\nRound", "\n\nRound")
    fight.menu("Encounter", "Close the window")
    library.click("Resume “New encounter”")
    assert program.fight.log() == log


def test_the_log_stays_at_its_end_when_its_lines_are_set_again(program):
    fight = program.begin("dana", "hound")
    fight.root.fight.do(Remark("The tide comes in. " * 200))
    view = fight.root.log.view
    bar, end = view.verticalScrollBar(), view.verticalScrollBar().maximum()
    view.setFixedWidth(view.width() // 2)
    view.doItemsLayout()
    assert bar.value() == bar.maximum() > end
    bar.setValue(10)
    view.setFixedWidth(view.width() - 20)
    view.doItemsLayout()
    assert bar.value() == 10
