"""Bringing somebody into a running fight."""

import pytest

pytestmark = pytest.mark.usefixtures("library")


def test_a_name_alone_makes_a_foe_even_after_a_stray_plus(program):
    fight = program.begin("dana", "hound")
    fight.enter("Add a combatant", "+Night watchman")
    assert "Night watchman joins Opposition." in fight.log()


def test_hidden_reinforcements_are_sent_during_a_fight(program):
    fight = program.begin("dana", "hound")
    fight.press("Ctrl+Shift+A")
    panel = fight.panel()
    panel.click("Hidden from the players")
    panel.enter("Who comes", "2 Lurker")
    assert "arrives in round 2" in fight.row("Order", "Lurker 1")
    fight.press("N", "N")
    assert "Reinforcements: Lurker 1 and Lurker 2." in fight.log()
    assert "Hidden" in fight.row("Order", "Lurker 2")
