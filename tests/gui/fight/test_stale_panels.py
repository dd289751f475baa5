"""A panel that stays open while a fight or an encounter moves on never changes the wrong thing."""

import pytest
from PySide6.QtWidgets import QFrame

from tests.gui.encounters import empty_encounter
from tests.gui.window_driver import WindowDriver

pytestmark = pytest.mark.usefixtures("library")


def late_arrival(program, key):
    """Opens a panel on a legionary who has just joined, and then undoes his joining."""
    fight = program.begin("dana", "foreman")
    fight.enter("Add a combatant", "Legionary")
    fight.select("Order", "Legionary")
    fight.press(key)
    panel = fight.panel()
    panel.fill(*{"E": ("Name", "Sergeant"), "Z": ("Condition, such as “Deafened”", "Deaf")}[key], 0)
    fight.click("Undo")
    return fight, panel


@pytest.mark.parametrize("replaced", [False, True])
@pytest.mark.parametrize("key", "EZ")
def test_a_panel_refuses_somebody_whose_arrival_was_undone(program, key, replaced):
    fight, panel = late_arrival(program, key)
    if replaced:
        fight.enter("Add a combatant", "Ilya")
    before = fight.window.fight.state
    panel.click("Apply")
    assert panel.banner() == "Legionary is no longer in the fight."
    assert fight.window.fight.state == before


def test_what_was_typed_in_it_applies_once_they_are_back(program):
    fight, panel = late_arrival(program, "E")
    panel.click("Apply")
    fight.click("Redo")
    panel.click("Apply")
    assert fight.window.fight.state.fighters[2].name == "Sergeant"


def test_correcting_one_wound_keeps_another_taken_meanwhile(program):
    fight = program.begin("dana", "foreman")
    fight.select("Order", "Dock foreman")
    fight.press("E")
    panel = fight.panel()
    panel.enter("Add an injury…", "Bitten ear")
    program.dice.load("d12 12, 1")
    fight.press("M", "Return")
    (taken,) = fight.window.fight.state.fighters[1].sheet.injuries
    panel.click("Apply")
    names = [each.name for each in fight.window.fight.state.fighters[1].sheet.injuries]
    assert names == [taken.name, "Bitten ear"]


@pytest.mark.parametrize("replaced", [False, True])
def test_the_command_finder_does_not_pick_somebody_who_has_gone(program, replaced):
    fight = program.begin("dana", "foreman")
    fight.enter("Add a combatant", "Legionary")
    fight.press("Ctrl+K")
    finder = fight.panel()
    finder.type("Legionary")
    fight.click("Undo")
    if replaced:
        fight.enter("Add a combatant", "Ilya")
    finder.press("Return")
    assert fight.banner() == "“Legionary” is no longer there to choose."
    assert fight.window.tracker.selected() == []


def test_the_command_finder_presses_the_button_that_it_named(program):
    """The action panel reuses its buttons from turn to turn."""
    fight = program.begin("dana", "hound")
    fight.press("Ctrl+K")
    finder = fight.panel()
    finder.type("Reload")
    fight.click("Next turn")
    finder.press("Return")
    assert fight.banner() == "“Reload” is no longer there to choose."


def ask_for_a_round(library) -> WindowDriver:
    empty_encounter(library)
    for name in ("Legionary", "Dock foreman"):
        library.enter("Add to Opposition", name)
    library.card("Dock foreman").pick("Change", "Arrive in a later round")
    panel = library.panel()
    panel.type("3")
    return panel


def test_a_later_round_goes_to_its_own_line_when_another_is_removed(program, library):
    panel = ask_for_a_round(library)
    library.click("Remove Legionary")
    panel.press("Return")
    assert [entry.arrives for entry in program.record("New encounter").roster] == [3]


def test_a_later_round_is_refused_for_a_line_that_has_gone(program, library):
    panel = ask_for_a_round(library)
    library.click("Remove Dock foreman")
    library.enter("Add to Opposition", "Mi-Go")
    panel.press("Return")
    assert panel.banner() == "Dock foreman is no longer in the encounter."
    assert [entry.arrives for entry in program.record("New encounter").roster] == [1, 1]


def test_a_rolls_result_goes_with_the_panel_that_showed_it(program):
    program.library.open("Encounters", "Over the Rooftops")
    program.library.click("Start the fight")
    fight = program.fight
    fight.select("Order", "Dock foreman")
    fight.press("E")
    panel = fight.panel()
    panel.click("Roll Gunfight")
    assert panel.all("Result of the roll", QFrame)
    panel.click("Cancel")
    fight.press("Ctrl+E")
    fight.click("Write to the sheets")
    assert "The fight is over" in fight.text()
