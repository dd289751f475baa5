"""Rules and tables: editing, pasting, refusal and reset."""

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.model.profiles import GEAR, sheet_of


def copied(library, nth=None):
    library.click("Copy rows", nth)
    return [line.split("\t") for line in QApplication.clipboard().text().splitlines()]


def paste(library, rows, nth=None):
    QApplication.clipboard().setText("\n".join("\t".join(cells) for cells in rows))
    library.click("Paste rows over it", nth)


@pytest.mark.parametrize(
    ("page", "column", "good", "bad"),
    [
        ("Injuries", 2, "77", "soon"),
        ("Gear classes", 2, "77", "many"),
        ("Weapon against weapon", 2, "+7", "99"),
        ("Melee against armour", 1, "+7", "x"),
        ("Ranged against armour", 1, "+7", "x"),
        ("Agencies and roles", 1, "Diver", None),
        ("Family", 1, "Twin", None),
        ("Presets", 1, "7", "x"),
        ("Rolled skills", 1, "duel", None),
    ],
)
def test_a_table_is_edited_pasted_and_reset(library, page, column, good, bad):
    library.open("Rules and tables", page)
    shipped = copied(library)
    assert not library.find("Reset").isEnabled()
    view = {"Agencies and roles": "Roles", "Rolled skills": "Cues"}.get(page, page)
    library.cell(view, 1, column, double=True)
    library.type(good + "\n")
    edited = copied(library)
    assert edited[1][column] == good
    library.click("Reset")
    assert copied(library) == shipped
    paste(library, edited)
    assert copied(library) == edited
    if bad:
        shipped[1][column] = bad
        paste(library, shipped)
        assert library.banner().startswith("Row 2")
        assert copied(library) == edited


def test_a_missing_or_repeated_row_is_named(library):
    library.open("Rules and tables", "Weapon against weapon")
    rows = copied(library)
    paste(library, rows[:-1])
    assert library.banner() == "There is no row for Beast."
    paste(library, [rows[0], *rows])
    assert library.banner() == "Row 2 repeats Unarmed."


def test_gear_classes_are_matched_by_name(program, library):
    library.open("Rules and tables", "Gear classes")
    paste(library, [["revolver", "Pistol", "5"]])
    assert GEAR.of(program.record("Revolver")).magazine == 5
    paste(library, [["Ray gun", "Pistol"]])
    assert library.banner().startswith("Row 1: no weapon")
    axe = program.record("Axe")
    library.cell("Gear classes", 6, 0, double=True)
    library.type("Axe\n")
    assert library.banner() == "Row 7 repeats Axe."
    assert program.record("Axe") == axe


def test_harm_tables_refuse_gaps_and_come_back_when_removed(program, library):
    def tables():
        return sheet_of(program.record("Entropy Survivor")).block.tables

    shipped = tables()
    library.open("Rules and tables", "Harm tables")
    for second in ("12-20", "9-20"):
        paste(library, [["1-10", "Nothing"], [second, "It flees"]], 0)
        assert "row 2" in library.banner().lower()
    paste(library, [["1-10", "Nothing"], ["11-20", "It flees"]], 0)
    assert tables()[0].rows[1].text == "It flees"
    library.click("Remove this table", 0)
    assert not tables()
    library.click("Reset")
    assert tables() == shipped


def test_lists_are_typed_and_reset(library):
    for page, field in (
        ("Names", "Surnames"),
        ("Skills", "Any role"),
        ("Carry and traits", "Traits"),
        ("Secrets", "Secrets"),
    ):
        library.open("Rules and tables", page)
        shipped = library.value(field)
        library.fill(field, "A\nB")
        library.click("Reset")
        assert library.value(field) == shipped


def test_a_fight_under_way_keeps_its_rules(program, library):
    library.open("Encounters", "Over the Rooftops")
    library.click("Start the fight")
    library.open("Rules and tables", "Presets")
    paste(library, [["Fog", "-3"]])
    program.restart()
    fight = program.fight
    assert not fight.all("Fog −3")
    fight.click("Night −2", 0)
    assert fight.find("Roll of Ilya Brandt", kind=QLabel).text() == "d6"


def test_settings_and_the_clock(program, library):
    library.open("Rules and tables", "Settings")
    library.enter("Hours to live", "12")
    assert program.campaign.rulebook.rules(VIOLENCE).hours_to_live == 12
    library.open("Rules and tables", "This campaign")
    library.enter("Clock", "whenever")
    assert library.banner()
    library.enter("Clock", "Day 9, 21:30")
    assert library.find("Day 9, 21:30")
