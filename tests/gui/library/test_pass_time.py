"""One record under three systems, and what time does to it."""

from gamemanager.rulesets.violence.model.profiles import SHEET
from tests.gui.encounters import empty_encounter
from tests.gui.systems.nights_fight import open_sheet, sheet_of, successes

DANA, ILYA = "Dana Okafor", "Ilya Brandt"


def pass_time(library, amount="1", unit="Days"):
    library.click("Pass time")
    panel = library.panel()
    panel.type(amount)
    panel.click(unit)
    return panel


def test_the_preview_follows_each_digit_and_one_undo_takes_it_all_back(program, library):
    library.enter("Add a skill", "Knots")
    before = program.record(DANA)
    library.press("Ctrl+T")
    panel = library.panel()
    assert "Cracked ribs heals in 17 days" in panel.text()
    panel.type("0")
    assert not panel.find("Let it pass").isEnabled()
    panel.fill("How long", "30")
    assert "Cracked ribs has healed" in panel.text()
    assert program.record(DANA) == before
    panel.press("Return")
    library.tab("History")
    assert "Day 31, 08:00" in library.text()
    assert library.find("Day 31, 08:00")
    assert "Cracked ribs has healed" in library.text()
    library.press("Ctrl+Z")
    assert program.record(DANA) == before
    assert "Day 1, 08:00" in library.text()


def test_at_a_pulp_pace_wounds_heal_as_adventures_end(program, library):
    library.open("Rules and tables", "Settings")
    library.click("Pulp")
    panel = pass_time(library, "2", "Months")
    assert "Only the date changes" in panel.text()
    panel.click("Cancel")
    library.menu("Campaign", "End the adventure")
    assert "Cracked ribs" in library.panel().text()
    library.panel().click("Let it pass")
    assert "End of the adventure" in program.record(DANA).history[-1].text


def test_nobody_dies_until_the_gm_says_so(program, library):
    for name in (DANA, ILYA):
        library.open("Agents", name)
        library.enter("Add an injury…", "Gut wound")
        library.click("Critically Injured")
    library.open("Hurt and dying")
    assert library.rows("Records") == [DANA, ILYA]
    panel = pass_time(library)
    panel.press("Return")
    assert f"until you decide for {DANA} and {ILYA}" in panel.text()
    panel.within(f"Fate of {DANA}").click("Is treated")
    assert not panel.find("Let it pass").isEnabled()
    panel.within(f"Fate of {ILYA}").click("Dies")
    assert "Dies, untreated" in panel.text()
    panel.click("Let it pass")
    assert program.record(ILYA).dead
    assert not SHEET.of(program.record(DANA)).dying
    library.press("Ctrl+Z")
    assert not program.record(ILYA).dead
    assert SHEET.of(program.record(DANA)).dying


def test_a_medic_can_roll_to_stop_a_death_clock(program, library):
    open_sheet(program, "Agents", ILYA).pick("+ Critical", "Severed arm")
    panel = pass_time(library, "1", "Hours")
    panel.click("Roll to treat…")
    roll = panel.panel()
    assert roll.value("Medic").startswith("Zoë Marsh")
    roll.press("D")
    successes(roll, 3)
    roll.click("Keep the roll")
    roll.click("Done")
    assert not panel.all("Dies")
    panel.click("Let it pass")
    assert "In recovery" in library.text()


def test_prayer_gives_one_point_and_a_deed_another(program, library):
    open_sheet(program, "Agents", DANA).dot("Fortitude", 2)
    library.click("Pray")
    assert not library.find("Pray").isEnabled()
    assert "More takes a deed or therapy" in library.text()
    library.click("A deed, or therapy…")
    library.panel().type("Fed the strays\n")
    assert sheet_of(program, DANA).current_fortitude == 4
    library.dot("Resilience", 1)
    panel = pass_time(library, "3", "Hours")
    assert "Resilience 1 → 4" in panel.text()
    panel.click("They rest")
    assert "Resilience" not in panel.text()
    panel.click("Cancel")
    library.tab("History")
    assert "Won back Fortitude: Fed the strays" in library.text()


