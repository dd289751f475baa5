"""Names in the window's lists and boxes, and rerolling a character."""

import pytest
from msgspec.structs import replace

from gamemanager.core.records.record_types import Character, Item
from gamemanager.gui.widgets.inputs.choices import containing
from gamemanager.rulesets.violence.model.profiles import SHEET

DANA = "Dana Okafor"


def test_records_and_tags_sort_by_their_numbers(program, library):
    names = ["Scene 2", "Scene 10"]
    program.campaign.commit("Add", [Character(name=n, kind="npc", tags=(n,)) for n in names])
    library.open("NPCs")
    assert [name for name in library.rows("Records") if name in names] == names
    assert [b.text() for b in library.all() if b.accessibleName() in names] == names


@pytest.mark.parametrize("name", ["Rene", "René"])
def test_searching_and_finding_put_the_exact_name_first(program, library, qtbot, name):
    people = [Character(name=n, kind="npc", notes="Rene") for n in ("Abe", "Rene", "René")]
    program.campaign.commit("Add", people)
    library.fill("Search everything", name)
    assert library.rows("Records")[0] == name
    qtbot.waitUntil(lambda: library.value("Name") == name)
    library.open("Agents")
    library.press("Ctrl+K")
    library.panel().type(f"{name}\n")
    assert library.value("Name") == name


def test_suggestions_begin_with_the_exact_name():
    offer = containing(lambda: ["Act 10", "Act 2", "Impact", "Act"])
    assert offer("act") == ["Act", "Act 2", "Act 10", "Impact"]


def test_gear_whose_name_begins_with_a_number_is_not_counted(program, library):
    gear = [Item(name=name, kind="gear") for name in ("10 foot pole", "Foot pole")]
    program.campaign.commit("Add", gear)
    library.open("Agents", DANA)
    library.enter("Add gear…", "10 foot pole")
    library.enter("Add gear…", "2 foot pole")
    carried = [(each.item.name, each.count) for each in program.record(DANA).inventory[-2:]]
    assert carried == [("10 foot pole", 1), ("Foot pole", 2)]


def test_reroll_stands_apart_asks_first_says_what_it_did_and_can_be_undone(program, library):
    def skills():
        return SHEET.of(program.record(DANA)).skills

    library.open("Agents", DANA)
    before = skills()
    assert (
        library.find("Roll").x() < library.find("Add to encounter").x() < library.find("Reroll").x()
    )
    library.pick("Reroll", "Skills and training")
    library.panel().press("Return")  # the safe answer has the focus
    assert skills() == before
    library.pick("Reroll", "Skills and training")
    library.panel().click("Reroll")
    first = skills()
    assert first != before
    assert library.banner() == "Rerolled “Skills and training” for Dana Okafor."
    library.click("Reroll again")
    assert skills() not in (before, first)
    library.click("Undo")
    assert skills() == before


def test_taking_back_a_reroll_leaves_later_edits_alone(program, library):
    library.open("Agents", DANA)
    library.pick("Reroll", "Age")
    library.panel().click("Reroll")
    program.campaign.commit("Edit", [replace(program.record(DANA), role="Pilot")])
    library.click("Undo")
    assert program.record(DANA).role == "Pilot"
    assert "changed since" in library.banner()
