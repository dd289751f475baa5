"""A 1001 Nights attack, from the roll through the spend panel to the sheets."""

from math import comb

import pytest

from gamemanager.core.time.game_time import HOUR
from tests.gui.systems.nights_fight import begin, dots, offer, open_sheet, sheet_of, successes, told

pytestmark = pytest.mark.usefixtures("library")


def duel(program, attack: int, defence: int):
    """Samira’s sword against the foreman’s club, up to the spend panel."""
    fight = begin(program, "samira", "foreman")
    fight.press("D", "Return")
    successes(fight, attack, defence)
    return fight


def test_a_contested_melee_goes_through_a_critical_to_the_sheets(program):
    fight = begin(program, "ilya", "foreman")
    fight.press("N")
    fight.pick("Weapon", "Baton")
    fight.press("Return")
    assert "Does Dock foreman defend?" not in fight.text()  # he held nothing back
    fight.press("Esc", "Ctrl+Z", "B", "Return", "N")
    fight.pick("Weapon", "Baton")
    fight.press("Return")
    assert "It uses a held Defend." in fight.text()
    program.dice.load("d6 6, 6, 1, 1, 1, 1, 1, 1, 1, 1; d6 6, 2, 2, 2, 2, 2, 2")
    fight.click("Defend")
    assert "2 − 1 defence = 1" in fight.text()
    assert not fight.find("Critical").isEnabled()

    program.dice.load("d6 6, 6, 3, 3, 3, 3, 3, 3")
    fight.press("P")
    assert "4 − 1 defence = 3" in fight.text()
    assert not fight.all("Pray: +1 Darkness")
    fight.press("C")
    program.dice.load("d2 1; d6 5; d6 4; d6 2")
    fight.press("Return")
    assert "Dock foreman suffers Internal bleeding." in fight.log()
    assert "Dying" in fight.row("Order", "Dock foreman")
    assert "Darkness Points 1" in fight.text()

    fight.click("End fight")
    assert "Internal bleeding, fatal in 4 hours" in fight.card("Dock foreman").text()
    assert "Darkness Points 0 → 1" in fight.text()
    assert not sheet_of(program, "Dock foreman").hurts
    fight.click("Write to the sheets")
    library = open_sheet(program, "NPCs", "Dock foreman")
    assert dots(library, "Resilience") == "4 of 4"
    assert library.value("Time to live") == "4 hours"
    assert sheet_of(program, "Dock foreman").hurts[0].dies_in == 4 * HOUR
    library.open("Rules and tables", "Darkness Points")
    assert library.value("Darkness Points") == "1"


@pytest.mark.parametrize(("defence", "to_spend"), [(2, 0), (4, 2)])
def test_a_defender_who_wins_pays_for_the_stress_and_spends_the_rest(program, defence, to_spend):
    fight = duel(program, 1, defence)
    if to_spend:
        assert "Dock foreman turns the attack" in fight.text()
        assert "SPEND 2 SUCCESSES · 2 LEFT" in fight.text()
        fight.click("Trip")
        fight.click("Subdue")
        fight.click("Apply")
    assert ("Prone" in fight.row("Order", "Samira Dol")) == bool(to_spend)
    assert f"Samira Dol takes {1 if to_spend else 'no'} Stress" in fight.log()  # a Veteran


def test_real_dice_are_typed_as_faces_or_counted(program):
    fight = begin(program, "dana", "foreman")
    fight.press("D")
    for wrong, reason in (("6 6", "type 7 numbers"), ("9", "0 to 7"), ("6666669", "9")):
        fight.type(f"{wrong}\n")
        assert reason in fight.banner()
        fight.press("Ctrl+A")
    for typed in ("6 1 6 2 3 4 5", "6162345"):
        fight.type(f"{typed}\n")
        assert "Dana Okafor: 2 successes on 7d6" in fight.text()
        assert len(fight.all("d6 showing 6", object)) == 2
        fight.press("Esc")
    fight.click("0")
    assert "The attack fails" in fight.text()
    fight.click("Pray: +1 Darkness")
    fight.click("3")
    assert "SPEND 3 SUCCESSES" in fight.text()


