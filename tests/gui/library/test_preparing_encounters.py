"""Preparing an encounter."""

import pytest

from tests.gui.encounters import empty_encounter
from tests.gui.window_driver import SHIFT


@pytest.fixture
def page(library):
    empty_encounter(library)
    return library


def roster(program):
    rows = program.campaign.index
    return [(rows[e.record].name, e.side, e.count) for e in program.record("New encounter").roster]


def test_combatants_are_typed_or_rolled_onto_sides(program, page):
    page.enter("Add to Agents", "zoe")
    page.enter("Add to Opposition", "6 hound")
    assert page.value("Number of Black Hound") == "6"
    program.dice.load("d6 2, 3")
    page.type("2d6 hounds\n")
    assert page.banner() == "2d6 gives 5 Black Hound."
    assert page.value("Number of Black Hound") == "11"
    program.dice.load("d6 1, 2")
    page.click("Roll 2d6")
    page.click("+ Add a side")
    page.enter("Add to Side 3", "foreman")
    page.enter(next(f for f in page.all("Side") if f.text() == "Side 3"), "Cult")
    page.card("Black Hound").pick("Change", "Move to Cult")
    assert roster(program) == [
        ("Zoë Marsh", "Agents", 1),
        ("Black Hound", "Cult", 3),
        ("Dock foreman", "Cult", 1),
    ]


def test_a_bad_line_is_explained_and_left_to_be_mended(program, page):
    for line, told in (
        ("2d hound", "is not dice"),
        ("500 hound", "at most 200"),
        ("0 hound", "at least one"),
        ("huond", "Did you mean Black Hound"),
        ("2 dana", "only one Dana Okafor"),
    ):
        page.enter("Add to Opposition", line)
        assert told in page.banner()
        assert page.value("Add to Opposition") == line
    assert roster(program) == []


def test_one_is_changed_for_this_encounter_which_runs_twice(program, library, page):
    hound = program.record("Black Hound")
    page.enter("Add to Opposition", "3 hound")
    page.pick("Change", "Change one of them")
    page.panel().fill("Name", "Alpha")
    page.panel().fill("Evasion", "-6")
    page.panel().click("Apply")
    page.click("Start the fight")
    first = program.fight
    order = first.rows("Order", whole=True)
    assert ["Evasion −6" in row for row in order] == [False, False, True]
    first.select("Order", "Black Hound 1")
    first.press("Del")
    page.click("Start again")
    assert program.fight.rows("Order", whole=True) == order
    assert len(first.rows("Order")) == 2
    assert len(page.all("Resume")) == 2
    page.click("Discard", nth=0)
    assert "discarded" in program.fight.text()
    assert program.record("Black Hound") == hound
    assert sum("Under way" in row for row in library.rows("Records", whole=True)) == 1
    page.click("Discard")
    assert not any("Under way" in row for row in library.rows("Records", whole=True))


def test_records_are_sent_to_an_encounter_and_missed_when_trashed(program, library):
    library.select("Records", "Ilya Brandt", SHIFT)
    library.pick("Add to encounter", "A new encounter")
    assert roster(program) == [("Dana Okafor", "Agents", 1), ("Ilya Brandt", "Agents", 1)]
    library.open("Agents", "Ilya Brandt")
    library.press("Del")
    library.open("Encounters", "New encounter")
    assert "Ilya Brandt is in the trash" in library.text()
    library.click("Start the fight")
    assert program.fight.rows("Order") == ["Dana Okafor"]
