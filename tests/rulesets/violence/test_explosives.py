import pytest

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.violence.commands.explosives import Throw
from tests.rulesets.violence.scripted_fight import ScriptedFight, monster, person


def blast(zone, dice, target=None, adjust=AS_OFFERED):
    fight = ScriptedFight(person("Frag grenade", shooting=True), target or person())
    return fight.do(Throw(0, fight.arm(0), ((1, zone),), adjust), dice)


def test_worked_shrapnel_zone():
    fight = blast("shrapnel", "d6 4; d20 10; d20 2")
    assert "Injury Check [2] + 8 = 10" in fight.log
    assert fight.harm(1) == (2, True)


@pytest.mark.parametrize(
    ("zone", "dice", "harm"),
    [
        ("kill", "d6 6; d20 7", (6, False)),
        ("kill", "d6 1; d20 8; d20 1", (2, False)),
        ("kill", "d6 1; d20 8; d20 2", (1, True)),
        ("shrapnel", "d6 1; d20 9", (0, False)),
        ("shrapnel", "d6 1; d20 10; d20 5", (1, False)),
        ("shrapnel", "d6 1; d20 10; d20 6", (0, True)),
        ("tertiary", "d20 11", (0, False)),
        ("tertiary", "d20 12; d20 7", (1, False)),
        ("tertiary", "d20 12; d20 8", (0, True)),
    ],
)
def test_each_zone_at_its_edges_and_without_the_throwers_training(zone, dice, harm):
    assert blast(zone, dice).harm(1) == harm


def test_armour_counts_in_the_check():
    assert blast("tertiary", "d20 12; d20 11", person("Battle exo")).harm(1) == (1, False)


def test_evasion_applies():
    assert "= 15, needs 16: a miss" in blast("tertiary", "d20 15", monster("Black Hound")).log


def test_a_still_target_gives_an_advantage():
    still = AS_OFFERED.switch("hit 1", "still", True)
    assert blast("tertiary", "d20 6; d6 6; d20 1", adjust=still).harm(1) == (1, False)


def test_each_target_has_its_own_zone_and_one_grenade_is_used():
    fight = ScriptedFight(person("Frag grenade"), person(), person())
    throw = Throw(0, fight.arm(0), ((1, "kill"), (2, "tertiary")))
    fight.do(throw, "d6 3; d20 1; d20 1")
    assert (fight[1].injuries, fight[2].injuries, fight[0].arms[0].count) == (3, 0, 0)
    with pytest.raises(Refusal, match="no Frag grenade left"):
        fight.do(throw)


@pytest.mark.parametrize("smoke", ["Smoke grenade", "Sensor smoke grenade"])
def test_smoke_only_obscures(smoke):
    fight = ScriptedFight(person(smoke), person())
    fight.do(Throw(0, fight.arm(0), ((1, "kill"),)))
    assert fight[1].obscured
    assert fight.harm(1) == (0, False)


def test_a_blast_needs_no_thrower():
    fight = ScriptedFight(person()).do(Throw(0, "", ((0, "kill"),)), "d6 2; d20 1")
    assert fight.harm(0) == (2, False)


def test_only_an_explosive_explodes():
    fight = ScriptedFight(person("Knife"), person())
    with pytest.raises(Refusal, match="not an explosive"):
        fight.do(Throw(0, fight.arm(0), ((1, "kill"),)))


def test_a_blast_needs_a_target():
    with pytest.raises(Problem, match="at least one"):
        ScriptedFight(person()).do(Throw(0, "", ()))
