from gamemanager.app.calendar import events
from gamemanager.app.random_tables import edits
from gamemanager.core.records.record_types import ProgressClock, RandomTable
from tests.gui.notebook.reading import click_words, journal, popover, read
from tests.gui.shell.test_manners import check_for_a_screen_reader
from tests.gui.window_driver import settle


def test_a_link_or_an_embed_rolls_its_table_in_one_click(program, library):
    program.campaign.commit("Add", [edits.with_pasted(RandomTable(name="Talk"), "1. Rain\n2. Fog")])
    read(program, "Pier", "He has heard [[Talk|rumours]].\n\n![[Talk]]\n")
    program.dice.load("d2 2, 1")
    click_words(library, "rumours")
    assert "Fog" in popover(library).text()
    library.click("Roll Talk")
    assert "Rain" in library.text()
    assert [text for _, text, _ in journal(program)] == ["Talk, 2: Fog", "Talk, 1: Rain"]


def test_clocks_and_events_beside_a_page_follow_the_campaign(program, library):
    read(program, "Pier", "![[Police]]\n")
    assert not {"CLOCKS", "COMING UP"} & set(library.text().splitlines())
    program.campaign.commit("Add", [ProgressClock(name="Police")])
    events.add_event(program.campaign, "Spring tide", "in 6 days")
    library.click("Pass time")
    library.panel().click("Let it pass")
    assert {"Spring tide", "in 5 days"} <= set(library.within("Coming up").text().splitlines())
    library.within("Clocks").dot("Segments of Police", 2)
    assert library.text().count("2 of 6") == 2  # in the page and beside it
    library.press("Ctrl+Z")
    assert program.record("Police").filled == 0
    assert library.window.navigator.section.name == "Notebook"


def test_these_screens_can_be_read_aloud(program, library):
    table = edits.with_pasted(RandomTable(name="Talk", no_repeats=True), "1. Rain\n3. Fog")
    clock = ProgressClock(name="Police", every=60, public=True)
    program.campaign.commit("Add", [table, clock])
    event = events.add_event(program.campaign, "Spring tide", "in 6 days")
    for record in (table, clock, event):
        library.window.open_record(record.id)
        settle()
        assert check_for_a_screen_reader(library)
    library.click("Day 1, 08:00")
    assert check_for_a_screen_reader(library)
    library.click("Change the calendar…")
    library.panel().click("My own months")
    assert check_for_a_screen_reader(library.panel())
