"""The example campaign as it ships, with its adventure."""

import pytest

from gamemanager.cli import main
from tests.gui.notebook.reading import click_clue, click_words, point_at, shown
from tests.gui.window_driver import _click_at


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


def test_previews_tell_an_npcs_notes_and_an_events_date(library):
    library.window.banner.hide()
    library.open("Notebook", "2. The night shift")
    assert "Owes money to the wrong people." in point_at(library, "Dock foreman").text()
    library.open("Notebook", "3. The door")
    assert "Fri 6 November 1998, 03:40" in point_at(library, "The lowest tide").text()


def test_typing_replaces_a_templates_prompt(program, library):
    library.pick("New", "Scene")
    library.type("The morgue\nNobody is here.")
    library.pause()
    assert program.record("The morgue").notes.startswith("Nobody is here.\n\n> [!read]")
    box = library.find("Text")
    _click_at(box.viewport(), box.cursorRect(box.document().find("Something")).center())
    library.type("A toe tag")
    library.pause()
    assert "## Clues\n\n- [ ] A toe tag\n" in program.record("The morgue").notes
