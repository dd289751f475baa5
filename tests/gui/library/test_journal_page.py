"""An evening's page, the entries that a sheet writes, and the strip that a skill's roll leaves."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from gamemanager.gui.actions.roll_strip import RollStrip
from gamemanager.gui.journal.entry_list import EntryList
from gamemanager.gui.library.pages import stored
from gamemanager.rulesets.violence.model import profiles as violence
from tests.app.builders import enrol
from tests.gui.systems.nights_fight import open_sheet
from tests.gui.window_driver import _click_at


def wound(program, who):
    hurt = violence.ViolenceSheet(injuries=(violence.Injury(name="Cut"),))
    stored(program.campaign, who.id).set(violence.SHEET.put(who, hurt))


def texts(program):
    return [each.text for each in program.record("Evening 1").entries]


def test_a_wound_on_a_sheet_is_noted_in_the_same_step(program, library):
    ann, bo = enrol(program.campaign), enrol(program.campaign, "Bo", kind="npc")
    wound(program, bo)
    assert not program.campaign.index.of_kinds(["evening"])
    wound(program, ann)
    sheet = stored(program.campaign, ann.id)
    sheet.set(replace(sheet.value, age=40))
    sheet.set(violence.SHEET.put(sheet.value, violence.ViolenceSheet()))
    assert texts(program) == ["Ann: Injured: Cut", "Ann: Recovered from Cut"]
    program.campaign.undo()
    assert texts(program) == ["Ann: Injured: Cut"]
    assert violence.SHEET.of(program.record("Ann")).injuries


def test_entries_are_marked_struck_copied_and_followed(program, library):
    wound(program, enrol(program.campaign))
    library.press("Ctrl+J")
    library.type("They missed the ledger\nThey found the key\n")
    library.open("Journal", "Evening 1")
    view = library.find("Entries", kind=EntryList)
    corner = view.itemDelegate().text_corner
    eye = QPoint(view.viewport().width() - 12, corner(view.model().index(2, 0)).y() + 8)
    _click_at(view.viewport(), eye)
    library.select("Entries", "Ann: Injured: Cut")
    library.press("Del")
    library.click("Copy the players’ edition…")
    library.panel().click("Copy")
    assert QApplication.clipboard().text() == "Evening 1\n\nDay 1, 08:00\n• They found the key"
    _click_at(view.viewport(), corner(view.model().index(0, 0)) + QPoint(6, 8))
    assert library.value("Name") == "Ann"


def test_a_skills_result_is_kept_at_once_and_a_prayer_replaces_it(program, library):
    library = open_sheet(program, "Agents", "Zoë Marsh")
    program.dice.load("d6 1, 2, 3; d6 6, 6, 1")
    library.click("Roll Agility")
    (failed,) = texts(program)
    library.click("Pray: +1 Darkness")
    (prayed,) = texts(program)
    assert "[3][2][1]" in failed and "[3][2][1]" in prayed and "prays" in prayed
    assert "%%Darkness Points 0 → 1%%" in prayed
    library.find("Result of the roll", kind=RollStrip).timer.timeout.emit()
    assert not library.all("Take it back")
