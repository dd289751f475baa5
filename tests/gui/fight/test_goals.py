"""Goals and ways out, from the encounter's page to the aftermath."""

import pytest
from PySide6.QtWidgets import QLabel

from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.reading.embed_cards import encounter_card
from tests.gui.encounters import empty_encounter

pytestmark = pytest.mark.usefixtures("library")


def prepared(program, rules="Violence"):
    page = empty_encounter(program.library)
    page.pick("Rule system", rules)
    page.enter("Add to Agents", "dana, ilya")
    page.enter("Add to Opposition", "foreman")
    page.pick("+ Add a goal", "Finish a task")
    page.fill("The task", "Read the <b>ledger")
    page.enter("Successes needed", "1")
    return page


def test_a_task_is_set_on_the_page_and_won_with_two_keys(program):
    page = prepared(program)
    page.click("Surprised: Opposition")
    page.enter("Side", "Team", 0)
    assert "Read the <b>ledger" in page.row("Records", "New encounter")
    page.click("Start the fight")
    fight = program.fight
    program.dice.load("d20 10, 5, 20")
    fight.click("Begin")
    assert "Surprised" in fight.row("Order", "Dock foreman")
    fight.press("Shift+T")
    assert "50%" in fight.text()
    program.dice.load("d20 11")
    fight.press("Return")
    assert "The fight is won for Team." in fight.within("Goals").text()
    fight.press("Ctrl+Z")
    assert "won" not in fight.within("Goals").text()
    fight.within("Goals").pick("Read the <b>ledger", "Add a success")
    fight.within("Goals").click("End the fight")
    assert "Read the <b>ledger (1 of 1 · met)" in fight.text()


def test_a_task_in_a_contest_is_worked_on_from_a_panel(program):
    prepared(program, "Infinitas").click("Start the fight")
    fight = program.fight
    fight.click("Work on the task")
    fight.panel().click("Cancel")
    fight.press("Shift+T")
    panel = fight.panel()
    panel.pick("Who works", "Ilya")
    program.dice.load("d6 4, 4")
    panel.press("Return")
    assert "At the task" in fight.row("Order", "Ilya Brandt")
    assert "It goes to Agents" in fight.text()


def test_a_goal_is_added_in_mid_fight_and_the_ways_out_have_keys(program):
    fight = program.begin("dana, ilya", "foreman")
    fight.press("Shift+G")
    panel = fight.panel()
    panel.pick("+ Add a goal", "Get away")
    panel.click("Apply")
    fight.press("M")
    fight.pick("Target", "Ilya")
    program.dice.load("d12 12, 1")
    fight.press("Return")
    fight.select("Order", "Ilya Brandt")
    fight.press("Shift+C")
    assert "Carried" in fight.row("Order", "Ilya Brandt")
    fight.select("Order", "Dana Okafor")
    fight.press("Shift+F")
    assert "Carried off" in fight.row("Order", "Ilya Brandt")
    assert "The fight is won for Agents." in fight.within("Goals").text()
    fight.select("Order", "Dock foreman")
    fight.press("Shift+S")
    assert "Surrendered" in fight.row("Order", "Dock foreman")
    fight.select("Order", "Dock foreman")
    program.dice.load("d20 3")
    fight.press("Shift+B")
    assert "Dock foreman is back in the fight." in fight.log()


def test_an_embedded_encounter_gives_its_goals(program, qtbot):
    prepared(program)
    encounter = Bound.draft(program.record("New encounter"))
    card = encounter_card(program.workspace.window.context, encounter)
    qtbot.addWidget(card)
    assert "Read the <b>ledger (1 success)" in [each.text() for each in card.findChildren(QLabel)]
