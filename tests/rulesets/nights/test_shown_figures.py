"""A pool on a card or a stat block is the one that is rolled, and unusable gear says so."""

import pytest
from msgspec.structs import replace

from gamemanager.core.combat.conditions import Impose
from gamemanager.core.combat.state import Condition
from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.commands import gm_actions
from gamemanager.rulesets.nights.model.gear import GEAR
from tests.rulesets.nights.scripted_fight import (
    COMBAT,
    RULES,
    WOUNDS,
    ScriptedFight,
    duel,
    fast,
    person,
    race,
    slow,
)


def words(figures):
    return {block.lead: block.text.replace("\xa0", " ") for block in figures.blocks}


def card(character):
    return words(NIGHTS.engine.card(character, RULES))


@pytest.mark.parametrize(
    ("wound", "dice", "sword"),
    [
        ("Broken nose", "Melee 6d6, Ranged 6d6", "8d6"),
        ("Small rib fracture", "Melee 4d6, Ranged 4d6", "6d6"),
        ("Broken toes", "Melee 4d6, Ranged 6d6", "6d6"),
        ("Internal damage, upper torso", "Melee 5d6, Ranged 6d6", "7d6"),
    ],
)
def test_a_card_takes_wounds_and_the_weapon_into_account(wound, dice, sword):
    shown = card(duel("Sword").wound(0, wound)[0].as_record())
    assert shown["Dice."] == dice
    assert shown["Sword"].startswith(f"Attack {sword}")


@pytest.mark.parametrize("wound", WOUNDS)
def test_a_card_agrees_with_the_roll_under_any_wound(wound):
    record = duel("Service pistol").wound(0, wound)[0].as_record()
    record = replace(record, inventory=person("Service pistol").inventory)
    bout = ScriptedFight(record, person())
    if not bout.swing().blow(bout.state).objections():
        assert card(record)["Service pistol"].startswith(f"Attack {bout.pool()}")
    else:
        assert "d6" not in card(record)["Service pistol"]


def test_a_talent_for_bare_hands_shows():
    assert card(person(talents=("Use What You Are",)))["Dice."].endswith("Unarmed 8d6")


def test_a_stat_block_has_what_holds_only_in_this_fight():
    bout = race(fast("Sword"), slow()).wound(0, "Minor concussion")
    bout.do(Impose((0,), Condition("Blessed", 1)))
    shown = words(NIGHTS.engine.figures_in_fight(bout.state, bout[0]))
    assert (shown["Dice."], bout.dice()) == ("Melee 4d6, Ranged 4d6", 6)
    assert shown["Sword"].startswith("Attack 6d6")


@pytest.mark.parametrize(
    ("thing", "why"),
    [
        ("Carbine", "has no ammunition type"),
        ("Cricket", "has no ammunition type"),
        ("Axe", "needs Power 4"),
        ("Riot shield", "needs Power 4"),
    ],
)
def test_a_card_says_why_gear_cannot_be_used(thing, why):
    line = card(person(thing, attributes=(3, 3, 3, 3)))[f"{thing}"]
    assert line.startswith(f"Cannot be used: it {why}") and "d6" not in line


def test_the_tracker_and_the_log_warn_of_unusable_gear():
    bout = ScriptedFight(fast("Carbine"), slow("Sword"))
    rows = COMBAT.standings(bout.state)
    assert [[badge.text for badge in row.badges] for row in rows] == [["No ammunition type"], []]
    assert "A cannot use the Carbine under 1001 Nights" in bout.next().log
    assert "Carbine" not in bout.next(2).log


def test_the_type_is_chosen_in_a_fight_and_written_back():
    bout = race(fast("Cricket"), slow())
    with pytest.raises(Refusal, match="no ammunition type"):
        bout.attack()
    with pytest.raises(Problem, match="It takes Thermal or Vulcan"):
        bout.do(gm_actions.ChooseAmmunition(0, bout.kit(0), "Accelerator"))
    bout.do(gm_actions.ChooseAmmunition(0, bout.kit(0), "Vulcan"))
    assert (bout[0].actions, bout.attack(1, []).resilience()) == (3, 6)
    written, changes = COMBAT.write_back(bout.state, bout[0], bout[0].joined_as)
    assert GEAR.of(written.inventory[0].item).technology == "Vulcan"
    assert changes == ["Cricket: Vulcan ammunition"]
