"""The keys, warnings and ways forward of a fight under 1001 Nights."""

import pytest

from tests.app.builders import enrol
from tests.gui.systems.nights_fight import begin, successes, told


@pytest.fixture
def fight(program, library):
    """Annika acts on 11, or on 6 with Medicurgy. Bodo is broken, and the foe Cyrus acts on 8."""
    enrol(program.campaign, "Annika", body={"skills": {"Athletics": 5}})
    enrol(program.campaign, "Bodo", body={"resilience": 0})
    enrol(program.campaign, "Cyrus", kind="npc", body={"skills": {"Athletics": 2}})
    fight = begin(program, "annika, bodo", "cyrus")
    fight.pick("Dice", "Dice: I type the players’")
    return fight


def test_first_aid_waits_on_one_key_and_is_then_ready(fight):
    fight.press("H")
    assert "declared" not in fight.text() and fight.all("Wait until 6")
    fight.press("Return")
    assert "▸ Cyrus" in fight.rows("Order") and "can do no more" not in fight.text()
    fight.press("N", "Return")
    assert "Annika: Medicurgy" in fight.text()
    successes(fight, 1)
    fight.press("P")  # the same key as after an attack
    successes(fight, 0)
    assert "Annika prays" in fight.log()
    fight.press("Return")  # which ends the turn
    assert "can do no more" not in fight.text()
    while "Round 2" not in fight.text():
        fight.press("N")
    assert fight.rows("Order")[0] == "▸ Annika"


def test_unspent_successes_are_named_before_they_are_lost(fight):
    fight.press("A", "Return", "X")
    successes(fight, 2)
    assert fight.all("Apply, and lose 2") and "2 successes are left unspent" in told(fight)
    fight.click("Trip")
    fight.click("Subdue")
    assert fight.all("Apply") and "unspent" not in told(fight)


def test_enter_warns_once_before_it_loses_successes(fight):
    fight.press("A", "Return", "X")
    successes(fight, 2)
    fight.press("Return")
    assert "2 successes could still be spent" in fight.text() and "unspent" not in fight.log()
    fight.click("Trip")
    assert "could still be spent" not in fight.text()
    fight.press("Return")
    assert "1 success could still be spent" in fight.text()
    fight.press("Return")
    assert "1 success is left unspent" in fight.log()


def test_rare_moves_are_under_other_until_they_are_chosen(fight):
    assert fight.all("Overwatch") and not fight.all("Harm")
    fight.pick("Other moves", "Harm (J)")
    assert fight.value("Harm") is True and fight.all("Deal it")
    fight.press("L")
    assert fight.all("Declare") and not fight.all("Harm")
