"""Gear that cannot be used, gear that gives dice, and the pools on a sheet, from the window."""

import pytest

from gamemanager.app.campaign.rulebook import HIDDEN
from gamemanager.core.records.record_types import Encounter
from gamemanager.rulesets.nights.model.gear import GEAR
from tests.gui.fight.test_player_view import everything, watch
from tests.gui.systems.nights_fight import begin, open_sheet, successes
from tests.gui.window_driver import WindowDriver
from tests.rulesets.nights.scripted_fight import person

pytestmark = pytest.mark.usefixtures("library")
WARNING = "Dana Okafor cannot use the Carbine under 1001 Nights: it has no ammunition type."


def give_carbine(program):
    library = open_sheet(program, "Agents", "Dana Okafor")
    library.enter("Add gear…", "Carbine")
    return library


def technology(program):
    return GEAR.of(program.record("Dana Okafor").inventory[-1].item).technology


def test_giving_a_carbine_asks_for_its_ammunition(program):
    library = give_carbine(program)
    assert "Which ammunition does the Carbine take?" in library.text()
    assert "No ammunition type" in library.row("Records", "Dana Okafor")
    library.click("Vulcan")
    assert technology(program) == "Vulcan"
    assert "ammunition type" not in library.text() + library.row("Records", "Dana Okafor")


def test_a_fight_warns_of_it_and_asks_too(program):
    give_carbine(program)
    fight = begin(program, "dana", "the dead")
    program.library.open("Encounters", "New encounter")
    assert WARNING in program.library.text()
    assert "No ammunition type" in fight.row("Order", "Dana Okafor")
    fight.click("Ammunition")
    fight.click("Thermal")
    fight.click("Load it")
    assert "No ammunition type" not in fight.row("Order", "Dana Okafor")


def test_a_rehearsal_warns_of_it(program, monkeypatch):
    monkeypatch.setattr("gamemanager.gui.rehearsal.job_page.JobPage.start", lambda *_, **__: None)
    library = give_carbine(program)
    begin(program, "dana", "the dead")
    library.open("Encounters", "New encounter")
    library.click("Rehearse")
    assert WARNING in library.panel().text()


def test_a_hidden_rule_system_puts_no_gear_badge_in_the_list(campaign):
    owner, rulebook = person("Carbine"), campaign.rulebook
    assert [badge.text for badge in rulebook.summary(owner).badges] == ["No ammunition type"]
    campaign.commit("Hide", settings={HIDDEN: ["nights"]})
    assert not campaign.rulebook.summary(owner).badges


def pool_beside(library, skill):
    return WindowDriver(library.find(f"Roll {skill}").parentWidget()).text().split()[-1]


def test_a_sheet_shows_the_pool_that_is_rolled(program):
    library = open_sheet(program, "Agents", "Dana Okafor")
    assert pool_beside(library, "Ranged") == "7d6"
    agility = int(pool_beside(library, "Agility")[0])
    library.enter("Add gear…", "Heavy primitive armour")
    library.card("Heavy primitive armour").click("Wear")
    assert pool_beside(library, "Agility") == f"{agility - 2}d6"
    library.pick("+ Injury", "Small rib fracture")
    assert pool_beside(library, "Ranged") == "5d6"


def test_the_line_of_a_heavy_weapon_follows_its_owners_power(program):
    library = open_sheet(program, "Agents", "Dana Okafor")
    library.enter("Add gear…", "Halberd")
    assert "Cannot be used: it needs Power 4" in library.text()
    library.dot("Power", 5)
    assert "Cannot be used" not in library.text()


def test_the_gm_gives_a_kit_two_dice_on_medicurgy(program, library):
    library.open("Rules and tables", "Features")
    library.click("New")
    library.type("Surgical")
    library.click("Gear")
    library.click("+ Add an effect")
    library.enter("Number", "2")
    library.pick("Every roll", "Medicurgy")
    library.open("Other gear", "Toolkit")
    library.pick("+ Add a feature", "Surgical")
    before = int(pool_beside(open_sheet(program, "Agents", "Dana Okafor"), "Medicurgy")[0])
    library.enter("Add gear…", "Toolkit")
    assert pool_beside(library, "Medicurgy") == f"{before + 2}d6"
    library.click("Roll Medicurgy")
    library.click("Again…")
    assert library.panel().value("Surgical +2")


def test_a_disarm_in_a_tie_waits_and_either_can_be_taken_first(program):
    fight = begin(program, "legionary", "legionary")
    fight.press("Y", "Return")
    assert "At once" in fight.row("Order", "Legionary 1")
    fight.press("D")
    fight.click("Something else")
    successes(fight, 1)
    fight.click("Disarm")
    fight.press("Return")
    assert "CHOOSE ONE" in fight.text()
    fight.click("Legionary Carbine Dayal-3", nth=0)  # the likeliest is listed with the others
    assert "Then disarmed" in fight.row("Order", "Legionary 1")
    fight.press("N")
    assert "Dayal" in fight.value("Weapon") and "dropped" not in fight.value("Weapon")
    fight.press("N")
    assert "Legionary 1 drops the" in fight.log()


def test_the_players_are_not_told_what_a_foe_has_stowed(program):
    open_sheet(program, "NPCs", "Samira Dol").enter("Add gear…", "Cricket")
    fight = begin(program, "dana", "samira")
    assert "No ammunition type" in fight.row("Order", "Samira Dol")
    assert "ammunition" not in everything(watch(fight))


def test_sending_its_owner_to_an_encounter_warns_of_it(program):
    library = give_carbine(program)
    encounter = Encounter(name="Souk", ruleset="nights")
    program.campaign.commit("Prepare", [encounter])
    library.pick("Add to encounter", "Souk")
    assert WARNING in library.banner()
