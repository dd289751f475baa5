"""Where a new GM could go wrong without being told."""

import pdfplumber

from gamemanager.app.campaign.backups import every
from tests.gui.window_driver import SHIFT


def test_the_window_says_when_a_turn_has_passed_by_itself(program, library):
    fight = program.begin("dana, zoë", "foreman")
    fight.press("M")
    program.dice.load("d12 1; d12 12")
    fight.press("Return")
    assert "Dana Okafor can do no more" in fight.text() and "▸ Zoë Marsh" in fight.rows("Order")
    fight.press("C", "Return")
    assert "Has acted. Press N" in fight.text()
    fight.press("N")
    assert "Has acted" not in fight.text() and "can do no more" not in fight.text()


def test_selecting_a_friend_does_not_aim_at_them(program, library):
    fight = program.begin("dana, zoë", "foreman")
    fight.select("Order", "Zoë Marsh")
    assert fight.value("Target") == "Dock foreman"
    fight.pick("Target", "Zoë Marsh")
    assert "on the same side" in fight.text() and fight.find("Fire").isEnabled()


def test_a_monsters_rule_that_hurts_the_winner_is_stated(program, library):
    fight = program.begin("dana", "hound")
    fight.press("M")
    assert "Dana Okafor is hurt, win or lose." in fight.text()
    program.dice.load("d12 12; d8 1, 1")
    fight.press("Return")
    assert "Dana Okafor is hurt, win or lose." in fight.log()


def test_an_encounter_under_way_offers_to_resume(program, library):
    run = program.prepare("dana", "hound").window.fight.row.id
    program.fight.window.close()
    library.open("Encounters", "New encounter")
    library.click("Resume it")
    assert program.fight.window.fight.row.id == run


def test_an_encounter_says_who_has_no_figures_for_its_rules(library):
    library.open("Monsters")
    library.click("New monster")
    library.click("Add a table")
    assert library.value("Shot, Down") == "Rolls on the Harm table"
    library.open("Encounters", "Cold Storage")
    library.enter("Add to Opposition", "New monster")
    assert "No figures" not in library.text()
    library.pick("Rule system", "Infinitas")
    assert library.text().count("No figures under Infinitas") == 1


def test_a_roll_from_a_sheet_can_be_taken_back(program, library):
    before = program.record("Dana Okafor")
    library.pick("Roll", "Under Violence")
    panel = library.panel()
    panel.press("M")
    program.dice.load("d12 1; d12 12")
    panel.press("Return")
    assert "round 0" not in str(program.record("Dana Okafor"))
    assert program.record("Dana Okafor") != before and "written to the sheet" in panel.text()
    panel.click("Take it back")
    assert program.record("Dana Okafor") == before


def test_encounters_print_each_under_its_own_rules(library, choose_file, tmp_path):
    library.open("Encounters", "Cold Storage")
    library.select("Records", "The Spice Dock", SHIFT)
    library.press("Ctrl+P")
    choose_file(tmp_path / "all.pdf")
    library.panel().click("Save as PDF…")
    with pdfplumber.open(tmp_path / "all.pdf") as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages)
    assert all(name in text for name in ("Luke Gearing", "Koen", "Doctor Weather"))


def test_a_section_remembers_its_record_and_home_and_end_work(library):
    library.open("Weapons", "Sword")
    library.open("Monsters")
    library.open("Weapons")
    assert library.value("Name") == "Sword"
    library.select("Records", "Knife")
    library.press("End")
    assert library.value("Name") == library.rows("Records")[-1]


def test_the_first_run_says_that_it_is_an_example_and_quitting_backs_it_up(program, library):
    assert "example campaign" in library.banner()
    library.press("Ctrl+R")
    assert program.restart().banner() == ""
    assert every()
    program.library.menu("Campaign", "Restore a backup…")
    newest = program.library.panel().rows("Backups", whole=True)[0]
    assert newest.startswith("The Harbour Files (My campaign)") and "5 agents" in newest
