"""The example campaign as it ships, with its adventure."""

import pytest

from gamemanager.cli import main
from tests.gui.notebook.reading import click_clue, click_words, shown


@pytest.fixture
def opener():
    return main.opener()


def test_a_first_run_opens_at_the_adventure_and_a_later_one_where_the_gm_was(program, library):
    assert library.value("Name") == "Start here"
    assert library.find("Thu 5 November 1998, 21:00")
    library.window.banner.hide()
    click_words(library, "1. The ice house")
    click_clue(library, 0)
    library = program.restart()
    assert library.value("Name") == "1. The ice house"
    assert "found 5 November" in shown(library).replace("\xa0", " ")


def test_time_that_stopped_at_the_tide_can_go_on_after_the_scene(program, library):
    library.click("Pass time")
    panel = library.panel()
    panel.click("Hours")
    panel.fill("How long", "7")
    panel.click("Let it pass")
    assert library.find("Fri 6 November 1998, 03:40")
    assert program.record("Ortiz is freezing").filled == 6
    library.click("Edit")
    assert not library.banner()
    library.click("Pass time")
    library.panel().click("Go on for 20 minutes")
    library.panel().click("Let it pass")
    assert library.find("Fri 6 November 1998, 04:00")
    assert not any("ribs" in each.text for each in program.record("Evening 1").entries)
    library.click("Pass time")
    assert library.panel().value("Hours") and "stopped early" not in library.panel().text()
    library.panel().click("Cancel")


def test_undo_shows_an_edited_table_but_takes_back_a_roll_in_place(program, library):
    library.open("Tables", "Waterfront talk")
    library.click("Draw without repeats")
    library.click("Draw without repeats")
    library.open("Agents", "Dana Okafor")
    library.press("Ctrl+J")
    library.type("Waterfront talk: 1\n")
    assert program.record("Waterfront talk").rows[0].drawn
    library.menu("Edit", "Undo")
    assert not program.record("Waterfront talk").rows[0].drawn
    assert library.value("Name") == "Dana Okafor"
    library.menu("Edit", "Undo")
    assert library.value("Name") == "Waterfront talk"


def test_the_palette_offers_the_party_before_its_tag(library):
    library.press("Ctrl+K")
    library.panel().type("party\n")
    assert library.window.navigator.section.name == "Party"
