"""Each move under 1001 Nights, made from the encounter window."""

import pytest

from tests.gui.systems.nights_fight import begin, dots, open_sheet, sheet_of, successes, told

pytestmark = pytest.mark.usefixtures("library")


def test_auto_fire_empties_the_gun_which_is_reloaded(program):
    library = open_sheet(program, "Agents", "Dana Okafor")
    library.enter("Add gear…", "Vulcan Scorpion pistol")
    library.card("Vulcan Scorpion pistol").click("Wield")
    fight = begin(program, "dana", "2 legionary")
    for _ in range(2):
        fight.press("F")
        fight.click("Legionary 2")
        assert "5d6, then 4d6" in fight.text()
        fight.press("D", "0", "Return", "Return", "0", "Return", "Return")
        assert fight.value("End turn")
        fight.press("Return", "N", "N")
    assert "The Vulcan Scorpion pistol needs reloading." in fight.log()
    assert fight.value("Reload the Vulcan Scorpion pistol")
    fight.press("Return", "F")
    assert "That takes a whole turn, and Dana Okafor has 1 fast action left." in fight.text()
    assert fight.all("Overrule")


def test_suppression_stresses_and_fires_on_whoever_moves(program):
    fight = begin(program, "dana", "foreman")
    fight.press("U", "Return", "N")
    assert "Suppressed" in fight.row("Order", "Dock foreman")
    assert "Resilience 5/6" in fight.text()
    fight.press("M", "Return")
    assert "Dock foreman comes under Dana Okafor’s fire" in fight.text()
    fight.click("Hold fire")
    assert "Dock foreman moves." in fight.log()


def test_a_grenade_is_one_roll_spent_on_each_in_the_blast(program):
    fight = begin(program, "ilya", "2 the dead")
    fight.press("N", "N", "G")
    fight.within("Zone of The Dead 2").click("Close")
    fight.press("D")
    successes(fight, 2)
    fight.click("Keep the roll")
    for name in ("The Dead 1", "The Dead 2"):
        assert f"The blast catches {name}" in fight.text()
        fight.click("Intimidate")
        fight.click("Apply, and lose 1")
    assert fight.log().count(": Intimidate.") == 2
    fight.click("End fight")
    assert "Frag grenade" in fight.card("Ilya Brandt").text()


def test_cover_prone_aim_and_a_drawn_weapon_reach_the_pool(program):
    fight = begin(program, "dana", "legionary")
    fight.press("M", "2")
    fight.pick("Cover", "Stone flowerbed")
    fight.click("Raise Attack penalty")
    fight.press("Return", "M", "3", "Return", "R", "Return")
    assert "No actions left" in fight.text()
    assert "Dana Okafor draws the Knife." in fight.log()
    assert "Prone · Cover −2" in fight.row("Order", "Dana Okafor")
    fight.press("N", "I", "Return", "A", "3")
    assert fight.value("Long")
    for chip in ("Aim +2", "Long range −1", "Target prone −1", "Cover −2"):
        assert fight.value(chip)
    assert fight.value("Stone flowerbed: Stress 1, Injury 2")


def test_a_shield_is_active_or_hidden_behind(program):
    open_sheet(program, "NPCs", "Dock foreman").enter("Add gear…", "Primitive shield")
    fight = begin(program, "samira", "foreman")
    fight.press("Return")
    assert any(c.accessibleName().startswith("Primitive shield +") for c in fight.all())
    fight.press("Esc", "N", "R")
    fight.click("Hide behind the shield")
    fight.press("Return", "N")
    assert any(c.accessibleName().startswith("Primitive shield: Stress") for c in fight.all())


def test_overwatch_is_offered_when_a_foe_acts(program):
    fight = begin(program, "dana", "foreman")
    fight.press("W", "Return", "N", "D")
    assert "Dana Okafor is on overwatch" in fight.text()
    fight.press("Return")
    successes(fight, 4)
    fight.press("4", "4", "4", "4", "Return")
    assert "Dock foreman is stopped before they can act." in fight.log()
    assert "Broken" in fight.row("Order", "Dock foreman")


def test_reach_is_offered_against_a_shorter_weapon(program):
    fight = begin(program, "hound", "augur")
    fight.press("D")
    assert "Teeming Augur has the reach" in fight.text()
    fight.press("Return", "X")
    successes(fight, 2)
    assert "Teeming Augur hits" in fight.text()


