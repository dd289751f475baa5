"""The 1001 Nights tab, and the rules that a GM can add to."""

import pytest
from PySide6.QtWidgets import QMenu

from gamemanager.core.ruleset import THREATS
from gamemanager.rulesets.nights.model.sheet import SHEET
from tests.gui.systems.nights_fight import (
    begin,
    dots,
    menu_of,
    offer,
    open_sheet,
    sheet_of,
    successes,
    told,
)

pytestmark = pytest.mark.usefixtures("library")


def test_attributes_skills_specialisations_and_reserves_are_kept(program):
    library = open_sheet(program, "Agents", "Dana Okafor")
    library.dot("Power", 5)
    assert dots(library, "Resilience") == "9 of 9"
    library.dot("Resilience", 4)
    library.dot("Melee", 1)
    library.press("Right", "Right")
    library.click("Specialisations of Melee")
    library.enter("Add a specialisation", "Knives")
    library.type("Fans")
    program.restart()
    sheet = sheet_of(program, "Dana Okafor")
    assert (sheet.unhurt("Power"), sheet.current_resilience, sheet.skills["Melee"]) == (5, 4, 2)
    assert sheet.specialisations["Melee"] == ("Knives", "Fans")


def test_talents_are_listed_by_style_and_wounds_take_effect(program):
    library = open_sheet(program, "Agents", "Dana Okafor")
    listed = menu_of(library, "+ Add a talent")
    assert {"Alley Diplomacy: no talents yet", "Dance Around the Sun: no talents yet"} < {*listed}
    styles = library.find("+ Add a talent").menu().findChildren(QMenu)
    assert sum(len(style.actions()) for style in styles) == 21
    library.pick("+ Add a talent", "The Judge’s Sword", "Her Sword")
    library.pick("Signature weapon", "Knife")
    assert "The Judge’s Sword" in library.card("Her Sword").text()
    library.pick("+ Critical", "Shattered arm")
    library.click("Left")
    library.enter("Time to live", "2 hours")
    assert sheet_of(program, "Dana Okafor").hurts[0].dies_in == 120
    library.click("Treated")
    assert "In recovery" in library.text()
    assert "3 while hurt" in library.card("Co-ordination").text()
    sheet = sheet_of(program, "Dana Okafor")
    assert (sheet.signature, sheet.hurts[0].limb, sheet.total_resilience) == (
        "Knife",
        "left arm",
        6,
    )
    library.click("Remove Shattered arm")
    assert "while hurt" not in library.text()


def test_load_is_counted_and_armour_slots_are_filled(program):
    library = open_sheet(program, "Agents", "Dana Okafor")
    assert "Load: 1.5 of 6 slots" in library.text()
    library.enter("Add gear…", "3 axe")
    assert "Load: 7.5 of 6 slots, which is too much" in library.text()
    library.enter("Add gear…", "Armoured exo")
    library.click("More about Armoured exo")
    library.pick("Slot 2", "Bulky")
    assert "Bulky" in library.card("Armoured exo").text()
    assert not library.all("Slot 3")


def test_a_skill_is_rolled_from_the_sheet_and_a_prayer_is_paid_for(program):
    library = open_sheet(program, "Agents", "Zoë Marsh")
    program.dice.load("d6 1, 2, 3; d6 6, 6, 1")
    library.click("Roll Agility")
    library.click("Pray: +1 Darkness")
    assert "It works, with 2 successes." in told(library)
    library.click("Again…")
    panel = library.panel()
    assert "3d6" in panel.text()
    panel.press("Esc")
    library.open("Rules and tables", "Darkness Points")
    assert library.value("Darkness Points") == "1"


def test_a_violence_check_is_rolled_from_the_sheet(program, library):
    library.open("Agents", "Dana Okafor")
    library.click("Roll a check")
    panel = library.panel()
    program.dice.load("d20 15")
    panel.enter("Difficulty", "12")
    assert "[15] = 15, passes" in told(panel)
    panel.press("Return")
    with pytest.raises(AssertionError, match="no panel"):
        library.panel()


