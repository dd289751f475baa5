"""The monster editor, and the tables that it shares with the rules pages."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListView

from gamemanager.rulesets.violence.model.profiles import sheet_of
from tests.gui.window_driver import settle


def block(program, name):
    return sheet_of(program.record(name)).block


def new_monster(library):
    library.open("Monsters")
    library.click("New monster")


def paste(library, rows):
    QApplication.clipboard().setText(rows)
    library.click("Paste rows over it")


def send_all_harm_to_the_table(library):
    for source in ("Shot", "Melee", "Explosive"):
        for result in ("Injured", "Down"):
            library.pick(f"{source}, {result}", "Rolls on the Harm table")


def test_a_black_hound_can_be_built(program, library):
    new_monster(library)
    library.enter("Evasion", "-4")
    library.enter("Appearing", "2d6")
    library.enter("Melee dice", "2d8")
    library.click("Its opponent always takes an Injury")
    library.pick("Shot, Injured", "Ignores it")
    library.pick("Shot, Down", "Sprawls")
    library.pick("Explosive, Injured", "Is destroyed")
    library.pick("Explosive, Down", "Is destroyed")
    assert block(program, "New monster") == block(program, "Black Hound")


def test_an_entropy_survivor_can_be_built_cell_by_cell(program, library):
    new_monster(library)
    library.click("Always hit, with no roll")
    library.enter("Appearing", "1d6-4")
    library.click("Is dodged, or destroys")
    library.click("Add a table")
    library.enter("Table dice", "d20")
    library.click("+1 for each earlier roll")
    library.click("Add a row")
    for row, column, text in (
        (0, 0, "1-19"),
        (0, 1, "It keeps coming."),
        (1, 1, "It turns away to find an easier meal."),
        (1, 3, "d8 hours"),
    ):
        library.cell("Harm table", row, column, double=True)
        library.type(f"{text}\n")
    send_all_harm_to_the_table(library)
    assert block(program, "New monster") == block(program, "Entropy Survivor")


def test_a_mi_go_can_be_built_from_pasted_rows(program, library):
    library.open("Monsters", "Mi-Go")
    library.click("Copy rows")
    library.click("New monster")
    library.enter("Evasion", "-4")
    library.click("Its own weapon")
    library.enter("Extra Injuries", "1d6")
    library.enter("Firers", "4")
    library.fill("Anything else that its shot does", "Anything there that can burn catches fire.")
    library.enter("Melee dice", "1d12+2")
    library.click("Add a table")
    library.enter("Table dice", "d20")
    library.click("Paste rows over it")
    send_all_harm_to_the_table(library)
    shipped = block(program, "Mi-Go")
    own = replace(shipped, tables=(replace(shipped.tables[0], house=False),))
    assert block(program, "New monster") == own


def test_bad_dice_and_bad_rows_change_nothing(program, library):
    library.open("Monsters", "The Dead")
    before = program.record("The Dead")
    for text, told in (("2d", "is not dice"), ("101d6", "from 1 to 100 dice")):
        library.enter("Melee dice", text)
        assert told in library.banner()
        assert library.value("Melee dice") == "2d6"
    library.fill("Melee dice", "d")
    library.click("Is dodged, or destroys")
    assert "is not dice" in library.banner()
    assert not library.value("Is dodged, or destroys")
    for rows, told in (
        ("1-2\tA\n4-6\tB", "3"),
        ("1-6\tA\tExplodes", "Row 1, Effects"),
        ("", "Copy some rows"),
    ):
        paste(library, rows)
        assert told in library.banner()
    library.cell("Harm table", 0, 3, double=True)
    library.type("soon\n")
    assert "soon" in library.banner()
    assert program.record("The Dead") == before


def test_agents_are_rolled_from_the_lists_as_edited(program, library):
    library.open("Rules and tables")
    for page in reversed(library.find("Rules and tables").listings.items[1:]):
        library.open("Rules and tables", page[1].title)
        assert not (page.ruleset and library.find("Reset").isEnabled())
    library.open("Rules and tables", "Settings")
    library.enter("Experience slots", "7")
    library.open("Rules and tables", "Names")
    library.fill("Given names", "Ann\n")
    library.fill("Surnames", "Oak")
    library.open("Rules and tables", "Agencies and roles")
    paste(library, "Coast Guard\tDiver\tDiving, Boats\tWhistle\tKnife")
    library.press("Ctrl+R")
    seen = [library.value(field) for field in ("Name", "Agency", "Role")]
    assert seen == ["Ann Oak", "Coast Guard", "Diver"]
    assert "0 OF 7" in library.text()
    library.open("Rules and tables", "Names")
    library.click("Reset")
    assert len(library.value("Surnames").splitlines()) > 20


def test_a_new_table_comes_into_view_and_says_that_it_stops_nothing(program, library):
    new_monster(library)
    library.click("Add a table")
    table = library.find("Harm table")
    assert table.visibleRegion().boundingRect().height() == table.height()
    assert "Nothing can stop it" in library.text()
    library.cell("Harm table", 0, 2)
    popup = QApplication.activePopupWidget()  # held, or PySide forgets its children
    choices = popup.findChild(QListView)
    for key in (*[Qt.Key.Key_Down] * 4, Qt.Key.Key_Return):
        QTest.keyClick(choices, key)
    settle()
    assert block(program, "New monster").tables[0].rows[0].effects == ("destroyed",)
    assert "Nothing can stop it" not in library.text()