def test_two_who_tie_attack_at_once(program):
    fight = begin(program, "the dead", "the dead")
    assert "At once" in fight.row("Order", "The Dead 2")
    fight.press("D")
    fight.click("Attack back")
    successes(fight, 1, 3)
    assert "The Dead 2 hits" in fight.text()
    assert "SPEND 2 SUCCESSES" in fight.text()


def test_the_grappled_break_free(program):
    fight = begin(program, "samira", "foreman")
    fight.press("D", "X")
    successes(fight, 1)
    fight.click("Grapple")
    fight.press("Return", "N")
    assert fight.value("Break free") and fight.value("Melee")
    fight.press("D")
    successes(fight, 2, 1)
    assert "Dock foreman breaks free." in fight.log()


def test_a_correction_sets_a_fire_which_is_put_out(program):
    fight = begin(program, "dana, ilya", "foreman")
    fight.select("Order", "Ilya Brandt", double=True)
    panel = fight.panel()
    panel.click("Raise Fire")
    panel.click("Prone")
    panel.dot("Resilience", 3)
    panel.click("Apply")
    assert "●●●○○○○○ · Agents · Fire 1 · Prone" in fight.row("Order", "Ilya Brandt")
    assert fight.value("Attack", nth=0)  # somebody else's fire is not the likeliest thing
    fight.press("T", "D")
    successes(fight, 1)
    assert "The fire is out." in fight.log()


def test_harm_is_dealt_treated_and_written_back(program):
    fight = begin(program, "dana, zoe, ilya", "foreman")
    fight.press("J")
    fight.click("Dana Okafor")
    fight.click("Zoë Marsh")
    fight.fill("Stress", "5")
    fight.press("Return", "J")
    fight.click("Dana Okafor")
    fight.click("Ilya Brandt")
    fight.pick("Wound", "Critical: Internal bleeding")
    fight.press("Return", "H")
    assert fight.value("Patient") == "Zoë Marsh"
    fight.click("Command")
    fight.select("Order", "Ilya Brandt")
    assert fight.value("For").startswith("Internal bleeding, fatal in")
    assert fight.value("First aid")
    fight.press("D")
    successes(fight, 1)
    fight.press("Return")
    assert "Ilya Brandt is no longer dying of it." in fight.log()
    fight.press("Ctrl+E", "Return")
    library = open_sheet(program, "Agents", "Zoë Marsh")
    assert (dots(library, "Resilience"), dots(library, "Fortitude")) == ("0 of 5", "8 of 9")
    assert "Broken" in library.text()
    assert sheet_of(program, "Ilya Brandt").hurts[0].dies_in is None


def test_declaring_reorders_and_a_change_of_mind_never_helps(program):
    fight = begin(program, "dana, ilya", "foreman")
    fight.press("L")
    assert fight.value("Ilya Brandt declares") == "Agility, by the weapon in hand"
    fight.pick("Ilya Brandt declares", "Melee")
    assert "acts on 8" in fight.text()
    fight.press("Return")
    assert fight.rows("Order") == ["▸ Ilya Brandt", "Dana Okafor", "Dock foreman"]
    fight.press("N", "L")
    assert "A change of mind" in fight.text()
    fight.pick("Dock foreman declares", "Melee")
    fight.pick("Dana Okafor declares", "Performance")
    fight.press("Return")
    assert "Dock foreman declares Melee, and acts on 5." in fight.log()
    assert "▸ Dock foreman" in fight.rows("Order")


def test_darkness_is_gained_and_spent_on_a_jam_and_a_reroll(program):
    fight = begin(program, "dana", "foreman")
    fight.press("N", "P", "2")
    assert fight.value("Whose") == "Dana Okafor"
    assert "That costs 3 Darkness Points, and the pool holds 0." in fight.text()
    fight.press("4")
    fight.enter("Points", "4")
    fight.press("P", "2", "Return", "K", "D")
    successes(fight, 0)
    fight.click("Reroll: −1 Darkness")
    assert "0 successes" in told(fight)
    successes(fight, 1)
    assert "Darkness Points 0" in fight.text()
    fight.press("N")
    assert fight.value("Clear the jam")
    fight.press("D")
    successes(fight, 1)
    assert "It is clear." in fight.log()


def test_a_hidden_weapon_is_spotted_on_any_foe(program):
    fight = begin(program, "hound", "ilya, dana")
    fight.press("S")
    assert fight.value("Target") == "Dana Okafor"
    fight.press("D")
    successes(fight, 1)
    assert "Spots Knife." in fight.log()