def test_npcs_are_rolled_at_each_threat(program, library):
    library.open("Rules and tables", "NPC threats")
    library.click("Raise Minor attributes")
    library.open("NPCs")
    rolled = []
    for threat in THREATS:
        library.pick("Roll one", threat)
        npc = program.record(library.value("Name"))
        assert npc.inventory
        rolled.append((sum(SHEET.of(npc).attributes.values()), len(SHEET.of(npc).talents)))
    assert rolled == [(11, 0), (13, 0), (16, 3)]


def test_a_monster_has_a_house_profile_that_can_be_changed(program):
    library = open_sheet(program, "Monsters", "Black Hound")
    assert "These figures are ours." in library.text()
    library.enter("Power", "9")
    library.enter("Add a feature", "sharp")
    assert "no feature called “sharp”" in library.banner()
    library.enter("Add a feature", "martial")
    fight = begin(program, "zoe", "hound")
    assert fight.value("Weapon") == "Too many hands"
    assert fight.value("Power +9") and fight.value("Martial +2")


def invent(library, page: str, name: str, effect: str) -> None:
    library.open("Rules and tables", page)
    library.click("New")
    library.type(name)
    library.click("+ Add an effect")
    library.pick("Effect", effect)


def test_the_gms_own_feature_talent_and_injury_change_a_fight(program, library):
    invent(library, "Features", "Serrated", "Cheapens injuries")
    invent(library, "Talents", "Sand Step", "Adds or takes away dice")
    library.pick("Every roll", "Attack")
    library.enter("Add a condition", "On sand")
    invent(library, "Injury table", "Split lip", "Adds or takes away dice")
    library.enter("Number", "-2")
    library.open("Weapons", "Sword")
    library.pick("+ Add a feature", "Serrated")
    library.click("Update the copies")
    open_sheet(program, "NPCs", "Samira Dol").pick("+ Add a talent", "General", "Sand Step")

    fight = begin(program, "samira", "foreman")
    fight.click("On sand")
    assert fight.value("Sand Step +1")
    fight.press("D", "X")
    successes(fight, 1)
    assert offer(fight, "Injury").startswith("Costs 1.")
    fight.press("I")
    fight.pick("Which Injury", "Split lip")
    fight.press("Return", "3", "Return", "N")
    assert fight.value("Split lip −2")


def test_entries_that_could_not_work_are_refused_or_flagged(program, library):
    library.open("Rules and tables", "Features")
    library.click("New")
    for name, reason in (("martial", "none of the others"), ("Mark 2", "its rating")):
        library.enter("Name", name)
        assert reason in library.banner()
    library.fill("Name", "Barbed")
    library.select("Features", "Reach")
    assert library.value("Name") == "Reach"
    assert library.rows("Features")[-1] == "Barbed"
    library.open("Rules and tables", "Injury table")
    library.click("New")
    library.pick("Roll", "25")
    assert library.row("Injuries", "New wound").endswith("25")
    assert library.row("Injuries", "Broken nose") == "Broken nose"


def test_a_wound_table_is_never_left_with_a_gap(library):
    library.open("Rules and tables", "Criticals")
    library.click("Remove")
    assert "nothing would cover a roll of 11" in library.banner()
    assert len(library.rows("Criticals")) == 12


def test_a_table_row_is_tall_enough_for_its_wrapped_text(library):
    library.open("Rules and tables", "Skill list")
    view = library.find("Skills")
    metrics, room = view.fontMetrics(), view.columnWidth(3) - 14  # less the padding and margins
    texts = [view.model().index(row, 3).data() for row in range(view.model().rowCount())]
    heights = [
        view.rowHeight(n) for n, t in enumerate(texts) if metrics.horizontalAdvance(t) > room
    ]
    assert min(heights) >= 2 * metrics.height()