def test_an_experience_outlasts_a_restart_and_can_bring_a_breakdown(program, library):
    for text in ("Four", "Five"):
        library.enter("Record an experience…", text)
    fight = program.begin("dana, ilya", "hound")
    fight.press("Ctrl+E")
    fight.fill(f"Experience for {ILYA}", "The howl")
    fight.fill(f"Experience for {DANA}", "The ring")
    assert "is not recorded" in fight.text()
    fight.within(f"Kind of experience for {DANA}").click("Dictated")
    library = program.restart()
    fight = program.fight
    assert "Broke down: The ring" in fight.text()
    fight.pick(f"Slot for {DANA}", "In place of “Five”")
    assert "Broke down" not in fight.text()
    fight.pick(f"Slot for {DANA}", "The slots are full")
    fight.click("Write to the sheets")
    assert SHEET.of(program.record(ILYA)).experiences[-1].text == "The howl"
    library.open("Hurt and dying")
    assert "broken down" in library.row("Records", DANA).lower()


def test_the_history_takes_and_drops_notes(program, library):
    library.tab("History")
    assert "Nothing yet" in library.text()
    for text in ("Promoted", "Demoted"):
        library.enter("Add to the history…", text)
    library.click("Remove this entry", 0)
    assert [entry.text for entry in program.record(DANA).history] == ["Promoted"]


def test_a_hidden_system_leaves_its_wounds_in_view(program, library):
    library.open("Rules and tables", "This campaign")
    library.click("Violence")
    library.click("1001 Nights")
    library.click("Infinitas")
    assert "at least one rule system" in library.banner()
    assert "Settings" not in library.rows("Rules and tables")
    library.open("Agents", DANA)
    assert "Under Violence: Cracked ribs" in library.text()
    assert library.all("Points")
    empty_encounter(library)
    assert library.value("Rule system") == "Infinitas"


def test_a_prepared_encounter_changes_system_and_keeps_its_roster(program, library):
    library.open("Encounters", "Cold Storage")
    library.pick("Rule system", "1001 Nights")
    library.pick("Rule system", "Infinitas")
    library.click("Start the fight")
    assert len(program.fight.rows("Order")) == 7
    assert program.fight.all("Roll the round")


def test_a_pseudohistorical_fight_with_a_bow_and_a_shield(program, library):
    library.open("Agents", ILYA)
    library.enter("Add gear…", "longbow")
    library.enter("Add gear…", "primitive shield")
    library.pick("Effectiveness", "Effectiveness 3")
    empty_encounter(library)
    library.pick("Rule system", "Pseudohistorical")
    library.enter("Add to Agents", "ilya")
    library.enter("Add to Opposition", "dock foreman")
    library.click("Start the fight")
    fight = program.fight
    program.dice.load("d20 20, 1")
    fight.press("Return", "S")
    fight.pick("Weapon", "Longbow")
    assert fight.value("No shield: Advantage")
    assert fight.value("War bow against unarmoured (house) +3")
    program.dice.load("d20 15; d6 1, 1; d20 2")
    fight.press("Return")
    assert "1 injury" in fight.row("Order", "Dock foreman")
    fight.press("Ctrl+Z", "M")
    assert fight.all("Veteran +3") and fight.value("The only shield +1")
    fight.press("Return")
    assert "The only shield +1" in fight.log()


def test_a_monster_that_was_driven_off_returns(program, library):
    fight = program.begin("dana", "entropy survivor")
    program.dice.load("d20 20; d8 3")
    fight.press("S", "Return", "Ctrl+E")
    assert "driven off until Day 1, 11:00" in fight.text()
    fight.click("Write to the sheets")
    panel = pass_time(library, "2", "Hours")
    assert "returns" not in panel.text()
    panel.click("Raise How long")
    assert "returns to New encounter" in panel.text()
    panel.click("Let it pass")