def test_an_advanced_weapon_rolls_d8s(program, library):
    library.open("Weapons", "Sword")
    library.pick("Technology", "Mercurium")
    library.click("Update the copies")
    fight = begin(program, "samira", "foreman")
    assert "6d6 + 2d8" in fight.text()
    program.dice.load("d6 6, 1, 1, 1, 1, 1; d8 7, 5")
    fight.press("Return", "X")
    assert "SPEND 2 SUCCESSES" in fight.text()
    assert fight.all("d8 showing 7", object)


def test_the_panel_gives_true_costs_and_reasons_and_a_refusal_changes_nothing(program):
    fight = begin(program, "dana", "legionary")
    fight.press("D")
    successes(fight, 2)
    order, log = fight.rows("Order", whole=True), fight.log()
    assert offer(fight, "Injury").startswith("Costs 3. 2 + 1 Injury Reduction")
    assert offer(fight, "Trip") == "Costs 1. Only in melee."
    fight.press("1", "I")
    assert "2 LEFT" in fight.text()
    fight.click("Overrule")
    fight.click("Trip")
    fight.click("Overrule")
    assert told(fight) == "Only in melee."
    fight.press("Return")
    assert (fight.rows("Order", whole=True), fight.log()) == (order, log)
    fight.click("Overrule")
    fight.press("Return")
    assert "The GM overrules: Only in melee." in fight.log()
    assert "Prone" in fight.row("Order", "Legionary")


def test_spends_repeat_are_taken_back_and_are_previewed(program):
    fight = duel(program, 4, 1)
    fight.press("3", "3", "3")
    assert "takes 4 Stress: Resilience 6 → 2" in told(fight)
    assert offer(fight, "Trip").endswith("0 left to spend")
    fight.press("Backspace", "2")
    assert "Subdue ×2, Disarm" in told(fight)
    assert "drops the Club" in told(fight)
    fight.click("Subdue")
    assert "2 LEFT" in fight.text()
    fight.press("I")
    fight.pick("Which Injury", "Broken nose")
    preview = told(fight).splitlines()[:2]
    fight.press("Return")
    fight.click("Somewhere else")
    fight.click("Roll the rest for me")
    assert "\n".join(preview) in fight.log()
    assert "Dock foreman suffers Broken nose." in fight.log()


def test_wounds_and_their_picker_stay_in_view_however_much_is_for_sale(program):
    fight = begin(program, "ilya", "foreman")
    fight.press("B", "Return", "N")
    fight.pick("Weapon", "Baton")
    fight.press("D", "Return")
    successes(fight, 7, 0)
    assert offer(fight, "Pin").endswith("That needs a Grapple first.")
    fight.press("7", "8", "C")
    for name in ("Injury", "Critical", "Which Critical"):
        control = fight.find(name)
        assert control.visibleRegion().boundingRect() == control.rect()
    assert fight.find("Injury").height() > fight.find("Trip").height()  # its reason is not cut
    fight.click("Overrule")
    fight.press("I")
    assert fight.all("Which Injury") and fight.all("Which Critical")


def test_quitting_at_the_spend_panel_comes_back_to_it(program):
    duel(program, 3, 1)
    program.restart()
    fight = program.fight
    assert "3 − 1 defence = 2" in fight.text()
    fight.press("1")
    fight.click("Apply, and lose 1")
    assert "Prone" in fight.row("Order", "Dock foreman")


def test_the_question_of_a_defend_shows_its_odds(program):
    def sixes(dice, count):
        return comb(dice, count) * 5 ** (dice - count) / 6**dice

    fight = begin(program, "samira", "foreman")
    assert "8d6" in fight.text()  # Power 3, Melee 3 and a Martial sword, against his 7
    fight.press("Return")
    safe = sum(sixes(7, his) * sixes(8, hers) for his in range(8) for hers in range(his + 1))
    assert f"{safe:.0%}" in fight.text() and "not to be hit" in fight.text()
    assert f"With no Defend, {sixes(8, 0):.0%}." in fight.text()
